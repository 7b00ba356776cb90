#include <cstring>
#include <dimlit/algebra.hpp>
#include <dimlit/edges.hpp>
#include <dimlit/vectors.hpp>
#include <numeric>
#include <random>
#include <support/testing.hpp>
#include <vector>

namespace {
using half = std::int16_t;
using matrix = dl::shape<"M, K", int>;
using rows = dl::aligned_view<half, matrix>;

struct storage {
  alignas(16) half cells[1024];
  storage() { std::iota(std::begin(cells), std::end(cells), half{1}); }

  rows matrix_of(int m, int k, int pitch) {
    return dl::cast<rows>(dl::view{+cells, dl::strided(matrix{m, k}, pitch, 1)});
  }
};

template <class View>
constexpr int width_of(const View& /*v*/) {
  return dl::vector_width_v<View>;
}

/// The widest runs whose elements' addresses are neighbours, and start on a multiple of their bytes.
int widest_run(const dl::dyn_view<half>& v) {
  for (int width = 8; width != 1; width /= 2) {
    bool holds = v.shape()[1] % width == 0;
    for (std::int64_t i = 0; holds && i != v.size(); ++i) {
      const std::int64_t k = i % v.shape()[1];
      holds = (reinterpret_cast<std::uintptr_t>(&v(i / v.shape()[1], k)) / 2 - static_cast<std::uintptr_t>(k % width)) %
                      static_cast<unsigned>(width) ==
                  0 &&
              &v(i / v.shape()[1], k) == &v(i / v.shape()[1], k - k % width) + k % width;
    }
    if (holds) return width;
  }
  return 1;
}

static_assert(alignof(dl::array<half, dl::shape<"4, 8">>) == 16 && alignof(dl::array<half, dl::shape<"6">>) == 4);
static_assert(alignof(dl::pack<half, 8>) == 16 && sizeof(dl::array<dl::bits_of<4>, dl::shape<"5">>) == 3);
static_assert(dl::vector_width_v<dl::aligned_view<half, dl::shape<"M, K=64">>> == 8);
static_assert(dl::vector_width_v<dl::aligned_view<half, dl::shape<"M, K=64">, 4>> == 2);
static_assert(dl::vector_width_v<dl::array<half, dl::mapping<"Sw<3,2,3> o (8, 64):(64, 1)">>> == 4);
static_assert(dl::vector_width_v<dl::packed_view<half, dl::shape<"M, K=64">>> == 1 && dl::vector_width_v<rows> == 1);
static_assert(std::is_convertible_v<rows, dl::strided_view<const half, matrix>>);
static_assert(!std::is_convertible_v<dl::packed_view<half, matrix>, rows>);
static_assert(dl::size_bytes(dl::shape<"3, 3">{}, dl::bits{4}) == 5 &&
              dl::size_bytes(dl::shape<"5">{}, dl::bits{6}) == 4);

// ONNX packs the first of two 4-bit elements into the low bits.
constexpr std::uint8_t nibbles[] = {0x2F, 0x08};
static_assert(dl::sub_byte<4>(+nibbles)[0] == 15 && dl::sub_byte<4>(+nibbles)[1] == 2);
static_assert(dl::sub_byte<4, int>(+nibbles)[0] == -1 && dl::sub_byte<4, int>(+nibbles)[2] == -8);

template <int Bits>
void check_small_elements() {
  std::vector<std::uint8_t> bytes(dl::size_bytes(dl::shape<"3, 7">{}, dl::bits{Bits}), 0xFF);
  const dl::view v{dl::sub_byte<Bits>(bytes.data()), dl::shape<"M=3, K=7">{}};
  for (int i = 0; i != 21; ++i) dl::transpose(v)(i % 7, i / 7) = static_cast<std::uint8_t>(i * 11);
  for (std::size_t bit = 0; bit != 8 * bytes.size(); ++bit)
    REQUIRE((bytes[bit / 8] >> bit % 8 & 1U) == (bit / Bits < 21 ? bit / Bits * 11 >> bit % Bits & 1U : 1U));
  CHECK(std::uint8_t{v[2][3]} == 17 * 11 % (1 << Bits));
}
}  // namespace

