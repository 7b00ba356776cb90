// What is empty stays empty, and nothing gains padding, under Microsoft's ABI as under others.
#include <dimlit/algebra.hpp>
#include <dimlit/dyn_view.hpp>
#include <dimlit/symbolic.hpp>

namespace dl = dimlit;

using Fixed = dl::shape<"M=4, N=8">;
using Open = dl::shape<"M=?, N=8", int>;
using Nested = dl::mapping<"(M=(4, 2), K=16):((32, 16), 1)">;
using OpenStride = dl::mapping<"(M=4, N=8):(?, 1)">;
using Swizzled = decltype(dl::swizzle<3, 0, 3>(dl::packed(Fixed{})));

template <class... T>
constexpr bool are_empty = ((std::is_empty_v<T> && sizeof(T) == 1) && ...);

static_assert(are_empty<Fixed, dl::layout<"NHWC">, dl::symbolic<"2, 3">, Nested, Swizzled>);
static_assert(are_empty<decltype(dl::packed(Fixed{})), decltype(dl::by_axis(Nested{}, Nested{}))>);

static_assert(sizeof(Open) == 4 && sizeof(dl::packed(Open{2})) == 4 && sizeof(OpenStride) == 8);
static_assert(sizeof(dl::mapping<"(M=?, N=?):(?, 1)", int>) == 12 && sizeof(dl::symbolic<"n, m, 2*n", int>) == 8);

static_assert(sizeof(dl::packed_view<float, Fixed>) == 8 && sizeof(dl::view<float, Swizzled>) == 8);
static_assert(sizeof(dl::view<float, OpenStride>) == 16 && sizeof(dl::packed_view<float, Open>) == 16);
static_assert(sizeof(dl::array<float, Fixed>) == 128 && sizeof(dl::array<char, Nested>) == 128);
static_assert(sizeof(dl::basic_index<int, dl::layout<"HW">>) == 8);

static_assert(sizeof(dl::dyn_shape) == 648 && sizeof(dl::dyn_layout) == 515);
static_assert(sizeof(dl::error) == 384 && sizeof(dl::result<dl::dyn_shape>) == 656);
