#pragma once
#include <array>
#include <cstddef>
#include <cstdint>
#include <dimlit/dimensions/axis.hpp>
#include <dimlit/dimensions/kinds.hpp>
#include <dimlit/engine/context.hpp>
#include <dimlit/engine/program.hpp>
#include <dimlit/support/literal.hpp>
#include <utility>

namespace dimlit::detail {
/// How a function's argument reaches a rule: `lower` gives its value, as something that converts to `type`.
/// If its type fixes all but some integers, it `is_typed`. Then `trace_inputs` gives what the compiler knows and
/// declares the rest as a program's inputs, `load` writes those at run time, and `index_type` is void unless it has
/// one.
template <class T>
struct argument {
  static constexpr bool is_typed = false;
  using type = T;
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): it is used within the caller's expression
  DIMLIT_DETAIL_INLINE static constexpr const T& lower(const T& value) noexcept { return value; }
};

template <class T>
using lowered = typename argument<T>::type;

template <class T>
  requires(shape_or_layout<T> && !typed<T>)
struct argument<T> {
  static constexpr bool is_typed = false;
  using type = shape_ref;
  DIMLIT_DETAIL_INLINE static constexpr shape_ref lower(const T& value) noexcept { return access::ref(value); }
};

template <class Type, class Index = void>
struct typed_argument {
  static constexpr bool is_typed = true;
  using type = Type;
  using index_type = Index;
};

/// An argument whose type is all there is to it. `Derived::get` gives its value.
template <class Derived, class Type>
struct fixed_argument : typed_argument<Type> {  // NOLINT(bugprone-crtp-constructor-accessibility): never constructed
  static constexpr auto lower(const auto& /*empty*/) noexcept { return Derived::get(); }
  static constexpr auto trace_inputs(program& /*steps*/) noexcept { return Derived::get(); }
  DIMLIT_DETAIL_INLINE static constexpr void load(const auto& /*empty*/, std::int64_t*& /*inputs*/) noexcept {}
};

template <class Value>
struct lowered_constant {
  using type = Value;
};
template <std::size_t Size>
struct lowered_constant<literal<Size>> {
  using type = text_ref;
};
template <std::size_t Size>
struct lowered_constant<axis_literal<Size>> {
  using type = axis_ref;
};

template <auto Value>
struct argument<constant<Value>>
    : fixed_argument<argument<constant<Value>>, typename lowered_constant<std::remove_cvref_t<decltype(Value)>>::type> {
  static constexpr auto get() noexcept {
    constexpr auto copy = Value;
    return copy;
  }
};

template <integer_constant T>
struct argument<T> : fixed_argument<argument<T>, input_number> {
  static constexpr input_number get() noexcept { return {T::value}; }
};

template <integer T>
struct argument<T> : typed_argument<input_number> {
  static constexpr input_number lower(T value) noexcept { return {value}; }

  static constexpr input_number trace_inputs(program& steps) noexcept {
    constexpr bool is_wide_unsigned = std::is_unsigned_v<T> && sizeof(T) == 8;
    constexpr std::int64_t least = std::is_signed_v<T> || is_wide_unsigned ? -largest_index<T> - 1 : 0;
    return {0, steps.add_input(least, largest_index<T>), is_wide_unsigned};
  }

  DIMLIT_DETAIL_INLINE static constexpr void load(T value, std::int64_t*& inputs) noexcept {
    *inputs++ = static_cast<std::int64_t>(value);
  }
};

/// What `at<Name>` gives.
template <literal Name, class Value>
struct named_index {
  using named_type = Value;
  static constexpr auto name = Name;

  Value value;
};

template <class T>
concept is_named_index = requires { typename T::named_type; };

template <std::size_t Size>
struct named_input {
  literal<Size> name;
  input_number value;
};

template <is_named_index Named>
struct argument<Named> : typed_argument<named_input<Named::name.size()>> {
  using name = argument<constant<Named::name>>;
  using value = argument<typename Named::named_type>;

  static constexpr named_input<Named::name.size()> lower(const Named& given) noexcept {
    return {name::get(), value::lower(given.value)};
  }

  static constexpr named_input<Named::name.size()> trace_inputs(program& steps) noexcept {
    return {name::get(), value::trace_inputs(steps)};
  }

  DIMLIT_DETAIL_INLINE static constexpr void load(const Named& given, std::int64_t*& inputs) noexcept {
    value::load(given.value, inputs);
  }
};

/// So many integers, as one argument.
template <integer T, std::size_t Count>
struct integers {
  std::array<T, Count> values;
};

template <integer T, std::size_t Count>
struct argument<integers<T, Count>> : typed_argument<plain_array<input_number, Count + 1>> {
  static constexpr plain_array<input_number, Count + 1> lower(const integers<T, Count>& given) noexcept {
    plain_array<input_number, Count + 1> all{};
    for (std::size_t i = 0; i != Count; ++i) all.at[i] = {given.values[i]};
    return all;
  }

  static constexpr plain_array<input_number, Count + 1> trace_inputs(program& steps) noexcept {
    plain_array<input_number, Count + 1> all{};
    for (std::size_t i = 0; i != Count; ++i) all.at[i] = argument<T>::trace_inputs(steps);
    return all;
  }

  DIMLIT_DETAIL_INLINE static constexpr void load(const integers<T, Count>& given, std::int64_t*& inputs) noexcept {
    [&]<std::size_t... I>(std::index_sequence<I...>) DIMLIT_DETAIL_INLINE_LAMBDA {
      (argument<T>::load(given.values[I], inputs), ...);
    }(std::make_index_sequence<Count>{});
  }
};

/// One of several integers, whether they came as many arguments or as one.
[[nodiscard]] constexpr input_number nth_input(std::size_t i,
                                               const std::same_as<input_number> auto&... given) noexcept {
  const input_number all[] = {given..., {}};
  return all[i];
}

template <std::size_t Size>
[[nodiscard]] constexpr input_number nth_input(std::size_t i, const plain_array<input_number, Size>& given) noexcept {
  return given.at[i];
}

/// What stands where a function takes text or a layout.
template <class T>
concept names_operand = text_like<T> || any_operand<T>;

/// Text as a `text_ref`; a layout as it is.
template <names_operand Names>
using names_argument = type_if<text_like<Names>, text_ref, Names>;
}  // namespace dimlit::detail