TEST_CASE("alignment is checked once, with a sentence") {
  storage memory;
  CHECK(RAISED(dl::aligned<16>(memory.cells + 1)) == "aligned: the address lies 2 bytes past a multiple of 16 bytes");
  CHECK(dl::try_aligned<4>(memory.cells + 2).has_value());
  CHECK(fails_with(dl::try_cast<rows>(dl::view{memory.cells + 4, matrix{2, 8}}), dl::errc::not_divisible));
  CHECK(RAISED(memory.matrix_of(2, 8, 12)).find("12") != std::string::npos);
  CHECK(memory.matrix_of(1, 3, 3)(0, 2) == 3);
  CHECK(!dl::try_make<dl::mapping<"(4, 8):(?{div=8}, 1)">>(12));
  CHECK(width_of(dl::view{dl::aligned<16>(+memory.cells), dl::mapping<"(4, 8):(?{div=4}, 1)">{12}}) == 4);
}

TEST_CASE("a view of a view keeps as much of the promise as its type can show") {
  storage memory;
  const auto tile = dl::whole_tile<"M=4, K=16">(memory.matrix_of(8, 40, 48), 1, 1);
  CHECK(width_of(tile) == 8);
  CHECK(width_of(tile[3]) == 8);
  CHECK(width_of(dl::slice<"K", 4, 12>(tile)) == 4);
  CHECK(width_of(dl::whole_tile<"K=2">(tile, 3)) == 2);
  CHECK(width_of(dl::slice<"K", 1, 9>(tile)) == 1);
  CHECK(width_of(dl::transpose(tile)) == 1);
  CHECK(width_of(dl::partition<"M=2, K=2">(tile, 1)) == 1);
  CHECK(width_of(dl::padded_tile<"M=4, K=16">(memory.matrix_of(3, 5, 8), 0, 0)) == 8);
}

TEST_CASE("vector_width is the widest run that brute force finds") {
  storage memory;
  std::mt19937 random{1};
  const auto one_of = [&](std::initializer_list<int> all) { return all.begin()[random() % all.size()]; };
  for (int round = 0; round != rounds(1000); ++round) {
    const dl::dyn_shape shape{one_of({1, 2, 5}), one_of({1, 4, 6, 8, 16, 24})};
    dl::dyn_mapping m = dl::strided(shape, {one_of({0, 24, 26, 28, 32, 33}), one_of({1, 1, 1, 1, 2})});
    if (random() % 3 == 0) m = random() % 2 == 0 ? dl::swizzle<2, 1, 3>(m) : dl::swizzle<1, 3, 2>(m);
    const int start = one_of({0, 0, 4, 8});
    const auto v = dl::slice(dl::dyn_view{memory.cells + one_of({0, 0, 0, 1, 2, 4}), m}, 1, start, 24);
    INFO(v.mapping());
    if (v.size() != 0) REQUIRE(dl::vector_width(v) == widest_run(v));
  }
}

TEST_CASE("copy moves vectors of any length of row, and nothing past it") {
  for (int k = 0; k != 20; ++k) {
    storage from;
    storage to;
    dl::copy(from.matrix_of(3, k, 24), to.matrix_of(3, k, 32));
    for (int i = 0; i != 128; ++i) REQUIRE(to.cells[i] == 1 + (i < 96 && i % 32 < k ? i / 32 * 24 + i % 32 : i));

    dl::array<float, dl::shape<"M=4, K=16">> wide{};
    dl::array<half, dl::mapping<"Sw<1,3,1> o (M=4, K=16):(16, 1)">> tile{};
    const auto ragged = dl::padded_tile<"M=4, K=16">(from.matrix_of(3, k, 24), 0, 0);
    dl::copy(ragged, tile, dl::fill(half{-1}));
    dl::copy(ragged, wide);
    for (int i = 0; i != 64; ++i) {
      const int wanted = i < 48 && i % 16 < k ? 1 + i / 16 * 24 + i % 16 : 0;
      REQUIRE(tile(i / 16, i % 16) == (wanted == 0 ? -1 : wanted));
      REQUIRE(static_cast<int>(wide(i / 16, i % 16)) == wanted);
    }
    storage back;
    dl::copy(tile, dl::padded_tile<"M=4, K=16">(back.matrix_of(3, k, 32), 0, 0));
    for (int i = 0; i != 128; ++i) REQUIRE(back.cells[i] == (i % 32 < 16 ? to.cells[i] : 1 + i));
  }
}

