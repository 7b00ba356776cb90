// <cuda.h> is the stand-in's here.
#include <bit>
#include <dimlit/cuda.hpp>
#include <fstream>
#include <numeric>
#include <platforms/cuda/hopper_addresses.hpp>
#include <platforms/cuda/stand_in_half.hpp>
#include <sstream>
#include <support/testing.hpp>

#include "holdings.hpp"

namespace {
namespace nvidia = dl::nvidia;

constexpr auto tile = nvidia::swizzled_tile<half>(dl::shape<"M=128, K=128">{});
static_assert(tile == dl::mapping<"Sw<3,3,3> o (M=128, K=(64, 2)):(64, (1, 8192))">{});
// From cute_descriptors.txt: rows of 128 bytes, at 1,024 and then 32 bytes on.
static_assert(nvidia::wgmma_descriptor<half>(dl::tile<"K=16">(tile, 1), 1024) == 0x4000004000010002 + 64);
static_assert(!nvidia::transposes(tile) && nvidia::transposes(dl::rename<"M -> K, K -> N">(tile)));
static_assert(nvidia::transposes<"M">(nvidia::wgmma<8>::a) && !nvidia::transposes<"K">(nvidia::wgmma<8>::a));

/// Calls `call` with an element of so many bits.
auto with_element(std::int64_t bits, const auto& call) {
  return bits == 8 ? call(std::uint8_t{}) : bits == 16 ? call(std::uint16_t{}) : call(std::uint32_t{});
}

dl::result<std::uint64_t> descriptor(std::int64_t bits, const dl::dyn_mapping& m, std::int64_t address) {
  return with_element(bits, [&](auto x) { return nvidia::try_wgmma_descriptor<decltype(x)>(m, address); });
}

dl::result<dl::dyn_mapping> swizzled_tile(std::int64_t bits, const dl::dyn_shape& shape) {
  return with_element(bits, [&](auto x) { return nvidia::try_swizzled_tile<decltype(x)>(shape); });
}

/// For an operand of M and K, in either order.
bool is_read_as_mapped(std::uint64_t found, std::int64_t bits, const dl::dyn_mapping& m, std::int64_t address) {
  const bool is_transposed = nvidia::transposes(m);
  for (std::int64_t i = 0; i != m.size(); ++i) {
    const std::int64_t k = i % m.shape()["K"];
    const std::int64_t other = i / m.shape()["K"];
    const auto read = hopper::operand_address(found, is_transposed, static_cast<std::uint64_t>(bits / 8),
                                              static_cast<std::uint64_t>(other), static_cast<std::uint64_t>(k));
    if (std::cmp_not_equal(read, address + bits / 8 * (m.shape().name(0) == "K" ? m(k, other) : m(other, k))))
      return false;
  }
  return true;
}

alignas(16) std::uint16_t cells[1 << 14];

/// Of halves. The view is not read.
dl::result<nvidia::dyn_tensor_map> map_of(std::string_view tensor, std::string_view box, int skipped = 0) {
  return nvidia::try_tensor_map(
      dl::dyn_view<std::uint16_t>{dl::detail::valid_tag{}, cells + skipped, dl::parse_mapping(tensor)},
      dl::parse_mapping(box));
}
}  // namespace

TEST_CASE("swizzled tiles and descriptors are CuTe's") {
  std::ifstream file{DIMLIT_TESTS_FOLDER "/distributions/cute_descriptors.txt"};
  int tiles = 0;
  int descriptors = 0;
  for (std::string size, text, layout, all; std::getline(file, size, '|') && std::getline(file, text, '|') &&
                                            std::getline(file, layout, '|') && std::getline(file, all);) {
    INFO(size << " bits, " << text << ", " << layout);
    const std::int64_t bits = std::stoi(size);
    const dl::dyn_shape shape = dl::parse(text);
    const dl::dyn_mapping theirs = dl::with_names(dl::parse_mapping(layout), "MK");
    // Two blocks of 16 bytes are recorded for their descriptor, and a wider swizzle fits them.
    if (theirs.swizzle().bits != 0 || shape[1] * bits != 256) {
      CHECK(dl::equivalent(dl::permute(swizzled_tile(bits, shape).value(), "MK"), theirs));
      ++tiles;
    }
    std::istringstream words{all};
    std::int64_t k = 0;
    for (std::uint64_t expected = 0; words >> std::hex >> expected; k += 256 / bits, ++descriptors) {
      const dl::dyn_mapping operand = dl::slice(theirs, "K", k, k + 256 / bits);
      CHECK(descriptor(bits, operand, 0).value() == expected);
      CHECK(is_read_as_mapped(expected, bits, operand, 0));
    }
  }
  CHECK((tiles >= 45 && descriptors >= 150));
}

