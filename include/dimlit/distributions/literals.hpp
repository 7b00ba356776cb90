#pragma once
#include <dimlit/distributions/basic_distribution.hpp>
#include <dimlit/shapes/literals.hpp>

namespace dimlit {
namespace detail {
template <auto Text, bool = read_distribution<Text>::value.is_valid>
struct literal_distribution {
  using type = basic_distribution<distribution_text<read_distribution<Text>>()>;
};

/// A text that is wrong is traced, to learn why.
template <auto Text>
struct literal_distribution<Text, false> {
  using type = typename refusal<plan<distribution_text_rule, constant<Text>>::failure>::refused_type;
};

#if defined(DIMLIT_DETAIL_REPRINTS_SOURCE)
template <nvcc_literal Text>
struct nvcc_distribution {
  using type = decltype(checked_type(static_cast<typename literal_distribution<Text.unpack()>::type*>(nullptr)));
};
#endif
}  // namespace detail

#if defined(DIMLIT_DETAIL_REPRINTS_SOURCE)
/// The distribution that the text describes.
template <detail::nvcc_literal Text>
using distribution = typename detail::nvcc_distribution<Text>::type;
#else
/// The distribution that the text describes: the tile's dimensions cut into factors, an arrow, the thread, and the
/// dimensions of its values. `M=(half=2 group=8), N=(member=4 pair=2) -> lane=(group member), half, pair` is one.
template <detail::literal Text>
using distribution = decltype(checked_type(static_cast<typename detail::literal_distribution<Text>::type*>(nullptr)));
#endif
}  // namespace dimlit
