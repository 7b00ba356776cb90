#pragma once
#include <cstddef>
#include <dimlit/mappings/algebra/flatten.hpp>
#include <dimlit/mappings/algebra/swizzle.hpp>
#include <dimlit/support/compact.hpp>

namespace dimlit {
namespace detail {
/// A tiler for each of a mapping's first dimensions, held as the dimensions of one mapping.
template <class Mapping>
struct axis_tilers : bases::compact<Mapping> {};

template <class Mapping>
struct argument<axis_tilers<Mapping>> : argument<Mapping> {
  static constexpr auto lower(const axis_tilers<Mapping>& value) noexcept {
    return argument<Mapping>::lower(value.held());
  }

  DIMLIT_DETAIL_INLINE static constexpr void load(const axis_tilers<Mapping>& value, std::int64_t*& inputs) noexcept {
    argument<Mapping>::load(value.held(), inputs);
  }
};

template <class Mapping>
inline constexpr mapping_ref fixed_value<axis_tilers<Mapping>> = fixed_value<Mapping>;

template <class T>
inline constexpr bool is_by_axis = false;
template <class Mapping>
inline constexpr bool is_by_axis<axis_tilers<Mapping>> = true;

template <class T>
concept one_tiler = any_operand<T> || integer_like<T>;

template <class T>
concept tiler_operand = one_tiler<T> || is_by_axis<T>;

/// Tells a rule whether its tiler came from `by_axis`.
template <class Tiler>
using axis_flag = constant<is_by_axis<Tiler>>;

template <class Number>
[[nodiscard]] constexpr short_list<Number> tiler_modes(rule_context<Number>& context,
                                                       const mapping_ref& tiler) noexcept {
  return {context, tiler};
}

/// An integer `n` stands for `n:1`.
template <class Number>
[[nodiscard]] constexpr short_list<Number> tiler_modes(rule_context<Number>& context,
                                                       const input_number& size) noexcept {
  return {context, mode_of<Number>{at_least(context, "a tiler's size", context.value(size), 1), 1}};
}

/// Whether there are dimensions enough for the tilers, and nothing has failed.
template <class Number>
[[nodiscard]] constexpr bool has_axes_for(const short_list<Number>& whole, const short_list<Number>& tilers,
                                          bool by_axis) noexcept {
  if (by_axis && tilers.rank > whole.rank) {
    whole.context.fail(errc::rank_mismatch)
        << shown(whole) << " has " << counted{whole.rank, "dimension"} << " but got " << counted{tilers.rank, "tiler"};
  }
  return !whole.context.failed();
}

struct by_axis_rule : gives_any_mapping {
  static constexpr const char* name = "by_axis";
  template <class...>
  using index_type = std::int64_t;
  template <class...>
  using untyped = axis_tilers<dyn_mapping>;

  template <class Number>
  static constexpr void apply(rule_context<Number>& context, short_list<Number>& out, const auto&... tilers) noexcept {
    in_order{(join(out, tiler_modes(context, tilers)), 0)...};
    append_dimensions(out, names_from{});
    check_offsets(out);
  }

  template <class Plan>
  DIMLIT_DETAIL_INLINE static constexpr auto make(const std::int64_t* outputs, const auto&... /*tilers*/) noexcept {
    auto mapping = detail::from_stored(static_cast<described_mapping<Plan>*>(nullptr), outputs);
    return axis_tilers<decltype(mapping)>{{mapping}};
  }

  template <class Plan>
  DIMLIT_DETAIL_INLINE static constexpr auto make_constant(const void* /*first*/) noexcept {
    return make<Plan>(nullptr);
  }

  template <class Made>
  static constexpr Made from_values(const shape_ref& shape, const auto& found, const auto&... /*tilers*/) noexcept {
    return {{make_dyn_mapping<deferred<dyn_mapping, Made>>(shape, found)}};
  }

 private:
  template <class Number>
  static constexpr void join(short_list<Number>& out, const short_list<Number>& tiler) noexcept {
    require_linear(tiler, "it cannot apply to one dimension");
    for (std::size_t axis = 0; axis != tiler.rank; ++axis) {
      if (out.current.is_padded) refuse_padded(tiler);
      out.extend(tiler, axis);
    }
    out.close();
  }
};
}  // namespace detail

/// In place of a tiler, applies one to each dimension in turn. Each is a mapping, or an integer `n` for `n:1`.
template <detail::one_tiler First, detail::one_tiler... Rest>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto by_axis(DIMLIT_DETAIL_IN(First) first,
                                                          DIMLIT_DETAIL_IN(Rest)... rest) {
  return detail::run<detail::by_axis_rule>({}, first, rest...);
}

/// `by_axis`, returning its error in place of raising it.
template <detail::one_tiler First, detail::one_tiler... Rest>
constexpr auto try_by_axis(DIMLIT_DETAIL_IN(First) first, DIMLIT_DETAIL_IN(Rest)... rest) {
  return detail::try_run<detail::by_axis_rule>(first, rest...);
}
}  // namespace dimlit
