// What belongs to no world: the version, the log and compiled rules.
#ifndef WOUNDWORK_LIBRARY_HPP
#define WOUNDWORK_LIBRARY_HPP

#include <string_view>

#include "result.hpp"

namespace woundwork {

inline uint32_t version() { return ww_version(); }

/// Whether the library that is loaded is at least as new as these headers.
inline bool is_compatible() { return version() >= WW_VERSION; }

/// Sends every warning to `function(const char *)`, which must live until it is replaced or `clear_log` succeeds.
template <class Function> Result<> set_log(Function &function) {
    const auto call = [](const char *message, void *user) noexcept { (*static_cast<Function *>(user))(message); };
    return ww_set_log_callback(call, const_cast<std::remove_const_t<Function> *>(&function));
}

inline Result<> clear_log() { return ww_set_log_callback(nullptr, nullptr); }

/// Compiled rules. Worlds that use them keep them after this has gone.
class Rules {
public:
    /// `file` is the name that messages give them.
    static Result<Rules> create(std::string_view text, const char *file = nullptr) {
        Rules rules;
        const WwResult code = ww_rules_create(file, text.data(), text.size(), &rules.handle_);
        return {code, std::move(rules)};
    }

    Rules() = default;
    Rules(Rules &&other) noexcept : handle_(std::exchange(other.handle_, {})) {}
    Rules &operator=(Rules other) noexcept {
        std::swap(handle_, other.handle_);
        return *this;
    }
    ~Rules() {
        if (handle_.id != 0) ww_rules_destroy(handle_);
    }

    WwRules handle() const { return handle_; }

private:
    WwRules handle_{};
};

} // namespace woundwork

#endif
