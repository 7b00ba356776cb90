#pragma once
#include <dimlit/typed/run.hpp>
#include <dimlit/views/recipes.hpp>
#include <dimlit/views/view.hpp>

// A view made from a view. The rule gives its shape, and a `Change` its strides:
// `foresee(geometry, source, source_shape, complain)` on types, and `follow(..., inputs...)` on values, which also
// answers with the offset of the new origin.
namespace dimlit::detail {
template <class Change, class View, class S>
struct derivation {
  using source_shape = typename View::shape_type;

  struct outcome : geometry<S::rank()> {
    verdict failure;
  };

  static constexpr outcome value = [] {
    outcome made{static_geometry<S, packed_strides>::value, {}};
    error failure{errc::invalid_argument};
    if (!Change::foresee(made, View::mapping_type::detail_fixed::value, access::pattern<source_shape>(),
                         complaint{Change::name, &failure})) {
      made.failure = failure;
    }
    return made;
  }();

  static constexpr bool is_valid = !value.failure;
  static constexpr verdict failure() { return value.failure; }
  using type = view<typename View::element_type, mapping_for<S, derivation>>;

  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr bool follow(geometry<S::rank()>& made, std::int64_t& offset,
                                                                  const View& source, const S& shape, error* failure,
                                                                  const auto&... inputs) noexcept {
    made = packed_mapping<S>{unchecked_tag{}, shape, nullptr}.detail_geometry();
    return Change::follow(made, offset, source, complaint{Change::name, failure}, inputs...);
  }

  [[nodiscard]] DIMLIT_DETAIL_COLD static constexpr error explain(View source, S shape, auto... inputs) noexcept {
    geometry<S::rank()> made{};
    std::int64_t offset = 0;
    error failure{errc::invalid_argument};
    static_cast<void>(follow(made, offset, source, shape, &failure, inputs...));
    return failure;
  }
};

/// Makes the view whose shape a rule gave, and raises if it cannot. Call it as `derive<Change>({}, view, shape,
/// inputs...)`.
template <class Change, class View, class S>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto derive(run_tag /*tag*/, [[maybe_unused]] const View& source,
                                                         [[maybe_unused]] const S& shape,
                                                         [[maybe_unused]] const auto&... inputs) {
  if constexpr (is_placeholder<S>) {  // NOLINT(bugprone-branch-clone): the next test needs a real shape
    return placeholder{};
  } else if constexpr (!derivation<Change, View, S>::is_valid) {
    return placeholder{};
  } else {
    using steps = derivation<Change, View, S>;
    geometry<S::rank()> made{};
    std::int64_t offset = 0;
    if (!steps::follow(made, offset, source, shape, nullptr, inputs...)) [[unlikely]] {
      raise_explained([=] { return steps::explain(source, shape, inputs...); });
    }
    return derive_view<steps>(source, shape, made.strides, offset);
  }
}

template <class Change, class View, class S>
struct derivation_refusal {};

template <class Change, class View, class S>
  requires(!is_placeholder<S> && !derivation<Change, View, S>::is_valid)
struct derivation_refusal<Change, View, S> : refusal<derivation<Change, View, S>::failure> {};

/// Never chosen. Weighing it reports a mistake that the types prove, as with `run`.
template <class Change, class View, class S>
void derive(typename derivation_refusal<Change, View, S>::type, const View&, const S&, const auto&...);

/// The same for the `try_` forms, given the rule's result.
template <class Change, class View, class S>
constexpr auto try_derive(const View& source, const result<S>& shape, [[maybe_unused]] const auto&... inputs) {
  if constexpr (!typed<S>) {
    return result<View>{shape.error()};
  } else if constexpr (constexpr verdict found = derivation<Change, View, S>::value.failure;
                       !derivation<Change, View, S>::is_valid) {
    return result<View>{found.to_error()};
  } else {
    using steps = derivation<Change, View, S>;
    using outcome = result<typename steps::type>;
    geometry<S::rank()> made{};
    std::int64_t offset = 0;
    if (!shape) return outcome{shape.error()};
    if (!steps::follow(made, offset, source, *shape, nullptr, inputs...))
      return outcome{steps::explain(source, *shape, inputs...)};
    return outcome{derive_view<steps>(source, *shape, made.strides, offset)};
  }
}

/// Copies strides without a loop, so that the optimiser keeps them in registers.
template <std::size_t Rank>
DIMLIT_DETAIL_INLINE constexpr void keep_strides(geometry<Rank>& made, const geometry<Rank>& source) noexcept {
  [&]<std::size_t... Axis>(std::index_sequence<Axis...>)
      DIMLIT_DETAIL_INLINE { ((made.strides[Axis] = source.strides[Axis]), ...); }(std::make_index_sequence<Rank>{});
  made.block_axis = source.block_axis;
  made.block = source.block;
}

struct blocked_dimension {
  const shape_ref& shape;
  std::size_t axis;
  std::int64_t block;

  constexpr void describe(auto out) const noexcept {
    out << "axis " << axis << " of " << shape << " lies in blocks of " << block << ", so this would need a copy";
  }
};
}  // namespace dimlit::detail
