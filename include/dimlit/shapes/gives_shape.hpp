#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/engine/checks.hpp>
#include <dimlit/engine/door.hpp>
#include <dimlit/shapes/described.hpp>
#include <dimlit/shapes/dyn_shape.hpp>

// How shapes and layouts go into a rule, and how a shape comes out.

namespace dimlit::detail {
/// A typed shape's pattern, whose `?`s become a program's inputs.
template <std::size_t Rank>
struct traced_shape : stored_shape_ref<Rank> {
  constexpr traced_shape(program& steps, const shape_ref& names, const plain_array<std::int64_t, Rank + 1>& pattern,
                         std::int64_t limit) noexcept
      : stored_shape_ref<Rank>(names, pattern) {
    this->first_node = steps.size;
    const std::int64_t most = limit / this->known_product();
    for (std::size_t left = this->unknowns_among(Rank); left != 0; --left) steps.add_input(0, most, this->first_node);
  }
};

template <class Form, std::int64_t... Extents>
struct argument<basic_shape<Form, Extents...>>
    : typed_argument<shape_ref, typename Form::index_type>,
      stored_integers<typename Form::index_type, Form::rank_dynamic(), typename Form::layout_type> {
  static constexpr auto lower(const basic_shape<Form, Extents...>& value) noexcept { return access::ref(value); }

  static constexpr traced_shape<sizeof...(Extents)> trace_inputs(program& steps) noexcept {
    return {steps,
            access::pattern<typename Form::layout_type>(),
            {{(Extents < 0 ? dynamic : Extents)...}},
            largest_index<typename Form::index_type>};
  }
};

template <char... Spelling>
struct argument<basic_layout<Spelling...>> : fixed_argument<argument<basic_layout<Spelling...>>, shape_ref> {
  static constexpr shape_ref get() noexcept { return access::pattern<basic_layout<Spelling...>>(); }
};

template <class T>
[[nodiscard]] constexpr std::size_t capacity_for() noexcept {
  if constexpr (!shape_or_layout<T> && requires(const T& range) { *std::begin(range); }) {
    return most_dimensions<std::remove_cvref_t<decltype(*std::begin(std::declval<const T&>()))>>();
  } else {
    return most_dimensions<T>();
  }
}

template <class... Arguments>
[[nodiscard]] constexpr std::size_t result_capacity() noexcept {
  std::size_t most = default_capacity;
  for (const std::size_t next : {most, capacity_for<Arguments>()...}) most = larger(most, next);
  return most;
}

/// A `dyn_shape`, or something larger if an argument is.
template <class... Arguments>
using dynamic_result = basic_dyn_shape<result_capacity<Arguments...>()>;

/// The base of a rule that gives a shape with no more elements than its operand, so that the size needs no check.
struct gives_no_larger_shape : gives_nothing {
  static constexpr bool runs_on_expressions = true;

  template <class... Arguments>
  using untyped = dynamic_result<Arguments...>;

  template <class Plan>
  DIMLIT_DETAIL_INLINE static constexpr auto make(const std::int64_t* outputs, const auto&... /*arguments*/) noexcept {
    using type = typename described<Plan, typename Plan::index_type>::shape;
    return shape_maker::from_dynamic(static_cast<type*>(nullptr),
                                     stored_integers<typename Plan::index_type, type::rank_dynamic()>::take(outputs));
  }
};

/// The base of a rule that gives any shape.
struct gives_shape : gives_no_larger_shape {
  template <class Rule>
  DIMLIT_DETAIL_INLINE static constexpr extra evaluate(auto& context, const auto&... arguments) {
    Rule::apply(context, arguments...);
    context.check_size();
    return {};
  }
};
}  // namespace dimlit::detail
