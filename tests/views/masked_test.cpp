// Coordinates and masked views. Storage has exactly the needed size, so the sanitizers see any touch past an edge.
#include <dimlit/algebra.hpp>
#include <dimlit/edges.hpp>
#include <numeric>
#include <support/testing.hpp>
#include <vector>

namespace {
using matrix = dl::shape<"M, N", int>;

std::vector<int> counting(int count) {
  std::vector<int> cells(static_cast<std::size_t>(count));
  std::iota(cells.begin(), cells.end(), 1);
  return cells;
}

/// The law of coordinates, and that an element of a masked view exists just if its coordinates are in the matrix.
void check_chain(const auto& chain) {
  for (const auto& [rows, columns] : {std::pair{8, 12}, {5, 7}, {7, 12}, {8, 9}}) {
    const std::vector<int> cells = counting(rows * columns);
    const auto whole = dl::round_up<"M=8, N=12">(dl::view{cells, matrix{rows, columns}});
    const auto part = chain(whole);
    const auto where = chain(dl::coordinates(whole.shape()));
    REQUIRE(part.shape() == where.shape());
    REQUIRE(part.size() != 0);
    int wrong = 0;
    dl::for_each_index(part.shape(), [&, m = rows, n = columns](auto i) {
      const bool exists = where(i)["M"] < m && where(i)["N"] < n;
      wrong += part.inside(i) == exists && (!exists || part(i) == 1 + where(i)["M"] * n + where(i)["N"]) ? 0 : 1;
    });
    CHECK(wrong == 0);
  }
}

static_assert(dl::round_up<"M=128, K=64">(dl::shape<"M=129, N=5, K=64">{}) == dl::shape<"M=256, N=5, K=64">{});
static_assert(dl::coordinates(dl::shape<"M=4, N=6">{})[3][5]["N"] == 5);
static_assert(dl::flatten(dl::coordinates(dl::shape<"M=4, N=6">{}))(15)["M"] == 2);

using masked = decltype(dl::round_up<"M=8">(std::declval<dl::packed_view<int, matrix>>()));
static_assert(!std::is_constructible_v<dl::strided_view<int, matrix>, masked>);
static_assert(!std::is_constructible_v<dl::dyn_view<int>, masked> && std::is_trivially_copyable_v<masked>);

constexpr int sum_with_fill() {
  const dl::array<int, dl::shape<"N=3">> three{1, 2, 3};
  dl::array<int, dl::shape<"N=4">> four{};
  dl::copy(dl::padded_tile<"N=4">(three, 0), four, dl::fill(10));
  return four(0) + four(1) + four(2) + four(3);
}
static_assert(sum_with_fill() == 16);
}  // namespace

TEST_CASE("every view call moves a view's edges and its coordinates alike") {
  check_chain([](auto v) { return dl::partition<"M=2, N=3">(dl::whole_tile<"M=4, N=6">(v, 1, 1), 4); });
  check_chain([](auto v) { return dl::slice<"N">(dl::transpose(v), 11, 2, -2)[dl::at<"M">(6)]; });
  check_chain([](auto v) { return dl::pick(dl::rearrange<"(a b) N -> b N a", "b=4">(v), dl::at<"b">(2)); });
  check_chain([](auto v) { return dl::unsqueeze<0, "B">(dl::rename<"N -> K">(dl::tile<"N=5">(v, 2))); });
  check_chain([](auto v) { return dl::split<"N", 2>(dl::permute<"NM">(v))[1]; });
  check_chain([](auto v) { return dl::broadcast_to(v, dl::shape<"B=2, M=8, N=12", int>{}); });
  check_chain([](auto v) { return dl::flat_divide(v, dl::by_axis(dl::mapping<"4:1">{}, dl::mapping<"3:1">{})); });
}

TEST_CASE("padded tiles cover a ragged matrix, and copy fills or skips what is missing") {
  for (const auto& [rows, columns] : {std::pair{1, 1}, {9, 5}, {4, 8}, {0, 3}}) {
    const std::vector<int> in = counting(rows * columns);
    std::vector<int> out(in.size());
    const matrix shape{rows, columns};
    for (int i = 0; i != 16; ++i) {
      dl::array<int, dl::shape<"N=4, M=4">> tile{};
      dl::copy(dl::padded_tile<"M=4, N=4">(dl::view{in, shape}, i / 4, i % 4), tile, dl::fill(-1));
      for (int cell = 0; cell != 16; ++cell) {
        const int m = i / 4 * 4 + cell / 4;
        const int n = i % 4 * 4 + cell % 4;
        REQUIRE(tile(cell % 4, cell / 4) == (m < rows && n < columns ? 1 + m * columns + n : -1));
      }
      dl::copy(tile, dl::padded_tile<"M=4, N=4">(dl::view{out, shape}, i / 4, i % 4));
    }
    CHECK(out == in);
  }
}

TEST_CASE("a dyn_view can be masked, and a plain view has everything inside") {
  const std::vector<int> cells = counting(6);
  const dl::dyn_view whole{cells, dl::dyn_shape{"M N", {2, 3}}};
  CHECK(whole.inside(1, 2));
  CHECK(dl::view{cells, matrix{2, 3}}.inside(1, 2));
  dl::array<int, dl::shape<"M=2, N=2">> tile{9, 9, 9, 9};
  dl::copy(dl::padded_tile<"N=2">(whole, 1), tile);
  CHECK(std::vector(tile.data(), tile.data() + 4) == std::vector{3, 0, 6, 0});
  CHECK(!dl::transpose(dl::round_up<"N=4">(whole)).inside(3, 0));
}

TEST_CASE("a swizzled view can be masked") {
  const std::vector<int> cells = counting(64);
  const auto whole = dl::slice<"M">(dl::view{cells, dl::mapping<"Sw<2,1,3> o (M=8, N=8):(8, 1)">{}}, 0, 7);
  const auto tile = dl::padded_tile<"M=4">(whole, 1);
  CHECK((&tile(2, 5) == &whole(6, 5) && !tile.inside(3, 0)));
}

TEST_CASE("mistakes with edges have a sentence") {
  const std::vector<int> cells = counting(6);
  const dl::view whole{cells, matrix{2, 3}};
  CHECK(RAISED(dl::padded_tile<"M=4">(whole, -1)) == "padded_tile: the index -1 along M=2 of (M=2, N=3) is negative");
  CHECK(!dl::padded_tile<"M=4">(whole, INT64_MAX).inside(0, 0));
  CHECK(fails_with(dl::try_flatten(dl::round_up<"M=4">(whole)), dl::errc::needs_copy));
  CHECK(fails_with(dl::try_round_up<"K=4">(whole), dl::errc::unknown_name));
  CHECK(fails_with(dl::try_round_up<"M=4">(dl::shape<"M", int>{INT32_MAX}), dl::errc::overflow));
  const dl::view far_apart{cells.data(), dl::strided(matrix{2, 1}, 1 << 30, 1)};
  CHECK(fails_with(dl::try_round_up<"M=4">(far_apart), dl::errc::overflow));
  CHECK(fails_with(dl::try_padded_tile<"M=4">(far_apart, 0), dl::errc::overflow));
}

TEST_CASE("copy ignores an extent of 1 that only one side has") {
  const dl::array<int, dl::shape<"K=1, M=2">> from{4, 5};
  dl::array<int, dl::shape<"M=2, S=1, T=1">> to{};
  dl::copy(from, to);
  CHECK(to(1, 0, 0) == 5);
}
