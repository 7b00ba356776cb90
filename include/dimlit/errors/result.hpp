#pragma once
#include <dimlit/errors/error.hpp>
#include <dimlit/errors/raise.hpp>
#include <optional>  // Also declares std::construct_at, at a fraction of the cost of <memory>.
#include <type_traits>
#include <utility>

namespace dimlit {
namespace detail {
[[noreturn]] DIMLIT_DETAIL_COLD DIMLIT_DETAIL_HOST_DEVICE inline void raise_no_error() {
  raise_error({errc::invalid_argument, "the result holds a value, not an error"});
}
}  // namespace detail

/// A value or an error, read like std::expected. Asking for the one it does not hold raises.
template <class T>
  requires std::is_same_v<T, void> || std::is_object_v<T>
class [[nodiscard]] result {
 public:
  using value_type = T;
  using error_type = dimlit::error;

  constexpr result()
    requires std::is_default_constructible_v<T>
      : value_(), has_value_(true) {}
  constexpr result(const T& value) : value_(value), has_value_(true) {}
  constexpr result(T&& value) : value_(std::move(value)), has_value_(true) {}
  constexpr result(const dimlit::error& failure) noexcept : error_(failure), has_value_(false) {}

  constexpr result(const result&)
    requires std::is_trivially_copyable_v<T>
  = default;
  constexpr result(const result& other) : has_value_(other.has_value_) { construct_from(other); }

  constexpr result& operator=(const result& other) {
    if (this != &other) {
      destroy();
      has_value_ = other.has_value_;
      construct_from(other);
    }
    return *this;
  }

  // It returns nothing because nvcc warns of a discarded `result&`.
  // NOLINTNEXTLINE(misc-unconventional-assign-operator)
  constexpr void operator=(const dimlit::error& failure) noexcept {
    destroy();
    has_value_ = false;
    std::construct_at(&error_, failure);
  }

  constexpr ~result() { destroy(); }

  [[nodiscard]] constexpr bool has_value() const noexcept { return has_value_; }
  constexpr explicit operator bool() const noexcept { return has_value_; }

  [[nodiscard]] constexpr const T& value() const& {
    if (!has_value_) detail::raise_error(error_);
    return value_;
  }
  [[nodiscard]] constexpr T& value() & {
    if (!has_value_) detail::raise_error(error_);
    return value_;
  }
  constexpr T value() && { return std::move(value()); }

  constexpr const T& operator*() const& { return value(); }
  constexpr T& operator*() & { return value(); }
  constexpr T operator*() && { return std::move(value()); }
  constexpr const T* operator->() const { return &value(); }
  constexpr T* operator->() { return &value(); }

  [[nodiscard]] constexpr const dimlit::error& error() const {
    if (has_value_) detail::raise_no_error();
    return error_;
  }

  template <class Fallback = T>
    requires std::is_convertible_v<Fallback, T>
  [[nodiscard]] constexpr T value_or(Fallback&& fallback) const {
    return has_value_ ? value_ : static_cast<T>(std::forward<Fallback>(fallback));
  }

  template <class Function>
    requires std::is_invocable_v<Function, const T&>
  constexpr std::remove_cvref_t<std::invoke_result_t<Function, const T&>> and_then(Function&& next) const {
    if (has_value_) return std::forward<Function>(next)(value_);
    return error_;
  }

  template <class Function>
    requires std::is_invocable_v<Function, const T&>
  [[nodiscard]] constexpr auto transform(Function&& change) const {
    using changed = result<std::remove_cvref_t<std::invoke_result_t<Function, const T&>>>;
    return has_value_ ? changed{std::forward<Function>(change)(value_)} : changed{error_};
  }

  template <class Function>
    requires std::is_invocable_r_v<result, Function, const dimlit::error&>
  constexpr result or_else(Function&& recover) const {
    if (has_value_) return *this;
    return std::forward<Function>(recover)(error_);
  }

  template <class Other>
  [[nodiscard]] constexpr bool operator==(const result<Other>& other) const {
    if (has_value_ != other.has_value()) return false;
    return has_value_ ? value_ == *other : error_ == other.error();
  }

  template <class Other>
    requires(!requires { typename Other::error_type; }) &&
            requires(const T& value, const Other& other) { value == other; }
  [[nodiscard]] constexpr bool operator==(const Other& other) const {
    return has_value_ && value_ == other;
  }

 private:
  constexpr void construct_from(const result& other) {
    if (has_value_) {
      std::construct_at(&value_, other.value_);
    } else {
      std::construct_at(&error_, other.error_);
    }
  }

  constexpr void destroy() noexcept {
    if constexpr (!std::is_trivially_destructible_v<T>) {
      if (has_value_) value_.~T();
    }
  }

  union {
    T value_;
    dimlit::error error_;
  };
  bool has_value_;
};

/// Success or an error.
template <>
class [[nodiscard]] result<void> {
 public:
  using value_type = void;
  using error_type = dimlit::error;

  constexpr result() noexcept : error_(errc{}) {}
  constexpr result(const dimlit::error& failure) noexcept : error_(failure), has_value_(false) {}

  [[nodiscard]] constexpr bool has_value() const noexcept { return has_value_; }
  constexpr explicit operator bool() const noexcept { return has_value_; }

  constexpr void value() const {
    if (!has_value_) detail::raise_error(error_);
  }

  [[nodiscard]] constexpr const dimlit::error& error() const {
    if (has_value_) detail::raise_no_error();
    return error_;
  }

 private:
  dimlit::error error_;
  bool has_value_ = true;
};
}  // namespace dimlit
