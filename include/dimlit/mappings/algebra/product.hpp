#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/mappings/algebra/by_axis.hpp>
#include <dimlit/mappings/algebra/complement.hpp>

namespace dimlit {
namespace detail {
/// Where the copies go among the dimensions of a product.
enum class repetition : std::uint8_t { logical, blocked, raked };

/// Adds a dimension for each of `b`'s: where the copies of `a` start.
template <class Number>
constexpr void push_copies(short_list<Number>& out, const list_part<Number>& a, const list_part<Number>& b) noexcept {
  rule_context<Number>& context = out.context;
  short_list<Number> parts{context};
  for (std::size_t axis = b.first; axis != b.end; ++axis) push_coalesced(parts, b.list, axis, axis + 1);
  const Number empty = b.list.is_empty();
  if (!context.holds(context.is_equal(reach_of(parts, empty, -1), 0))) {
    context.fail(errc::invalid_argument) << b << " has negative offsets";
  }
  short_list<Number> places{context};
  const gaps_of<Number> gaps{places, a};
  if (context.failed()) return;
  const Number periods = context.add(context.divide_down(reach_of(parts, empty, 1), places.current.size), 1);
  places.push_plain(periods, gaps.period);
  if (!offsets_fit(places)) {
    context.fail(errc::overflow) << "the offsets of " << a << " repeated as " << b << " do not fit the index type";
  }
  if (!context.failed()) composition<Number>{{places, 0, 1}, empty}.push(out, parts, true, b);
}

template <repetition Repetition>
struct product_rule : gives_any_mapping {
  static constexpr int form = static_cast<int>(Repetition);
  static constexpr const char* name =
      plain_array<const char*, 3>{{"logical_product", "blocked_product", "raked_product"}}.at[form];

  template <class Number>
  static constexpr void apply(rule_context<Number>& context, short_list<Number>& out, const mapping_ref& block,
                              const auto& tiler, bool by_axis) noexcept {
    const short_list<Number> a{context, block};
    const short_list<Number> b = tiler_modes(context, tiler);
    require_linear(b, "it cannot say where copies go");
    if (!has_axes_for(a, b, by_axis)) return;
    short_list<Number> copies{context};
    for (std::size_t axis = 0; by_axis && axis != b.rank; ++axis) {
      push_copies<Number>(copies, {a, axis, axis + 1}, {b, axis, axis + 1});
    }
    if (!by_axis) push_copies<Number>(copies, {a, 0, a.rank}, {b, 0, b.rank});
    if (context.failed()) return;

    const auto extend = [&](const short_list<Number>& from, std::size_t axis) {
      if (axis >= from.rank || (out.current.is_padded && from.axes[axis].size.is(1))) return;
      if (out.current.is_padded) refuse_padded(copies);
      out.extend(from, axis);
    };
    const bool is_zipped = by_axis || form != static_cast<int>(repetition::logical);
    const bool is_raked = form == static_cast<int>(repetition::raked);
    for (std::size_t axis = 0; is_zipped && axis != larger(a.rank, b.rank); ++axis) {
      extend(is_raked ? copies : a, axis);
      extend(is_raked ? a : copies, axis);
      out.close();
    }
    for (std::size_t side = 0; !is_zipped && side != 2; ++side) {
      for (std::size_t axis = 0; axis != larger(a.rank, b.rank); ++axis) extend(side == 0 ? a : copies, axis);
      out.close();
    }
    append_dimensions(out, [&](std::size_t axis) {
      const name_ref own = names_from{a.names}(axis);
      return !is_zipped ? name_ref{} : own ? own : names_from{b.names}(axis);
    });
    out.swizzle = a.swizzle;
    out.origin = a.origin;
    check_offsets(out);
    if (out.swizzle.is_on()) check_swizzle(out);
  }
};
}  // namespace detail

/// `a` repeated as `b` says, in two dimensions: the place in a copy, and which copy.
template <detail::any_operand A, detail::tiler_operand B>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto logical_product(DIMLIT_DETAIL_IN(A) a, DIMLIT_DETAIL_IN(B) b) {
  return detail::run<detail::product_rule<detail::repetition::logical>>({}, a, b, detail::axis_flag<B>{});
}

/// `logical_product`, returning its error in place of raising it.
template <detail::any_operand A, detail::tiler_operand B>
constexpr auto try_logical_product(DIMLIT_DETAIL_IN(A) a, DIMLIT_DETAIL_IN(B) b) {
  return detail::try_run<detail::product_rule<detail::repetition::logical>>(a, b, detail::axis_flag<B>{});
}

/// `a` repeated as `b` says, with each dimension counting through a copy and then through the copies.
template <detail::any_operand A, detail::tiler_operand B>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto blocked_product(DIMLIT_DETAIL_IN(A) a, DIMLIT_DETAIL_IN(B) b) {
  return detail::run<detail::product_rule<detail::repetition::blocked>>({}, a, b, detail::axis_flag<B>{});
}

/// `blocked_product`, returning its error in place of raising it.
template <detail::any_operand A, detail::tiler_operand B>
constexpr auto try_blocked_product(DIMLIT_DETAIL_IN(A) a, DIMLIT_DETAIL_IN(B) b) {
  return detail::try_run<detail::product_rule<detail::repetition::blocked>>(a, b, detail::axis_flag<B>{});
}

/// `a` repeated as `b` says, with each dimension counting through the copies first, so that they interleave.
template <detail::any_operand A, detail::tiler_operand B>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto raked_product(DIMLIT_DETAIL_IN(A) a, DIMLIT_DETAIL_IN(B) b) {
  return detail::run<detail::product_rule<detail::repetition::raked>>({}, a, b, detail::axis_flag<B>{});
}

/// `raked_product`, returning its error in place of raising it.
template <detail::any_operand A, detail::tiler_operand B>
constexpr auto try_raked_product(DIMLIT_DETAIL_IN(A) a, DIMLIT_DETAIL_IN(B) b) {
  return detail::try_run<detail::product_rule<detail::repetition::raked>>(a, b, detail::axis_flag<B>{});
}
}  // namespace dimlit