TEST_CASE("wgmma reads what a mapping says, or its descriptor is refused") {
  brute::drawer random{90};
  int accepted = 0;
  for (int round = 0; round != rounds(1500); ++round) {
    const std::int64_t bits = 8 << random.below(3);
    const std::int64_t swizzle = random.below(4);
    const std::int64_t row = (128 << swizzle) / bits;
    const auto perhaps_off = [&](std::int64_t usual) {
      return usual + (random.below(8) == 0 ? 1 << random.below(8) : 0);
    };
    const bool is_transposed = random.below(2) == 0;
    const std::int64_t other = 8 << random.below(3);
    const std::int64_t along = is_transposed ? other : 256 / bits;
    const std::int64_t down = is_transposed ? 256 / bits : other;
    const auto text = dl::message(
        "Sw<", swizzle, ",", perhaps_off(std::bit_width(128U) - std::bit_width(static_cast<unsigned>(bits))) % 8,
        ",3> o ", 128 / bits * random.below(3) * random.below(6), " o (", is_transposed ? "K" : "M", "=(8, ", down / 8,
        "), ", is_transposed ? "M" : "K", "=(", std::min(row, along), ", ", std::max<std::int64_t>(along / row, 1),
        ")):((", perhaps_off(row), ", ", perhaps_off(8 * row * (1 + random.below(3))), "), (1, ", perhaps_off(64 * row),
        "))");
    const dl::dyn_mapping m = dl::parse_mapping(text);
    const std::int64_t address = perhaps_off(1024 * random.below(256));
    INFO(bits << " bits, " << m << " at " << address);
    const auto found = descriptor(bits, m, address);
    CHECK((!found || is_read_as_mapped(*found, bits, m, address)));
    accepted += found ? 1 : 0;
  }
  CHECK(accepted > rounds(300));
}

TEST_CASE("a descriptor's mistakes are named") {
  const auto operand = dl::tile<"K=16">(nvidia::swizzled_tile<half>(dl::shape<"M=8, K=64">{}), 0);
  CHECK(RAISED(nvidia::wgmma_descriptor<half>(operand, 512)) ==
        "wgmma_descriptor: the address 512 is not a multiple of 1024 bytes, as Sw<3,3,3> o 0 o (M=8, K=16):(64, 1) "
        "needs");
  CHECK(fails_with(nvidia::try_wgmma_descriptor<half>(operand, 1 << 18), dl::errc::out_of_bounds));
  CHECK(fails_with(nvidia::try_wgmma_descriptor<half>(tile, 0), dl::errc::extent_mismatch));
  CHECK(fails_with(descriptor(16, dl::parse_mapping("(M=8, K=16):(16, 1)"), 0), dl::errc::needs_copy));
  CHECK(fails_with(descriptor(16, dl::parse_mapping("(M=8, K=16):(32, 2)"), 0), dl::errc::needs_copy));
  CHECK(fails_with(descriptor(16, dl::parse_mapping("16:1"), 0), dl::errc::rank_mismatch));
  CHECK(
      fails_with(descriptor(8, dl::parse_mapping("Sw<3,3,3> o (M=8, K=32):(128, 1)"), 0), dl::errc::invalid_argument));
  alignas(1024) static dl::array<float, decltype(nvidia::swizzled_tile<float>(dl::shape<"K=8, M=32">{}))> floats;
  CHECK(outcome(nvidia::try_wgmma_descriptor(floats)) ==
        "wgmma_descriptor: wgmma transposes only elements of 16 bits, so K=8 of (K=8, M=32) must be contiguous");
}

