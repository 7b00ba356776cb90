#include <algorithm>
#include <dimlit/algebra.hpp>
#include <integrations/mdspan_checks.hpp>
#include <support/testing.hpp>

#include "../../docs/examples/morton.hpp"

#if defined(__cpp_lib_mdspan)
namespace md = std;
#else
namespace md = std::experimental;
#endif

namespace {
/// Rows that are `Pitch` apart, from the offset `First`. It has no gaps in a 2 by 3 array, so no probe can tell it.
template <int Pitch, int First = 0, bool HasStrides = true>
struct layout_pitched {
  template <class Extents>
  struct mapping {
    using extents_type = Extents;
    using index_type = typename Extents::index_type;
    using size_type = typename Extents::size_type;
    using rank_type = typename Extents::rank_type;
    using layout_type = layout_pitched;
    Extents held;

    [[nodiscard]] constexpr const Extents& extents() const { return held; }
    constexpr int operator()(int row, int column) const { return First + row * Pitch + column; }
    [[nodiscard]] constexpr int required_span_size() const { return (*this)(held.extent(0) - 1, held.extent(1)); }
    [[nodiscard]] static constexpr int stride(rank_type axis) { return axis == 0 ? Pitch : 1; }
    static constexpr bool is_always_unique() { return true; }
    static constexpr bool is_always_exhaustive() { return Extents::static_extent(1) == Pitch; }
    static constexpr bool is_always_strided() { return HasStrides; }
    static constexpr bool is_unique() { return true; }
    static constexpr bool is_exhaustive() { return is_always_exhaustive(); }
    static constexpr bool is_strided() { return HasStrides; }
    bool operator==(const mapping&) const = default;
  };
};

template <std::size_t Step>
struct stepping_accessor {
  using element_type = int;
  using reference = int&;
  using data_handle_type = int*;
  using offset_policy = stepping_accessor;
  static constexpr int& access(int* first, std::size_t i) { return first[Step * i]; }
  static constexpr int* offset(int* first, std::size_t i) { return first + Step * i; }
};

/// Whether the view of an mdspan of rank 2 has the elements that the mdspan itself finds.
bool views_alike(const auto& m) {
  const auto v = dl::from_mdspan<"HW">(m);
  bool same = v.size() != 0;
  dl::for_each_index(v.shape(), [&](auto i) { same = same && &v(i) == &m[i.values]; });
  return same;
}

/// The standard's precondition of `layout_stride`, by trying every order.
bool suits_layout_stride(const std::array<int, 3>& extents, const std::array<int, 3>& strides) {
  std::array<std::size_t, 3> order{0, 1, 2};
  const auto follows = [&](std::size_t i) {
    return strides[order[i]] >= strides[order[i - 1]] * extents[order[i - 1]];
  };
  do {
    if (std::ranges::min(strides) > 0 && follows(1) && follows(2)) return true;
  } while (std::next_permutation(order.begin(), order.end()));
  return false;
}
}  // namespace

template <>
inline constexpr bool dl::is_plain_accessor<stepping_accessor<1>> = true;

TEST_CASE("mdspan round trips keep static extents") { CHECK(mdspan_round_trips<dl::default_mdspan>()); }

TEST_CASE("a column-major mdspan gives static strides") {
  const int data[6] = {0, 1, 2, 3, 4, 5};
  const auto matrix = dl::from_mdspan<"MN">(
      md::mdspan<const int, md::extents<std::size_t, 2, std::dynamic_extent>, md::layout_left>{data, 3});
  static_assert(decltype(dl::stride<"M">(matrix))::value == 1 && decltype(dl::stride<"N">(matrix))::value == 2);
  CHECK(matrix(1, 2) == 5);
}

TEST_CASE("mdspan cannot hold a stride that is not positive") {
  int data[6]{};
  const dl::view row{data, dl::shape<"W=?">{6}};
  CHECK(RAISED(dl::to_mdspan(dl::slice<"W">(row, 5, 0, -1))) ==
        "to_mdspan: axis 0 of (W=5) has the stride -1, and mdspan needs positive ones");
  CHECK(fails_with(dl::try_to_mdspan(dl::broadcast_to(row, dl::shape<"2, 6">{})), dl::errc::needs_copy));
  CHECK(dl::to_mdspan(dl::broadcast_to(row, dl::shape<"1, 6">{})).stride(0) > 0);
}

TEST_CASE("from_mdspan checks what mdspan takes on trust") {
  const md::mdspan<int, md::dextents<int, 3>> empty{static_cast<int*>(nullptr), 0, 65536, 65536};
  CHECK(fails_with(dl::try_from_mdspan<"NHW">(empty), dl::errc::overflow));
  CHECK(outcome(dl::try_from_mdspan<"HW">(empty)) == "from_mdspan: layout HW has 2 dimensions but the mdspan has 3");
  CHECK(fails_with(dl::try_from_mdspan<"HHW">(empty), dl::errc::repeated_name));
}

