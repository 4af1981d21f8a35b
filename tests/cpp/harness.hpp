// Named tests, with checks that go on after a failure. The Unreal tests use it too.
#ifndef HARNESS_HPP
#define HARNESS_HPP

#include <cstdio>
#include <vector>

namespace harness {

struct Test {
    const char *name;
    void (*run)();
};

inline std::vector<Test> tests;
inline int checks, failed_checks;

inline void expect(bool holds, const char *what, const char *file, int line) {
    checks++;
    if (holds) return;
    failed_checks++;
    std::fprintf(stderr, "%s:%d: failed: %s\n", file, line, what);
}

/// Runs every test, and gives the program's exit code. A test that checks nothing fails.
inline int run_all(const char *program) {
    size_t failed = 0;
    for (const Test &test : tests) {
        checks = failed_checks = 0;
        test.run();
        if (checks > 0 && failed_checks == 0) continue;
        failed++;
        std::fprintf(stderr, "FAILED: %s\n", test.name);
    }
    std::printf("%s: %zu passed, %zu failed\n", program, tests.size() - failed, failed);
    return failed == 0 && !tests.empty() ? 0 : 1;
}

} // namespace harness

#define EXPECT(...) harness::expect(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)

/// Defines a test whose body is a member function of a fresh `Fixture`.
#define TEST(Fixture, name)                                                                                            \
    struct name : Fixture {                                                                                            \
        void run();                                                                                                    \
    };                                                                                                                 \
    [[maybe_unused]] static const bool name##_is_listed =                                                              \
        (harness::tests.push_back({#name, [] { name().run(); }}), true);                                               \
    void name::run()

#endif
