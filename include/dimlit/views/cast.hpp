#pragma once
#include <dimlit/shapes/dispatch.hpp>
#include <dimlit/views/view.hpp>

// Giving a view or a mapping another type, with a check.
namespace dimlit {
namespace detail {
template <class Target>
struct view_cast_rule : convert_rule {
  static constexpr kinds takes = kind::view;

  template <class... Arguments>
  using untyped = Target;

  template <class Plan, class Source>
  DIMLIT_DETAIL_INLINE static constexpr auto make(const std::int64_t* outputs, const Source& source,
                                                  const auto&... rest) noexcept {
    auto mapping = convert_rule::make<Plan>(outputs, source, rest...);
    return view<typename Target::detail_elements, decltype(mapping)>{
        valid_tag{}, detail::converted_data<decltype(mapping)>(source), mapping};
  }

  template <class Made>
  static constexpr Made from_values(const shape_ref& /*none*/, const auto& found, const auto& source,
                                    const auto&... /*rest*/) noexcept {
    using mapping = typename Made::mapping_type;
    return {valid_tag{}, detail::converted_data<mapping>(source),
            from_stored(static_cast<mapping*>(nullptr), found.values)};
  }
};

template <class Target>
struct mapping_cast_rule : convert_rule {
  static constexpr bool has_handle = false;

  template <class... Arguments>
  using untyped = Target;

  template <class Made>
  static constexpr Made from_values(const shape_ref& /*none*/, const auto& found,
                                    const auto&... /*arguments*/) noexcept {
    return from_stored(static_cast<Made*>(nullptr), found.values);
  }
};

/// Tells a cast whether its operand's numbers may not fit the target, if the operand has any.
template <class Operand, class Target>
using narrowing_of = narrowing<type_if<own_mapping<Operand>, Operand, Target>, Target>;

template <class Target, class Source>
constexpr error explain_elements() {
  return {errc::wrong_tensor, "cast: the target must have the view's element type, or that type made const"};
}

template <class Target>
concept any_view_target = any_view<Target> && !owns_elements<Target> && own_mapping<typename Target::mapping_type>;

/// aligned.hpp has the others.
template <class Target>
concept view_target = any_view_target<Target> && elements<typename Target::detail_elements>::alignment == 0;
}  // namespace detail

/// Checks that a view has the extents and strides that another type promises, and gives it that type and its names.
template <detail::view_target Target, detail::any_operand View>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto cast(View&& v) {
  if constexpr (!detail::view_like<View>) {
    return refuse(detail::wrong_operand<"cast", detail::kind::view, View>);
  } else if constexpr (!detail::has_elements<View&, typename Target::detail_elements>) {
    return refuse(detail::mistake<detail::explain_elements<Target, View>>);
  } else {
    using pattern = detail::pattern_of<typename Target::mapping_type>;
    using narrows = detail::narrowing<std::remove_reference_t<View>, Target>;
    const auto& source = detail::operand(static_cast<View&&>(v));
    return detail::run<detail::view_cast_rule<Target>>({}, source, pattern{}, narrows{});
  }
}

/// `cast`, returning its error in place of raising it.
template <detail::view_target Target, detail::any_operand View>
constexpr auto try_cast(View&& v) {
  if constexpr (!detail::view_like<View>) {
    return refuse(detail::wrong_operand<"cast", detail::kind::view, View>);
  } else if constexpr (!detail::has_elements<View&, typename Target::detail_elements>) {
    return result<Target>{detail::explain_elements<Target, View>()};
  } else {
    return detail::try_run<detail::view_cast_rule<Target>>(detail::operand(static_cast<View&&>(v)),
                                                           detail::pattern_of<typename Target::mapping_type>{},
                                                           detail::narrowing<std::remove_reference_t<View>, Target>{});
  }
}

/// Checks that a mapping has the modes that a type promises, and gives it that type and its names.
template <detail::typed_mapping Target, detail::any_operand Mapping>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto cast(const Mapping& m) {
  return detail::run<detail::mapping_cast_rule<std::remove_cv_t<Target>>>(
      {}, m, detail::pattern_of<std::remove_cv_t<Target>>{}, detail::narrowing_of<Mapping, Target>{});
}

/// `cast`, returning its error in place of raising it.
template <detail::typed_mapping Target, detail::any_operand Mapping>
constexpr auto try_cast(const Mapping& m) {
  return detail::try_run<detail::mapping_cast_rule<std::remove_cv_t<Target>>>(
      m, detail::pattern_of<std::remove_cv_t<Target>>{}, detail::narrowing_of<Mapping, Target>{});
}

/// Calls `function` with a `strided_view` of the first pattern that the view's shape fits.
template <detail::literal... Patterns, detail::view_like View, class Function>
  requires(sizeof...(Patterns) != 0)
constexpr decltype(auto) dispatch(View&& v, Function&& function) {
  return dimlit::dispatch<Patterns...>(v.shape(), [&]<class S>(const S& /*shape*/) -> decltype(auto) {
    return function(dimlit::cast<strided_view<detail::elements_of<View>, S>>(v));
  });
}

/// `dispatch`, returning its error in place of raising it.
template <detail::literal... Patterns, detail::view_like View, class Function>
  requires(sizeof...(Patterns) != 0)
constexpr auto try_dispatch(View&& v, Function&& function) {
  const auto has_strides = dimlit::try_dispatch<Patterns...>(v.shape(), [&]<class S>(const S& /*shape*/) {
    const auto typed = dimlit::try_cast<strided_view<detail::elements_of<View>, S>>(v);
    return typed ? result<void>{} : result<void>{typed.error()};
  });
  return has_strides.and_then([](const result<void>& inner) { return inner; }).transform([&] {
    return dimlit::dispatch<Patterns...>(v, function);
  });
}
}  // namespace dimlit
