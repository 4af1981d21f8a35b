# A project of its own, which knows Woundwork only as an installed package.
cmake_minimum_required(VERSION 3.16)
project(Consumer LANGUAGES CXX)

find_package(Woundwork 0.1 REQUIRED)
add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE Woundwork::Woundwork)
if(WIN32)
    add_custom_command(TARGET consumer POST_BUILD
        COMMAND "${CMAKE_COMMAND}" -E copy "$<TARGET_FILE:Woundwork::Woundwork>" "$<TARGET_FILE_DIR:consumer>")
endif()

enable_testing()
add_test(NAME consumer COMMAND consumer)
