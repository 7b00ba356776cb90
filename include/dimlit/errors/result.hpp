#pragma once
#include <dimlit/errors/chaining.hpp>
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

template <class T>
concept copied_as_bytes = std::is_trivially_copyable_v<T> && std::is_copy_constructible_v<T>;
}  // namespace detail

/// A value or an error, read like std::expected. Asking for the one it does not hold raises.
template <class T>
  requires std::is_same_v<T, void> || std::is_object_v<T>
class [[nodiscard]] result : public detail::bases::chaining<T> {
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
    requires detail::copied_as_bytes<T>
  = default;
  constexpr result(const result& other)
    requires(!detail::copied_as_bytes<T> && std::is_copy_constructible_v<T>)
      : has_value_(other.has_value_) {
    construct_from(other);
  }
  constexpr result(result&& other) noexcept(std::is_nothrow_move_constructible_v<T>)
    requires(!detail::copied_as_bytes<T> && std::is_move_constructible_v<T>)
      : has_value_(other.has_value_) {
    construct_from(std::move(other));
  }

  constexpr result& operator=(const result& other)
    requires std::is_copy_constructible_v<T>
  {
    if (this != &other) assign(other);
    return *this;
  }
  constexpr result& operator=(result&& other) noexcept(std::is_nothrow_move_constructible_v<T> &&
                                                       std::is_nothrow_move_assignable_v<T>)
    requires std::is_move_constructible_v<T>
  {
    if (this != &other) assign(std::move(other));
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

  [[nodiscard]] constexpr const T& value() const& DIMLIT_DETAIL_BORROWS {
    if (!has_value_) detail::raise_error(error_);
    return value_;
  }
  [[nodiscard]] constexpr T& value() & {
    if (!has_value_) detail::raise_error(error_);
    return value_;
  }
  constexpr T value() && { return std::move(value()); }

  constexpr const T& operator*() const& DIMLIT_DETAIL_BORROWS { return value(); }
  constexpr T& operator*() & { return value(); }
  constexpr T operator*() && { return std::move(value()); }
  constexpr const T* operator->() const DIMLIT_DETAIL_BORROWS { return &value(); }
  constexpr T* operator->() DIMLIT_DETAIL_BORROWS { return &value(); }

  [[nodiscard]] constexpr const dimlit::error& error() const& DIMLIT_DETAIL_BORROWS {
    if (has_value_) detail::raise_no_error();
    return error_;
  }
  [[nodiscard]] constexpr dimlit::error error() && { return error(); }

  template <class Fallback = T>
    requires std::is_convertible_v<Fallback, T>
  [[nodiscard]] constexpr T value_or(Fallback&& fallback) const& {
    return has_value_ ? value_ : static_cast<T>(std::forward<Fallback>(fallback));
  }
  template <class Fallback = T>
    requires std::is_convertible_v<Fallback, T>
  [[nodiscard]] constexpr T value_or(Fallback&& fallback) && {
    return has_value_ ? std::move(value_) : static_cast<T>(std::forward<Fallback>(fallback));
  }

  template <class Other>
  [[nodiscard]] constexpr bool operator==(const result<Other>& other) const {
    if (has_value_ != other.has_value()) return false;
    return has_value_ ? value_ == *other : error_ == other.error();
  }

  [[nodiscard]] constexpr bool operator==(const dimlit::error& failure) const noexcept {
    return !has_value_ && error_ == failure;
  }

  template <class Other>
    requires(!requires { typename Other::error_type; }) &&
            requires(const T& value, const Other& other) { value == other; }
  [[nodiscard]] constexpr bool operator==(const Other& other) const {
    return has_value_ && value_ == other;
  }

 private:
  template <class Other>
  constexpr void construct_from(Other&& other) {
    if (has_value_) {
      std::construct_at(&value_, std::forward<Other>(other).value_);
    } else {
      std::construct_at(&error_, other.error_);
    }
  }

  /// Puts an error back if constructing a value in its place throws.
  struct error_guard {
    result& owner;
    dimlit::error saved;

    constexpr ~error_guard() {
      if (!owner.has_value_) std::construct_at(&owner.error_, saved);
    }
  };

  /// Whatever throws, the result still holds a value or an error.
  template <class Other>
  constexpr void assign(Other&& other) {
    using source = decltype((std::forward<Other>(other).value_));
    if (!other.has_value_) return *this = other.error_;
    if constexpr (std::is_nothrow_constructible_v<T, source> && std::is_trivially_destructible_v<T>) {
      std::construct_at(&value_, std::forward<Other>(other).value_);
      has_value_ = true;
    } else {
      if constexpr (std::is_assignable_v<T&, source>) {
        if (has_value_) return static_cast<void>(value_ = std::forward<Other>(other).value_);
      }
      if (has_value_) *this = dimlit::error{errc::invalid_argument, "an assignment to this result threw"};
      const error_guard guard{*this, error_};
      std::construct_at(&value_, std::forward<Other>(other).value_);
      has_value_ = true;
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

template <class T>
DIMLIT_DETAIL_GUIDE result(T) -> result<T>;

/// Success or an error.
template <>
class [[nodiscard]] result<void> : public detail::bases::chaining<void> {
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
  constexpr void operator*() const { value(); }

  [[nodiscard]] constexpr const dimlit::error& error() const& DIMLIT_DETAIL_BORROWS {
    if (has_value_) detail::raise_no_error();
    return error_;
  }
  [[nodiscard]] constexpr dimlit::error error() && { return error(); }

  [[nodiscard]] constexpr bool operator==(const result& other) const noexcept {
    return has_value_ == other.has_value_ && (has_value_ || error_ == other.error_);
  }
  [[nodiscard]] constexpr bool operator==(const dimlit::error& failure) const noexcept {
    return !has_value_ && error_ == failure;
  }

 private:
  dimlit::error error_;
  bool has_value_ = true;
};
}  // namespace dimlit
