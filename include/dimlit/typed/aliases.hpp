#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/typed/parsed_literal.hpp>
#include <dimlit/typed/shape_text.hpp>
#include <utility>

#if defined(__NVCC__)
#include <dimlit/typed/nvcc_literal.hpp>
#endif

namespace dimlit {
namespace detail {
// A maker's `shape<Text>` is the type that a text names. g++ works a member type out anew for each use of such an
// alias, so what it needs comes as template arguments.

template <class Form, std::size_t... Axis>
struct plain_maker {
  template <shape_text<> Text>
  using shape = basic_shape<Form, Text.extents[Axis]...>;
};

template <class Index>
struct parsing_maker {
  template <shape_text<> Text>
  using shape = shape_or_refusal<Text.spelled_out(), Index>;
};

template <std::uint64_t Plain, class Index, std::size_t... Axis>
DIMLIT_DETAIL_HOST_DEVICE auto choose_maker(std::index_sequence<Axis...> /*axes*/) {
  if constexpr (constexpr outline names{Plain}; names.is_valid() && sizeof(Index) >= 4) {
    return plain_maker<bases::form<Index, basic_layout<names.letter(Axis)...>, names.is_open(Axis)...>, Axis...>{};
  } else {
    return parsing_maker<Index>{};
  }
}

template <std::uint64_t Plain, class Index>
struct maker : decltype(detail::choose_maker<Plain, Index>(std::make_index_sequence<outline{Plain}.rank()>{})) {};

/// A function, because g++ 12 may not have converted a text that depends on a template parameter.
[[nodiscard]] constexpr std::uint64_t plain_of(const shape_text<>& text) noexcept { return text.plain; }

#if defined(__NVCC__)
template <nvcc_literal Text, class Index>
struct nvcc_shape {
  static constexpr shape_text<> text = Text.unpack();
  using type = decltype(settled(static_cast<typename maker<text.plain, Index>::template shape<text>*>(nullptr)));
};

template <nvcc_literal Text>
struct nvcc_layout {
  using type = decltype(settled(static_cast<layout_or_refusal<Text.unpack()>*>(nullptr)));
};
#endif
}  // namespace detail

#if defined(__NVCC__)
template <detail::nvcc_literal Text, detail::integer Index = std::int64_t>
using shape = typename detail::nvcc_shape<Text, Index>::type;

template <detail::nvcc_literal Text>
using layout = typename detail::nvcc_layout<Text>::type;
#else
/// The shape that the text describes, such as `shape<"N=?, H=224, W=224, C=3">`. Each shape has one type.
template <detail::shape_text Text, detail::integer Index = std::int64_t>
using shape = decltype(settled(
    static_cast<typename detail::maker<detail::plain_of(Text), Index>::template shape<Text>*>(nullptr)));

/// Names in order, such as `layout<"NHWC">`.
template <detail::literal Text>
using layout = decltype(settled(static_cast<detail::layout_or_refusal<Text>*>(nullptr)));
#endif
}  // namespace dimlit
