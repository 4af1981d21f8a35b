// The result of a call.
#ifndef WOUNDWORK_RESULT_HPP
#define WOUNDWORK_RESULT_HPP

#include <type_traits>
#include <utility>

#include "woundwork.h"

namespace woundwork {

template <class Value = void> class Result;

/// Success or a WW_ERROR_* code. The compiler warns about one that is dropped.
template <> class [[nodiscard]] Result<void> {
public:
    Result(WwResult code) : code_(code) {}

    bool ok() const { return code_ == WW_OK; }
    explicit operator bool() const { return ok(); }
    WwResult code() const { return code_; }
    /// The cause of a failure, or "". Read it before another call fails on this thread.
    const char *message() const { return ok() ? "" : ww_last_error(); }
    /// Drops the result on purpose.
    void ignore() const {}

private:
    WwResult code_;
};

/// A value or a WW_ERROR_* code. After a failure the value is zero or null, so reading it is safe.
template <class Value> class [[nodiscard]] Result : public Result<void> {
public:
    Result(WwResult code, Value value) : Result<void>(code), value_(std::move(value)) {}

    explicit operator bool() const {
        static_assert(!std::is_same_v<Value, bool>, "write ok() to test the call, or value() to test its answer");
        return ok();
    }

    Value &value() & { return value_; }
    const Value &value() const & { return value_; }
    Value value() && { return std::move(value_); }
    Value value_or(Value fallback) const { return ok() ? value_ : fallback; }
    Value *operator->() { return &value_; }
    const Value *operator->() const { return &value_; }

private:
    Value value_;
};

namespace detail {

/// Calls a C function whose last argument is its output.
template <class Value, class Function, class... Arguments>
inline Result<Value> get(Function function, Arguments... arguments) {
    Value value{};
    const WwResult code = function(arguments..., &value);
    return {code, value};
}

/// As `get`, for a yes or no.
template <class Function, class... Arguments> inline Result<bool> ask(Function function, Arguments... arguments) {
    uint32_t answer = 0;
    const WwResult code = function(arguments..., &answer);
    return {code, answer != 0};
}

/// As `get`, for a struct that starts with its size.
template <class Struct, class Function, class... Arguments>
inline Result<Struct> get_sized(Function function, Arguments... arguments) {
    Struct value{};
    value.size = sizeof value;
    const WwResult code = function(arguments..., &value);
    return {code, value};
}

} // namespace detail
} // namespace woundwork

#endif
