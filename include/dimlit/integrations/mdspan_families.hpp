#pragma once
#include <array>
#include <cstddef>
#include <dimlit/support/compiler.hpp>
#include <version>

// Includes an mdspan, and names each that is included. To use a second one, include it before dimlit/mdspan.hpp.
#if defined(__cpp_lib_mdspan)
#include <mdspan>
#elif defined(DIMLIT_DETAIL_CUDA) && __has_include(<cuda/std/mdspan>)
#include <cuda/std/mdspan>
#elif __has_include(<experimental/mdspan>)
#include <experimental/mdspan>
#elif __has_include(<cuda/std/mdspan>)
#include <cuda/std/mdspan>
#else
#error "dimlit/mdspan.hpp needs <mdspan>, <experimental/mdspan> or <cuda/std/mdspan>"
#endif

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names
#define DIMLIT_DETAIL_MDSPAN_FAMILY(family, space)     \
  struct family {                                      \
    template <class Index, std::size_t... Extents>     \
    using extents = space::extents<Index, Extents...>; \
    template <class T, class Extents, class Layout>    \
    using mdspan = space::mdspan<T, Extents, Layout>;  \
    using layout_right = space::layout_right;          \
    using layout_stride = space::layout_stride;        \
    template <class T, std::size_t Size>               \
    using array = DIMLIT_DETAIL_ARRAY<T, Size>;        \
  }
// NOLINTEND(bugprone-macro-parentheses)

namespace dimlit {
#define DIMLIT_DETAIL_ARRAY std::array
#if defined(__cpp_lib_mdspan)
DIMLIT_DETAIL_MDSPAN_FAMILY(std_mdspan, ::std);
#endif
#if defined(MDSPAN_INLINE_FUNCTION)
DIMLIT_DETAIL_MDSPAN_FAMILY(experimental_mdspan, ::std::experimental);
#endif
#undef DIMLIT_DETAIL_ARRAY
#define DIMLIT_DETAIL_ARRAY ::cuda::std::array
#if defined(_CUDA_STD_MDSPAN) || defined(_LIBCUDACXX_MDSPAN)
DIMLIT_DETAIL_MDSPAN_FAMILY(cuda_mdspan, ::cuda::std);
#endif
#undef DIMLIT_DETAIL_ARRAY
#undef DIMLIT_DETAIL_MDSPAN_FAMILY

#if defined(__cpp_lib_mdspan)
/// The mdspan that `to_mdspan` gives unless another is named.
using default_mdspan = std_mdspan;
#elif defined(MDSPAN_INLINE_FUNCTION) && !(defined(DIMLIT_DETAIL_CUDA) && defined(_CUDA_STD_MDSPAN))
/// The mdspan that `to_mdspan` gives unless another is named.
using default_mdspan = experimental_mdspan;
#else
/// The mdspan that `to_mdspan` gives unless another is named.
using default_mdspan = cuda_mdspan;
#endif
}  // namespace dimlit
