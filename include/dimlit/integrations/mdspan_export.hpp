#pragma once
#include <cstddef>
#include <dimlit/dimlit.hpp>
#include <dimlit/integrations/mdspan_families.hpp>
#include <span>

// Shapes as mdspan's extents, and views as mdspans.
namespace dimlit {
namespace detail {
template <class Family>
concept mdspan_family = requires { typename Family::layout_stride; };

/// `layout_stride` needs a positive stride for each dimension, and of any two, one must step over all of the other.
/// Strides that are never used are left out here, and repaired by `mdspan_strides`.
struct to_mdspan_rule : gives_nothing {
  static constexpr const char* name = "to_mdspan";
  static constexpr kinds takes = kind::mapping;
  static constexpr bool checks_strides = true;

  template <class Number>
  static constexpr void apply(rule_context<Number>& context, const mapping_ref& mapping) noexcept {
    if (mapping.is_packed && !mapping.is_foreign) return;
    const shape_ref& shape = mapping;
    const mode_list<Number> modes{context, mapping};
    require_strides(modes);
    if (context.failed()) return;
    const Number empty = is_empty(context, mapping);
    const auto fails = [&](const Number& is_wrong) {
      return !context.holds(context.negation(unless_empty(context, empty, is_wrong)));
    };
    Number is_used[Number::most_axes];
    Number span[Number::most_axes];
    for (std::size_t axis = 0; axis != shape.rank; ++axis) {
      const Number stride = modes.outer(axis).stride;
      is_used[axis] = context.is_less(1, context.at(shape, axis).extent);
      span[axis] = context.saturating_multiply(stride, context.at(shape, axis).extent);
      if (fails(context.both(is_used[axis], context.is_less(stride, 1)))) {
        context.fail(errc::needs_copy) << "axis " << axis << " of " << shape << " has the stride " << stride
                                       << ", and mdspan needs positive ones";
      }
    }
    Number interleaves = 0;
    for (std::size_t a = 0; a != shape.rank; ++a) {
      for (std::size_t b = 0; b != a; ++b) {
        const Number cross = context.both(context.is_less(modes.outer(a).stride, span[b]),
                                          context.is_less(modes.outer(b).stride, span[a]));
        interleaves = context.either(interleaves, context.both(context.both(is_used[a], is_used[b]), cross));
      }
    }
    if (fails(interleaves)) {
      context.fail(errc::needs_copy) << "the strides " << modes << " of " << shape
                                     << " interleave, which mdspan does not allow; copy to a packed view first";
    }
  }
};

/// The strides of a view that has passed the rule. Those that are never used are replaced if mdspan would refuse them.
template <class View>
[[nodiscard]] constexpr auto mdspan_strides(const View& v) noexcept {
  const auto extents = v.shape().extents();
  auto strides = v.mapping().strides();
  const auto steps_over = [&](std::size_t outer, std::size_t inner) {
    return number{strides[outer]}.value >=
           saturating_multiply(number{strides[inner]}.value, larger(number{extents[inner]}.value, 1));
  };
  bool is_valid = true;
  for (std::size_t a = 0; a != View::rank(); ++a) {
    is_valid = is_valid && strides[a] > 0;
    for (std::size_t b = 0; b != a; ++b) is_valid = is_valid && (steps_over(a, b) || steps_over(b, a));
  }
  typename View::index_type packed = 1;
  for (std::size_t axis = View::rank(); axis != 0 && !is_valid; --axis) {
    if (v.size() == 0 || extents[axis - 1] == 1) strides[axis - 1] = v.size() == 0 ? packed : 1;
    packed = static_cast<decltype(packed)>(packed * larger(extents[axis - 1], 1));
  }
  return strides;
}
}  // namespace detail

/// The `extents` of a typed shape, with the same static ones.
template <detail::mdspan_family Family = default_mdspan, class Form, std::int64_t... Extents>
[[nodiscard]] constexpr auto to_extents([[maybe_unused]] const basic_shape<Form, Extents...>& s) noexcept {
  using extents_type =
      typename Family::template extents<typename Form::index_type,
                                        (Extents < 0 ? std::dynamic_extent : static_cast<std::size_t>(Extents))...>;
  return [&]<std::size_t... Axis>(std::index_sequence<Axis...>) {
    return extents_type{s.template get<Axis>()...};
  }(std::make_index_sequence<sizeof...(Extents)>{});
}

/// The `extents` of a typed symbolic shape's plain one. For other operands, it says what to pass.
template <detail::mdspan_family Family = default_mdspan, detail::other_than<detail::kind::typed_shape> Other>
[[nodiscard]] constexpr auto to_extents([[maybe_unused]] const Other& other) noexcept {
  if constexpr (detail::kind_of<Other> == detail::kind::typed_symbolic) {
    return dimlit::to_extents<Family>(other.plain());
  } else {
    return refuse(detail::wrong_operand<"to_extents", detail::kind::typed_shape, Other>);
  }
}

namespace detail {
template <class Family, class View>
constexpr auto mdspan_of(const View& v) {
  const auto extents = dimlit::to_extents<Family>(v.shape());
  using extents_type = std::remove_const_t<decltype(extents)>;
  // The rule has refused a user's own mapping, which only needs a type here.
  using mapping_type = typename View::mapping_type;
  if constexpr (is_packed_mapping<mapping_type> || foreign_mapping<mapping_type> || View::rank() == 0) {
    return typename Family::template mdspan<typename View::element_type, extents_type, typename Family::layout_right>{
        detail::data_at_origin(v), extents};
  } else {
    using strided_type =
        typename Family::template mdspan<typename View::element_type, extents_type, typename Family::layout_stride>;
    typename Family::template array<typename View::index_type, View::rank()> strides{};
    const auto repaired = detail::mdspan_strides(v);
    for (std::size_t axis = 0; axis != View::rank(); ++axis) strides[axis] = repaired[axis];
    return strided_type{detail::data_at_origin(v), typename strided_type::mapping_type{extents, strides}};
  }
}
}  // namespace detail

/// `to_mdspan`, returning its error in place of raising it.
template <detail::mdspan_family Family = default_mdspan, any_view View>
constexpr auto try_to_mdspan(View&& given) {
  const auto& v = detail::operand(static_cast<View&&>(given));
  using outcome = result<decltype(detail::mdspan_of<Family>(v))>;
  const auto checked = detail::try_run<detail::to_mdspan_rule>(v.mapping());
  return checked ? outcome{detail::mdspan_of<Family>(v)} : outcome{checked.error()};
}

/// `layout_right` for a packed view, else `layout_stride`.
template <detail::mdspan_family Family = default_mdspan, any_view View>
[[nodiscard]] constexpr auto to_mdspan(View&& given) {
  static_cast<void>(detail::run<detail::to_mdspan_rule>({}, given.mapping()));
  return detail::mdspan_of<Family>(detail::operand(static_cast<View&&>(given)));
}

/// Says what to pass.
template <detail::mdspan_family Family = default_mdspan, detail::other_than<detail::kind::typed_view> Wrong>
constexpr auto to_mdspan(const Wrong& /*wrong*/) noexcept {
  return refuse(detail::wrong_operand<"to_mdspan", detail::kind::typed_view, Wrong>);
}

/// Says what to pass.
template <detail::mdspan_family Family = default_mdspan, detail::other_than<detail::kind::typed_view> Wrong>
constexpr auto try_to_mdspan(const Wrong& /*wrong*/) noexcept {
  return refuse(detail::wrong_operand<"to_mdspan", detail::kind::typed_view, Wrong>);
}
}  // namespace dimlit
