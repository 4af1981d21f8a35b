# Installs the headers and the shared library as the package Woundwork, with the target Woundwork::Woundwork.
# Build the library first, with `cargo build --release`.
cmake_minimum_required(VERSION 3.16)

get_filename_component(root "${CMAKE_CURRENT_LIST_DIR}/../.." ABSOLUTE)
file(STRINGS "${root}/Cargo.toml" version REGEX "^version = \"" LIMIT_COUNT 1)
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version}")
project(Woundwork VERSION ${version} LANGUAGES CXX)

# The SDK's layout, since the two share WoundworkConfig.cmake.
set(CMAKE_INSTALL_BINDIR bin)
set(CMAKE_INSTALL_INCLUDEDIR include)
set(CMAKE_INSTALL_LIBDIR lib)

set(WOUNDWORK_LIBRARY_DIR "${root}/target/release" CACHE PATH "The folder in which cargo built the library")

if(WIN32)
    set(library woundwork.dll)
    set(library_folder "${CMAKE_INSTALL_BINDIR}")
    if(MSVC)
        set(import_library woundwork.dll.lib)
    else()
        set(import_library libwoundwork.dll.a)
    endif()
    install(FILES "${WOUNDWORK_LIBRARY_DIR}/${import_library}" TYPE LIB)
else()
    set(library libwoundwork${CMAKE_SHARED_LIBRARY_SUFFIX})
    set(library_folder "${CMAKE_INSTALL_LIBDIR}")
endif()
if(NOT EXISTS "${WOUNDWORK_LIBRARY_DIR}/${library}")
    message(FATAL_ERROR "${WOUNDWORK_LIBRARY_DIR}/${library} is missing. Run `cargo build --release` in ${root}.")
endif()

install(PROGRAMS "${WOUNDWORK_LIBRARY_DIR}/${library}" DESTINATION "${library_folder}")
if(APPLE)
    # Cargo names the library by the path where it built it.
    install(CODE "execute_process(COMMAND \"${CMAKE_INSTALL_NAME_TOOL}\" -id @rpath/${library}
        \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/${library_folder}/${library}\")")
endif()
install(FILES "${root}/include/woundwork.h" TYPE INCLUDE)
install(DIRECTORY include/ TYPE INCLUDE)

foreach(file WoundworkConfig.cmake WoundworkConfigVersion.cmake)
    configure_file(${file}.in ${file} @ONLY)
    install(FILES "${PROJECT_BINARY_DIR}/${file}" DESTINATION lib/cmake/Woundwork)
endforeach()