TEST_CASE("from_mdspan asks a layout for its strides") {
  int data[16]{};
  using square = md::extents<int, 2, 2>;
  CHECK(views_alike(md::mdspan<int, square, layout_pitched<3>>{data, layout_pitched<3>::mapping<square>{}}));
  CHECK(views_alike(md::mdspan<int, square, layout_pitched<2, 5>>{data, layout_pitched<2, 5>::mapping<square>{}}));
  using no_strides = layout_pitched<3, 0, false>;
  CHECK(outcome(dl::try_from_mdspan<"HW">(md::mdspan<int, square, no_strides>{data, no_strides::mapping<square>{}})) ==
        "from_mdspan: the mdspan's layout has no strides; copy its elements instead");
#if __cpp_lib_submdspan >= 202403L
  CHECK(&dl::from_mdspan<"HW">(md::mdspan<int, square, md::layout_right_padded<3>>{data})(1, 0) == data + 3);
  CHECK(&dl::from_mdspan<"HW">(md::mdspan<int, md::extents<int, 3, 2>, md::layout_left_padded<2>>{data})(0, 1) ==
        data + 4);
  CHECK(views_alike(md::mdspan<int, md::dextents<int, 2>, md::layout_left_padded<4>>{data, 3, 3}));
  CHECK(views_alike(md::mdspan<int, square, md::layout_right_padded<2>>{data}));
#endif
}

TEST_CASE("from_mdspan takes only an accessor that is known to be plain") {
  alignas(16) int data[8]{};
  using square = md::extents<int, 2, 2>;
  CHECK(views_alike(md::mdspan<int, square, md::layout_left, stepping_accessor<1>>{data}));
  CHECK(fails_with(dl::try_from_mdspan<"HW">(md::mdspan<int, square, md::layout_right, stepping_accessor<2>>{data}),
                   dl::errc::wrong_tensor));
#if defined(__cpp_lib_aligned_accessor)
  CHECK(views_alike(md::mdspan<int, square, md::layout_right, md::aligned_accessor<int, 16>>{data}));
#endif
}

TEST_CASE("to_mdspan keeps layout_stride's precondition, and fails only where no strides could") {
  int data[200]{};
  for (int code = 0; code != 4 * 4 * 4 * 8 * 8 * 8; ++code) {
    const std::array extents{code % 4, code / 4 % 4, code / 16 % 4};
    const std::array strides{code / 64 % 8 - 1, code / 512 % 8 - 1, code / 4096 - 1};
    const dl::view v{data + 50, dl::strided(dl::shape<"A, B, C", int>{extents[0], extents[1], extents[2]}, strides)};
    const auto made = dl::try_to_mdspan(v);
    CAPTURE(extents, strides);
    if (made) {
      const std::array given{made->stride(0), made->stride(1), made->stride(2)};
      bool same = suits_layout_stride(extents, given);
      dl::for_each_index(v.shape(), [&](auto i) { same = same && &v(i) == &(*made)[i.values]; });
      REQUIRE((same && (v.size() == 0 || !suits_layout_stride(extents, strides) || given == strides)));
    } else {
      std::array repaired = strides;
      for (std::size_t axis = 0; axis != 3; ++axis) repaired[axis] = extents[axis] == 1 ? 1 : strides[axis];
      REQUIRE((v.size() != 0 && !suits_layout_stride(extents, repaired)));
    }
  }
  CHECK(outcome(dl::try_to_mdspan(dl::slice<"W", 0, 5, 2>(dl::view{data, dl::shape<"H=2, W=5">{}}))) ==
        "to_mdspan: the strides (5, 2) of (H=2, W=3) interleave, which mdspan does not allow; copy to a packed view "
        "first");
  CHECK(dl::try_to_mdspan(dl::view{data, dl::strided(dl::shape<"N, W=3">{0}, fixed<0>, fixed<0>)})->empty());
}

TEST_CASE("a mapping that strides cannot describe is not exported") {
  int data[16]{};
  CHECK(outcome(dl::try_to_mdspan(dl::view{data, dl::mapping<"Sw<2,0,2> o (4, 4):(4, 1)">{}})) ==
        "to_mdspan: (4, 4) is swizzled, so this would need a copy");
  CHECK(fails_with(dl::try_to_mdspan(dl::view{data, dl::mapping<"((2, 2), 4):((1, 8), 2)">{}}), dl::errc::needs_copy));
  CHECK(fails_with(dl::try_to_mdspan(dl::view{data, morton<2>{}}), dl::errc::needs_copy));
}
