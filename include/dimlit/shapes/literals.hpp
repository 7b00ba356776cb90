#pragma once
#include <cstdint>
#include <dimlit/shapes/parsed_literal.hpp>

#if defined(DIMLIT_DETAIL_SPARE_CAPACITY_IS_FREE)
#include <dimlit/shapes/outlined_literal.hpp>
#endif
#if defined(DIMLIT_DETAIL_REPRINTS_SOURCE)
#include <dimlit/support/nvcc_literal.hpp>
#endif

namespace dimlit {
#if defined(DIMLIT_DETAIL_REPRINTS_SOURCE)
namespace detail {
template <nvcc_literal Text, class Index>
struct nvcc_shape {
  using type = decltype(checked_type(static_cast<shape_or_refusal<Text.unpack(), Index>*>(nullptr)));
};

template <nvcc_literal Text>
struct nvcc_layout {
  using type = decltype(checked_type(static_cast<layout_or_refusal<Text.unpack()>*>(nullptr)));
};
}  // namespace detail

/// The shape that the text describes, such as `shape<"N=?, H=224, W=224, C=3">`. Each shape has one type.
template <detail::nvcc_literal Text, detail::integer Index = std::int64_t>
using shape = typename detail::nvcc_shape<Text, Index>::type;

/// Names in order, such as `layout<"NHWC">`.
template <detail::nvcc_literal Text>
using layout = typename detail::nvcc_layout<Text>::type;
#else
#if defined(DIMLIT_DETAIL_SPARE_CAPACITY_IS_FREE)
/// The shape that the text describes, such as `shape<"N=?, H=224, W=224, C=3">`. Each shape has one type.
template <detail::outlined_text Text, detail::integer Index = std::int64_t>
using shape = decltype(checked_type(detail::pointer_to<Text, Index>{}));
#else
/// The shape that the text describes, such as `shape<"N=?, H=224, W=224, C=3">`. Each shape has one type.
template <detail::literal Text, detail::integer Index = std::int64_t>
using shape = decltype(checked_type(static_cast<detail::shape_or_refusal<Text, Index>*>(nullptr)));
#endif

/// Names in order, such as `layout<"NHWC">`.
template <detail::literal Text>
using layout = decltype(checked_type(static_cast<detail::layout_or_refusal<Text>*>(nullptr)));
#endif
}  // namespace dimlit