TEST_CASE("the copy engine lays a tile out as its mapping says, or the tensor map is refused") {
  std::iota(std::begin(cells), std::end(cells), std::uint16_t{1});
  const dl::dyn_view tensor{cells, dl::parse("B=2, S=20, H=3, D=136")};
  brute::drawer random{128};
  int in_several = 0;
  for (int round = 0; round != rounds(200); ++round) {
    std::vector<std::string> outer{"B=2", "S=8", "H=2"};
    random.shuffle(outer);
    outer.resize(static_cast<std::size_t>(random.below(3)));
    const dl::dyn_shape shape =
        dl::parse(std::accumulate(outer.begin(), outer.end(), std::string{},
                                  [](const std::string& all, const std::string& next) { return all + next + ", "; }) +
                  "D=" + std::to_string(8 * (1 + random.below(32))));
    const dl::dyn_mapping layout =
        random.below(4) == 0 ? dl::packed(shape) : swizzled_tile(16, shape).value_or(dl::packed(shape));
    const auto map = nvidia::try_tensor_map(tensor, layout);
    INFO(layout << ": " << outcome(map));
    REQUIRE((map || shape.rank() == 1));  // One row is too short a box to have another after it.
    if (!map) continue;
    const CUtensorMap encoded = nvidia::encode(*map);
    const brute::numbers first{random.below(2), random.below(24) - 4, random.below(3), 8 * random.below(16)};
    std::vector<std::uint16_t> shared(static_cast<std::size_t>(map->tile_bytes / 2), 0xFFFF);
    for (int nth = 0; nth != map->box_count; ++nth) {
      auto box = map->nth_box(nth);
      for (std::size_t i = 0; i != map->rank; ++i) box.coordinates[i] += static_cast<int>(first[map->axes[i]]);
      hopper::for_each_in_box(encoded, 2 * static_cast<std::uint64_t>(box.offset), box.coordinates.data(),
                              [&](std::uint64_t address, const void* from) {
                                shared.at(address / 2) =
                                    from == nullptr ? std::uint16_t{0} : *static_cast<const std::uint16_t*>(from);
                              });
    }
    int wrong = 0;
    for (std::int64_t i = 0; i != shape.size(); ++i) {
      brute::numbers at = first;
      std::int64_t rest = i;
      for (std::size_t axis = 0; axis != shape.rank(); rest /= shape[axis++])
        at[std::string_view{"BSHD"}.find(shape.name(axis))] += rest % shape[axis];
      const bool is_inside = at[0] < 2 && at[1] >= 0 && at[1] < 20 && at[2] < 3 && at[3] < 136;
      wrong +=
          shared.at(static_cast<std::size_t>(layout.flat(i))) == (is_inside ? tensor(at[0], at[1], at[2], at[3]) : 0)
              ? 0
              : 1;
    }
    CHECK(wrong == 0);
    in_several += map->box_count > 1 ? 1 : 0;
  }
  CHECK(in_several > rounds(10));
}