TEST_CASE("copy calls a function for each vector, with how much of it exists") {
  storage memory;
  dl::array<half, dl::shape<"M=2, K=16">> tile{};
  std::vector<std::ptrdiff_t> calls;
  dl::copy(dl::padded_tile<"M=2, K=16">(memory.matrix_of(1, 11, 16), 0, 0), tile,
           [&](const half* /*source*/, const half* target, auto width, int inside) {
             static_assert(width == 8);
             calls.insert(calls.end(), {target - tile.data(), inside});
           });
  CHECK(calls == std::vector<std::ptrdiff_t>{0, 8, 8, 3, 16, 0, 24, 0});
}

TEST_CASE("each element of a recast has the bytes of those that it stands for") {
  storage memory;
  const dl::view swizzled{dl::aligned<16>(+memory.cells), dl::mapping<"Sw<2,2,3> o (M=8, K=32):(32, 1)">{}};
  const auto check = [](const auto& v) {
    const auto wide = dl::recast<dl::pack<half, 4>, "K">(v);
    const auto narrow = dl::recast<unsigned char>(v);
    REQUIRE(wide.shape()["K"] * 4 == v.shape()["K"]);
    for (int m = 0; m != v.shape()["M"]; ++m) {
      for (int k = 0; k != v.shape()["K"]; ++k) {
        REQUIRE(&wide(m, k / 4)[k % 4] == &v(m, k));
        REQUIRE(&narrow(m, 2 * k + 1) == reinterpret_cast<unsigned char*>(&v(m, k)) + 1);
      }
    }
  };
  check(memory.matrix_of(3, 12, 16));
  check(dl::whole_tile<"M=4, K=16">(swizzled, 1, 1));
  check(dl::dyn_view{dl::slice<"M">(memory.matrix_of(3, 12, 16), 2, 0, -1)});

  const auto pairs = dl::recast<dl::pack<half, 2>>(dl::round_up<"K=8">(memory.matrix_of(2, 6, 8)));
  CHECK((pairs.inside(1, 2) && !pairs.inside(1, 3)));
  CHECK(std::uint8_t{dl::recast<dl::bits_of<4>>(dl::view{+nibbles, dl::shape<"2">{}})(1)} == 2);
}

TEST_CASE("a recast that the bytes do not allow has a sentence") {
  storage memory;
  using pair = dl::pack<half, 2>;
  CHECK(fails_with(dl::try_recast<pair>(memory.matrix_of(2, 7, 8)), dl::errc::not_divisible));
  CHECK(fails_with(dl::try_recast<pair>(dl::view{memory.cells + 1, matrix{2, 8}}), dl::errc::not_divisible));
  CHECK(fails_with(dl::try_recast<pair>(dl::view{+memory.cells, dl::strided(matrix{2, 2}, 3, 1)}),
                   dl::errc::not_divisible));
  CHECK(
      fails_with(dl::try_recast<pair>(dl::view{+memory.cells, dl::strided(matrix{2, 2}, 4, 2)}), dl::errc::needs_copy));
  CHECK(outcome(dl::try_recast<pair>(dl::round_up<"K=8">(memory.matrix_of(2, 7, 8)))) ==
        "recast: a new element would straddle the edge of a masked view of (M=2, K=8)");
}

TEST_CASE("small elements lie lowest bits first, and a write leaves the other bits") {
  check_small_elements<1>();
  check_small_elements<2>();
  check_small_elements<4>();
  check_small_elements<6>();
}
