#pragma once
#include <cstddef>
#include <dimlit/engine/checks.hpp>
#include <dimlit/engine/run.hpp>
#include <dimlit/views/for_each_index.hpp>
#include <dimlit/views/strided_copy.hpp>
#include <dimlit/views/view.hpp>

namespace dimlit {
namespace detail {
struct copy_rule : gives_nothing {
  static constexpr const char* name = "copy";

  static constexpr void apply(auto& context, const shape_ref& from, const shape_ref& to) noexcept {
    if (!same_rank(context, from, to)) return;
    const matching order = match_layouts<deferred<void, decltype(context)>>(from, to);
    if (order.failed()) {
      context.fail(order.failure.code()) << text_ref{order.failure.message()};
      return;
    }
    for (std::size_t axis = 0; axis < from.rank; ++axis)
      same_extent(context, context.at(from, axis), context.at(to, order.source[axis]));
  }
};

template <class View>
concept has_plain_strides =
    own_mapping<typename View::mapping_type> && mapping_access<typename View::mapping_type>::is_strided;

template <class From, class To, std::size_t... Axis>
constexpr void copy_elements(const From& from, const To& to, std::index_sequence<Axis...> /*axes*/) {
  if (to.size() == 0) return;
  // A device thread has no cache of its own to plan for, and sorting the loops would take a stack.
  if constexpr (is_device_pass || !has_plain_strides<From> || !has_plain_strides<To>) {
    dimlit::for_each_index(to.shape(), [&](const auto& index) { to(index) = from(index); });
  } else {
    using order =
        indexing<typename From::shape_type, basic_index<typename To::index_type, typename To::shape_type::layout_type>>;
    copy_loop loops[sizeof...(Axis) + 2] = {
        {static_cast<std::ptrdiff_t>(from.shape().template get<Axis>()),
         static_cast<std::ptrdiff_t>(from.mapping().strides()[Axis]),
         static_cast<std::ptrdiff_t>(to.mapping().strides()[value_of<order::value.source[Axis]>])}...};
    strided_copy<sizeof...(Axis)>(from.data(), to.data(), loops);
  }
}

template <class To, class From>
concept assignable_view = std::is_assignable_v<typename To::element_type&, const typename From::element_type&>;
}  // namespace detail

/// Copies elements between views of any layouts, matching dimensions by name. The views must not overlap.
template <any_view From, detail::assignable_view<From> To>
constexpr void copy(const From& from, const To& to) {
  [[maybe_unused]] auto checked = detail::run<detail::copy_rule>({}, from.shape(), to.shape());
  if constexpr (!detail::is_placeholder<decltype(checked)>)
    detail::copy_elements(from, to, std::make_index_sequence<To::rank()>{});
}

template <class From, class To>
  requires(detail::is_placeholder<From> || detail::is_placeholder<To>)
constexpr void copy(const From& /*from*/, const To& /*to*/) {}

template <any_view From, detail::assignable_view<From> To>
constexpr result<void> try_copy(const From& from, const To& to) {
  const auto checked = detail::try_run<detail::copy_rule>(from.shape(), to.shape());
  if (!checked) return checked.error();
  if constexpr (detail::plan<detail::copy_rule, typename From::shape_type, typename To::shape_type>::value.is_valid) {
    detail::copy_elements(from, to, std::make_index_sequence<To::rank()>{});
  }
  return {};
}
}  // namespace dimlit