TEST_CASE("each limit of cuda.h has a sentence on one side of its edge") {
  struct edge {
    const char* inside[2];
    const char* outside[2];
    const char* words;
  };
  const char* const matrix = "(M=4, K=8):(8, 1)";
  const edge edges[] = {
      {{"(A=1, B=1, C=1, M=4, K=8):(8, 8, 8, 8, 1)", matrix},
       {"(Z=1, A=1, B=1, C=1, M=4, K=8):(8, 8, 8, 8, 8, 1)", matrix},
       "has 1 to 5"},
      {{"(K=8):(1)", "(K=8):(1)"}, {"():()", "(K=8):(1)"}, "has 1 to 5"},
      {{"(M=1, K=8):(8, 1)", matrix}, {"(M=0, K=8):(8, 1)", matrix}, "M=0 of (M=0, K=8) must be from 1 to 2^32"},
      {{"(M=4294967296, K=8):(0, 1)", matrix}, {"(M=4294967297, K=8):(0, 1)", matrix}, "must be from 1 to 2^32"},
      {{"(M=4, K=8):(16, 1)", matrix},
       {"(M=4, K=8):(12, 1)", matrix},
       "12 elements of 2 bytes, which is no multiple of 16"},
      {{"(M=4, K=8):(549755813880, 1)", matrix}, {"(M=4, K=8):(549755813888, 1)", matrix}, "under 2^40 bytes"},
      {{"(M=4, K=8):(0, 1)", matrix}, {"(M=4, K=8):(-8, 1)", matrix}, "at least 0"},
      {{"(M=4, K=8):(16, 1)", matrix},
       {"(M=4, K=8):(16, 2)", matrix},
       "is contiguous in the tile, but has a stride of 2"},
      {{matrix, "(M=1, K=8):(8, 1)"}, {matrix, "(M=0, K=8):(8, 1)"}, "has no elements"},
      {{matrix, "(M=256, K=8):(8, 1)"}, {matrix, "(M=257, K=8):(8, 1)"}, "cannot be cut into boxes of up to 256"},
      {{matrix, "(M=4, K=24):(24, 1)"},
       {matrix, "(M=4, K=20):(20, 1)"},
       "has rows of 40 bytes, which is no multiple of 16"},
      {{matrix, "Sw<1,3,3> o (M=8, K=16):(16, 1)"}, {matrix, "Sw<1,3,3> o (M=8, K=24):(24, 1)"}, "a swizzle of 32"},
      {{matrix, "Sw<2,3,3> o (M=8, K=32):(32, 1)"}, {matrix, "Sw<2,3,3> o (M=8, K=40):(40, 1)"}, "a swizzle of 64"},
      {{matrix, "Sw<3,3,3> o (M=8, K=64):(64, 1)"}, {matrix, "Sw<3,3,3> o (M=8, K=72):(72, 1)"}, "a swizzle of 128"},
      // These are what the engine would not lay out so, and what no shared memory holds.
      {{matrix, "Sw<3,3,3> o (M=8, K=64):(64, 1)"}, {matrix, "Sw<3,3,4> o (M=8, K=64):(64, 1)"}, "lacks the swizzle"},
      {{matrix, "(M=8, K=64):(64, 1)"}, {matrix, "(M=8, K=64):(72, 1)"}, "with no gaps"},
      {{matrix, "(M=8, K=(8, 2)):(8, (1, 64))"},
       {matrix, "(M=4, K=(8, 2)):(8, (1, 32))"},
       "must start on a multiple of 128"},
      {{matrix, "(M=456, K=256):(256, 1)"}, {matrix, "(M=458, K=256):(256, 1)"}, "is larger than shared memory"},
      {{matrix, "(K=8):(1)"}, {matrix, "(S=3, K=8):(8, 1)"}, "has 'S', but (M=4, K=8) has not"},
  };
  for (const edge& next : edges) {
    const std::string said = outcome(map_of(next.outside[0], next.outside[1]));
    INFO(said);
    CHECK(outcome(map_of(next.inside[0], next.inside[1]).and_then([](const auto& map) {
            return nvidia::try_encode(map);
          })) == "ok");
    CHECK(said.find(next.words) != std::string::npos);
  }
  CHECK(map_of(matrix, matrix, 8));
  CHECK(outcome(map_of(matrix, matrix, 4)) == "tensor_map: the address lies 8 bytes past a multiple of 16 bytes");
}

TEST_CASE("a typed tensor map gives a kernel its coordinates and boxes") {
  alignas(16) static const half halves[2 * 300 * 3 * 128]{};
  const auto map = nvidia::tensor_map(dl::view{halves, dl::shape<"B, M, H=3, K=128">{2, 300}}, tile);
  CHECK((map.rank == 4 && map.address == halves && map.swizzle_bytes == 128 &&
         map.element == nvidia::tensor_element::float16));
  CHECK(map.extents == std::array<std::uint64_t, 5>{128, 3, 300, 2});
  CHECK(map.strides == std::array<std::uint64_t, 4>{256, 768, 230400});
  CHECK(map.box == std::array<std::uint32_t, 5>{64, 1, 128, 1});
  using type = decltype(map);
  using dl::at;
  static_assert(type::tile_bytes == 32768 && type::box_count == 2);
  static_assert(type::coordinates(at<"H">(2), at<"K">(8), at<"B">(1), at<"M">(5)) == std::array{8, 2, 5, 1});
  static_assert(type::boxes_at(1, 5, 2, 8)[1].coordinates == std::array{72, 2, 5, 1});
  static_assert(type::boxes_of_tile(1, 2, 2, 0)[1].coordinates == std::array{64, 2, 256, 1});
  static_assert(type::boxes_of_tile(0, 0, 0, 0)[1].offset == tile(0, 64));
  CHECK(RAISED(map.nth_box(2)) == "there is no box 2 among 2");
  CHECK(RAISED(nvidia::tensor_map(dl::view{halves, dl::shape<"M, K">{4, 100}}, tile)) ==
        "tensor_map: M=4 of (M=4, K=100) has a stride of 100 elements of 2 bytes, which is no multiple of 16 bytes");

  CHECK(fails_with(nvidia::try_encode(*map_of("(K=8):(1)", "(K=8):(1)"), {.fills_with_nan = true}),
                   dl::errc::invalid_argument));
  CHECK(outcome(nvidia::try_encode({})) == "encode: the driver refused the tensor map with the code 1");
  has_driver = false;
  CHECK(fails_with(nvidia::try_encode(map), dl::errc::wrong_tensor));
  has_driver = true;
}
