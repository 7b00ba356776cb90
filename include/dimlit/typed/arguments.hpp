#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/runtime/dyn_shape.hpp>
#include <dimlit/runtime/engine/arguments.hpp>
#include <dimlit/runtime/engine/program.hpp>
#include <dimlit/typed/basic_shape.hpp>
#include <dimlit/typed/literal.hpp>

namespace dimlit::detail {
/// How much of an argument its type tells.
namespace known {
inline constexpr int nothing = 0;         ///< The result is a run-time shape.
inline constexpr int form = 1;            ///< The result is typed, but the engine must work its extents out.
inline constexpr int all_but_inputs = 2;  ///< What is left open are integers, which a traced program takes.
}  // namespace known

/// How a function's argument reaches a rule: `lower` gives its value, as something that converts to `type`.
/// Where the type tells enough, `describe` gives what the compiler knows, and `load` a program's inputs.
template <class T>
struct argument {
  static constexpr int knows = known::nothing;
  using type = T;
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): it is used within the caller's expression
  DIMLIT_DETAIL_INLINE static constexpr const T& lower(const T& value) noexcept { return value; }
};

template <class T>
  requires(shape_or_layout<T> && !typed<T>)
struct argument<T> {
  static constexpr int knows = known::nothing;
  using type = shape_ref;
  DIMLIT_DETAIL_INLINE static constexpr shape_ref lower(const T& value) noexcept { return access::ref(value); }
};

template <class Form, std::int64_t... Extents>
struct argument<basic_shape<Form, Extents...>> {
  using shape = basic_shape<Form, Extents...>;
  static constexpr int knows = known::all_but_inputs;
  using type = shape_ref;

  struct traced : held_shape<sizeof...(Extents)> {
    constexpr explicit traced(program& steps) noexcept
        : held_shape<sizeof...(Extents)>(Form::layout_type::detail_names(), access::pattern<shape>().held) {
      this->first_node = steps.size;
      const std::int64_t most = largest_index<typename Form::index_type> / this->known_product();
      for (std::size_t axis = 0; axis != sizeof...(Extents); ++axis) steps.add_input(this->first_node, most);
    }
  };

  DIMLIT_DETAIL_INLINE static constexpr auto lower(const shape& value) noexcept { return access::ref(value); }
  static constexpr traced describe(program& steps) noexcept { return traced{steps}; }

  DIMLIT_DETAIL_INLINE static constexpr bool load(const shape& value, std::int64_t*& inputs) noexcept {
    [[maybe_unused]] const auto all = value.extents();
    [[maybe_unused]] std::size_t axis = 0;
    ((static_cast<void>(Extents), *inputs++ = static_cast<std::int64_t>(all[axis++])), ...);
    return true;
  }
};

/// An argument whose type is all there is to it. `Derived::get` gives its value.
template <class Derived, class Type>
struct fixed_argument {  // NOLINT(bugprone-crtp-constructor-accessibility): never constructed
  static constexpr int knows = known::all_but_inputs;
  using type = Type;
  DIMLIT_DETAIL_INLINE static constexpr auto lower(const auto& /*empty*/) noexcept { return Derived::get(); }
  static constexpr auto describe(program& /*steps*/) noexcept { return Derived::get(); }
  DIMLIT_DETAIL_INLINE static constexpr bool load(const auto& /*empty*/, std::int64_t*& /*inputs*/) noexcept {
    return true;
  }
};

template <char... Spelling>
struct argument<basic_layout<Spelling...>> : fixed_argument<argument<basic_layout<Spelling...>>, shape_ref> {
  static constexpr shape_ref get() noexcept { return basic_layout<Spelling...>::detail_names(); }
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
  DIMLIT_DETAIL_INLINE static constexpr auto get() noexcept {
    constexpr auto copy = Value;
    return copy;
  }
};

template <integer_constant T>
struct argument<T> : fixed_argument<argument<T>, input_number> {
  static constexpr input_number get() noexcept { return {T::value}; }
};

template <std::int64_t Value>
using fixed_number = std::integral_constant<std::int64_t, Value>;

template <integer T>
struct argument<T> {
  static constexpr int knows = known::all_but_inputs;
  using type = input_number;
  static constexpr input_number lower(T value) noexcept { return {value}; }
  static constexpr input_number describe(program& steps) noexcept {
    return {0, steps.add_input(steps.size, INT64_MAX)};
  }

  DIMLIT_DETAIL_INLINE static constexpr bool load(T value, std::int64_t*& inputs) noexcept {
    *inputs++ = number{value}.value;
    return !number{value}.too_large;
  }
};

/// A type that the result must have.
template <class S>
struct target {};

template <class S>
struct argument<target<S>> : fixed_argument<argument<target<S>>, shape_ref> {
  static constexpr auto get() noexcept { return access::pattern<S>(); }
};

template <class T>
using lowered = typename argument<T>::type;

/// Text as a `text_ref`; a layout as it is.
template <names_like Names>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr decltype(auto) names_argument(const Names& names) noexcept {
  if constexpr (any_layout<Names>) {
    return names;
  } else {
    return text_ref{names};
  }
}
}  // namespace dimlit::detail
