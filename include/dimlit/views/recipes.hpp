#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/text/result.hpp>
#include <dimlit/views/basic_mapping.hpp>

// A recipe fills in a geometry's strides, or words why it cannot. The compiler follows it with `dynamic` for whatever
// is open, which gives the mapping's type; the program follows it again with the values.
namespace dimlit::detail {
/// Words a failure only if there is an error to put it in.
struct complaint {
  const char* name;
  error* target;

  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr bool operator()(errc code, const auto&... parts) const noexcept {
    if (target != nullptr) {
      *target = error{code};
      ((sentence{target} << name << ": ") << ... << parts);
    }
    return false;
  }

  [[nodiscard]] constexpr bool operator()(const verdict& found) const noexcept {
    return (*this)(found.code, found.message());
  }
};

template <class Index, std::size_t Rank>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr bool check_offsets(const geometry<Rank>& made, bool laid_out,
                                                                const shape_ref& shape,
                                                                const complaint& complain) noexcept {
  if (laid_out && made.range(largest_index<Index>, std::is_signed_v<Index>).fits) return true;
  if (!laid_out) return complain(errc::overflow, "the strides of ", shape, " overflow 64 bits");
  return complain(errc::overflow, "the offsets of ", shape, " with strides ",
                  std::span<const std::int64_t>{made.strides, Rank}, " do not fit the index type, which holds ",
                  std::is_signed_v<Index> ? "up to " : "0 to ", largest_index<Index>);
}

/// Spells the type anew, for the reason that `trusted` does.
template <class S, class Strides, class Axes>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr basic_mapping<S, Strides, Axes> trusted_mapping(
    basic_mapping<S, Strides, Axes>* /*type*/, const S& shape, const std::int64_t* strides) noexcept {
  return {unchecked_tag{}, shape, strides};
}

/// `Recipe::follow(geometry, shape, complain, inputs...)` works on values; `Recipe::foresee`, with no inputs, on types.
template <class Recipe, class S>
struct cooked {
  struct outcome : geometry<S::rank()> {
    verdict failure;
  };

  static constexpr outcome value = [] {
    outcome made{static_geometry<S, packed_strides>::value, {}};
    error failure{errc::invalid_argument};
    if (!Recipe::foresee(made, access::pattern<S>(), complaint{Recipe::name, &failure})) made.failure = failure;
    return made;
  }();

  static constexpr bool is_valid = !value.failure;
  static constexpr verdict failure() { return value.failure; }

  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr bool follow(geometry<S::rank()>& made, const S& shape,
                                                                  error* failure, const auto&... inputs) noexcept {
    made = packed_mapping<S>{unchecked_tag{}, shape, nullptr}.detail_geometry();
    return Recipe::follow(made, access::ref(shape), complaint{Recipe::name, failure}, inputs...);
  }

  [[nodiscard]] DIMLIT_DETAIL_COLD static constexpr error explain(S shape, const auto&... inputs) noexcept {
    geometry<S::rank()> made{};
    error failure{errc::invalid_argument};
    static_cast<void>(follow(made, shape, &failure, inputs...));
    return failure;
  }

  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr auto make(const S& shape, const auto&... inputs) {
    geometry<S::rank()> made{};
    if (!follow(made, shape, nullptr, inputs...)) [[unlikely]]
      raise_explained([=] { return explain(shape, inputs...); });
    return trusted_mapping(static_cast<mapping_for<S, cooked>*>(nullptr), shape, made.strides);
  }

  static constexpr auto try_make(const S& shape, const auto&... inputs) noexcept {
    if constexpr (is_valid) {
      using outcome_type = decltype(result{make(shape, inputs...)});
      geometry<S::rank()> made{};
      if (!follow(made, shape, nullptr, inputs...)) return outcome_type{explain(shape, inputs...)};
      return outcome_type{mapping_for<S, cooked>{unchecked_tag{}, shape, made.strides}};
    } else {
      constexpr verdict found = value.failure;
      return result<packed_mapping<S>>{found.to_error()};
    }
  }
};

/// Makes a mapping, and raises if it cannot. Call it as `cook<Recipe>({}, shape, inputs...)`.
template <class Recipe, class S>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto cook(run_tag /*tag*/, [[maybe_unused]] const S& shape,
                                                       [[maybe_unused]] const auto&... inputs) {
  if constexpr (is_placeholder<S>) {  // NOLINT(bugprone-branch-clone): the next test needs a real shape
    return placeholder{};
  } else if constexpr (!cooked<Recipe, S>::is_valid) {
    return placeholder{};
  } else {
    return cooked<Recipe, S>::make(shape, inputs...);
  }
}

template <class Recipe, class S>
struct recipe_refusal {};

template <class Recipe, class S>
  requires(!is_placeholder<S> && !cooked<Recipe, S>::is_valid)
struct recipe_refusal<Recipe, S> : refusal<cooked<Recipe, S>::failure> {};

/// Never chosen. Weighing it reports a mistake that the types prove, as with `run`.
template <class Recipe, class S>
void cook(typename recipe_refusal<Recipe, S>::type, const S&, const auto&...);
}  // namespace dimlit::detail
