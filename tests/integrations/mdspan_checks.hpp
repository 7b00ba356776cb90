#pragma once
#include <array>
#include <dimlit/mdspan.hpp>
#include <type_traits>

/// Round trips through one family of mdspan. It is plain constexpr, so that a CUDA kernel can run it too.
template <class Family>
constexpr bool mdspan_round_trips() {
  namespace dl = dimlit;
  constexpr std::size_t open = std::dynamic_extent;
  int data[24]{};
  for (int i = 0; i < 24; ++i) data[i] = i;
  const dl::view source{data, dl::shape<"N=?, H=3, W=4", int>{2}};
  using extents = typename Family::template extents<int, open, 3, 4>;
  static_assert(std::is_same_v<decltype(dl::to_extents<Family>(source.shape())), extents>);

  const auto right = dl::to_mdspan<Family>(source);
  static_assert(std::is_same_v<decltype(right),
                               const typename Family::template mdspan<int, extents, typename Family::layout_right>>);
  const auto back = dl::from_mdspan<"NHW">(right);
  static_assert(std::is_same_v<decltype(back), decltype(source)>);

  const auto turned = dl::to_mdspan<Family>(dl::permute<"WNH">(source));
  const auto renamed = dl::from_mdspan<"x, batch, y">(turned);
  static_assert(std::is_same_v<decltype(renamed.shape()), dl::shape<"x=4, batch=?, y=3", int>>);

  // NumPy: arange(24).reshape(2, 3, 4)[1, 2, 3] is 23.
  return right.extent(0) == 2 && right.mapping()(1, 2, 3) == 23 && back(1, 2, 3) == 23 &&
         turned.mapping()(3, 1, 2) == 23 && renamed(3, 1, 2) == 23 &&
         dl::from_mdspan<"">(dl::to_mdspan<Family>(dl::view{data + 5, dl::shape<"">{}}))() == 5;
}
