#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/engine/checks.hpp>
#include <dimlit/engine/run.hpp>
#include <dimlit/shapes/described.hpp>
#include <dimlit/shapes/dyn_shape.hpp>

// How shapes and layouts go into a rule, and how a shape comes out.

namespace dimlit::detail {
template <class Form, std::int64_t... Extents>
struct argument<basic_shape<Form, Extents...>> : typed_argument<shape_ref, typename Form::index_type> {
  using shape = basic_shape<Form, Extents...>;

  /// The pattern, whose `?`s are inputs.
  struct traced : stored_shape_ref<sizeof...(Extents)> {
    constexpr explicit traced(program& steps) noexcept
        : stored_shape_ref<sizeof...(Extents)>(access::pattern<shape>(), access::pattern<shape>().stored) {
      this->first_node = steps.size;
      const std::int64_t most = largest_index<typename Form::index_type> / this->known_product();
      for (std::size_t i = 0; i != Form::rank_dynamic(); ++i) steps.add_input(0, most, this->first_node);
    }
  };

  static constexpr auto lower(const shape& value) noexcept { return access::ref(value); }
  static constexpr traced describe(program& steps) noexcept { return traced{steps}; }

  DIMLIT_DETAIL_INLINE static constexpr void load(const shape& value, std::int64_t*& inputs) noexcept {
    stored_integers<typename Form::index_type, Form::rank_dynamic(), typename Form::layout_type>::load(value, inputs);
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
  ((most = larger(most, capacity_for<Arguments>())), ...);
  return most;
}

/// A `dyn_shape`, or something larger if an argument is.
template <class... Arguments>
using dynamic_result = basic_dyn_shape<result_capacity<Arguments...>()>;

/// The base of a rule that gives a shape with no more elements than its operand, so that the size needs no check.
struct gives_no_larger_shape : gives_nothing {
  template <class... Arguments>
  using untyped = dynamic_result<Arguments...>;

  template <class Plan>
  DIMLIT_DETAIL_INLINE static constexpr auto make(const std::int64_t* outputs, const auto&... /*arguments*/) noexcept {
    using type = typename described<Plan, typename Plan::index_type>::shape;
    return shape_maker::from_open(static_cast<type*>(nullptr),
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
