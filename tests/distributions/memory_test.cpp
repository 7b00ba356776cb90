#include <dimlit/draw.hpp>
#include <dimlit/nvidia.hpp>
#include <numeric>
#include <support/testing.hpp>

#include "catalogue.hpp"

namespace {
using namespace at_run_time;
using half = std::uint16_t;

constexpr auto loads = dl::coalesced<half, 128>(dl::shape<"M=128, K=64">{});
static_assert(loads == dl::distribution<"M=16, K=(vector=8 V=8) -> thread=(M vector), V">{});
static_assert(dl::coalesced<half, 128>(dl::shape<"M=64, K=80">{}).tile() == dl::shape<"M=64, K=16">{});
static_assert(dl::coalesced<half, 128>(dl::shape<"M=32, K=80">{}).values() == dl::shape<"V=4">{});
static_assert(dl::coalesced<dl::bits_of<4>, 64>(dl::shape<"S=4, M=8, K=64">{}).tile() == dl::shape<"S=4, M=8, K=64">{});

// CUTLASS lays this tile out under Swizzle<3, 3, 3>. A column of a row-major one lies in the same four banks.
constexpr auto reads = dl::nvidia::ldmatrix<"K">(dl::nvidia::mma<16, 8, 16>::a);
constexpr dl::shape<"S=3, M=128, K=64"> stages;
constexpr auto shared = dl::shared_tile<half>(stages, loads, reads);
static_assert(shared == dl::swizzle<3, 3, 3>(dl::packed(stages)) && std::is_empty_v<decltype(shared)>);
static_assert(dl::bank_conflicts<half>(shared, reads) == 0 && dl::bank_conflicts<half>(dl::packed(stages), reads) == 7);
static_assert(dl::shared_tile<half>(stages, loads) == dl::packed(stages));
static_assert(dl::sectors<half>(dl::mapping<"(M=128, K=64):(4096, 1)">{}, loads) == 16);

// MI300 is reported to serve lanes 0 to 3 with 20 to 23, and so on, when each reads 16 bytes.
constexpr int mi300_group(int lane, int bytes) {
  return bytes == 16 ? ((lane & 16) != 0 ? lane ^ 20 : lane) / 4 : lane / (bytes == 8 ? 16 : 32);
}
constexpr dl::memory_banks mi300{.lanes = 64, .group = mi300_group};
constexpr dl::mapping<"((16, 4)):((9, 1))"> nine_apart;
constexpr dl::mapping<"((16, 4)):((10, 1))"> ten_apart;
static_assert(dl::bank_conflicts(nine_apart, 16, 1, mi300) > 0 && dl::bank_conflicts(ten_apart, 16, 1, mi300) == 0);
static_assert(dl::bank_conflicts(nine_apart, 16) == 0 && dl::bank_conflicts(ten_apart, 16, 1, {}) > 0);

/// Row-major or column-major, perhaps padded, in blocks, moved or swizzled.
dl::dyn_mapping drawn_layout(brute::drawer& random, std::int64_t rows, std::int64_t columns) {
  const std::int64_t block = random.below(3) == 0 ? columns & -columns : columns;
  const std::int64_t pitch = block + (random.below(2) == 0 ? 0 : 1 << random.below(5));
  const auto swizzle = dl::message("Sw<", random.below(3), ",", random.below(4), ",", 2 + random.below(3), "> o ",
                                   random.below(4) == 0 ? 1 << random.below(6) : 0, " o ");
  return dl::parse_mapping(random.below(5) == 0
                               ? dl::message(swizzle, "(M=", rows, ", N=", columns, "):(1, ", rows, ")")
                               : dl::message(swizzle, "(M=", rows, ", N=(", block, ", ", columns / block, ")):(", pitch,
                                             ", (1, ", rows * pitch, "))"));
}
}  // namespace

TEST_CASE("conflicts and sectors are those that a list of every byte gives") {
  brute::drawer random{22};
  int counted = 0;
  for (int round = 0; round != rounds(600); ++round) {
    const std::string text = round % 3 == 0 ? "M=(a=4 b=4), N=(c=4 V=4) -> T=(b a c), V" : random.draw();
    const brute::holdings d = brute::meaning(text);
    const brute::numbers shape{d.tile[0] * (1 + random.below(2)), d.tile[1] * (1 + random.below(3))};
    const dl::dyn_mapping m = drawn_layout(random, shape[0], shape[1]);
    const std::int64_t bits = 2 << random.below(7);
    const dl::memory_banks others[] = {{}, mi300, {16, 8, 24, [](int lane, int bytes) { return (lane + bytes) % 3; }}};
    const dl::memory_banks& banks = others[random.below(3)];
    brute::memory served{banks.count, banks.bytes, banks.lanes};
    if (banks.group != nullptr) served.group = banks.group;
    INFO(text << " in " << m << ", with " << bits << " bits and " << banks.lanes << " lanes");
    const auto conflicts = dl::detail::try_run<dl::detail::tile_conflicts_rule>(m, table_of(text), bits, banks);
    // A factor may straddle a block.
    if (fails_with(conflicts, dl::errc::needs_copy) && m.modes()[2].extent != 1) continue;
    const brute::traffic expected = brute::traffic_of(d, shape, m, bits, served);
    CHECK(conflicts.value() == expected.conflicts);
    CHECK(dl::detail::run<dl::detail::sectors_rule>({}, m, table_of(text), bits) == expected.sectors);
    ++counted;
  }
  CHECK(counted > rounds(500));
}

TEST_CASE("shared_tile frees the catalogue's readers, and keeps a row-major tile where that is free") {
  brute::drawer random{6};
  const std::vector<catalogue::reader> readers = catalogue::readers();
  int freed = 0;
  for (int round = 0; round != rounds(80); ++round) {
    const catalogue::reader& reader = readers[static_cast<std::size_t>(random.below(readers.size()))];
    const auto pair =
        catalogue::pair_of(reader, 16 << random.below(3), 16 * (1 + random.below(4)), 32 << random.below(3));
    if (!pair) continue;
    const auto found = pair->derived();
    INFO(reader.text << " in " << pair->shape << " with " << reader.bits << " bits gives " << outcome(found));
    CHECK((found == dl::packed(pair->shape)) == pair->is_free(dl::packed(pair->shape)));
    CHECK((found ? pair->is_free(*found) && dl::unswizzled(*found).is_injective()
                 : fails_with(found, dl::errc::no_match)));
    freed += found ? 1 : 0;
  }
  CHECK(freed >= rounds(30));
}

TEST_CASE("coalesced gives consecutive threads the widest vectors that cover a shape") {
  using dl::detail::input_number;
  brute::drawer random{7};
  for (int round = 0; round != rounds(200); ++round) {
    const std::int64_t rows = 4 * (1 + random.below(12));
    const std::int64_t columns = 4 * (1 + random.below(48));
    const std::int64_t threads = 16 * (1 + random.below(8));
    const std::int64_t bits = 8 << random.below(4);
    const dl::dyn_shape shape{dl::dyn_layout{"MK"}, {rows, columns}};
    INFO(shape << ", " << threads << " threads, " << bits << " bits");
    std::int64_t vector = 128 / bits;
    while (vector != 0 && (columns % vector != 0 || rows * columns / vector % threads != 0)) vector /= 2;
    const auto made =
        ruled<dl::detail::coalesced_rule>(dl::detail::access::ref(shape), input_number{bits}, input_number{threads});
    REQUIRE(made.has_value() == (vector != 0));
    if (!made) continue;
    const brute::holdings d = brute::meaning(text_of(*made));
    const std::int64_t along = std::gcd(columns / vector, threads);
    REQUIRE((d.tile == brute::numbers{threads / along, along * vector} && d.values == brute::numbers{vector}));
    bool is_in_order = true;
    for (std::int64_t i = 0; i != threads * vector; ++i)
      is_in_order = is_in_order && d.element(i / vector, i % vector) == brute::unravel(i, d.tile);
    CHECK(is_in_order);
  }
}

TEST_CASE("whatever shared_tile gives for random distributions is free, and some of it is padded") {
  brute::drawer random{33};
  int padded = 0;
  for (int round = 0; round != rounds(300); ++round) {
    const std::string texts[] = {random.draw(), random.draw()};
    const brute::numbers tiles[] = {brute::meaning(texts[0]).tile, brute::meaning(texts[1]).tile};
    const dl::dyn_shape shape{dl::dyn_layout{"MN"},
                              {std::lcm(tiles[0][0], tiles[1][0]), std::lcm(tiles[0][1], tiles[1][1])}};
    const catalogue::pair pair{shape, 32 << random.below(3), {table_of(texts[0]), table_of(texts[1])}};
    const auto found = pair.derived();
    INFO(texts[0] << " and " << texts[1] << " with " << pair.bits << " bits give " << outcome(found));
    if (!found || shape.size() > 1024) continue;
    CHECK(pair.is_free(*found));
    padded += found->strides()[0] > shape[1] ? 1 : 0;
  }
  CHECK(padded >= rounds(5));
}

TEST_CASE("shared_tile says the best that it found") {
  constexpr dl::distribution<"M=(lane=32), N=1 -> lane, N"> down;
  // Whole vectors of 4 floats leave a column 8 banks.
  constexpr dl::shape<"M=32, N=32"> square;
  CHECK(outcome(dl::try_shared_tile<float>(square, dl::coalesced<float, 32>(square), down)) ==
        "shared_tile: found no layout that is free of bank conflicts; the best, Sw<3,2,3> o 0 o (M=32, N=32):(32, 1), "
        "leaves 3 extra passes");
}

TEST_CASE("the proofs take run-time mappings of any size, and name a mistake") {
  using matrix = dl::mapping<"(M=?, K=?):(?, 1)">;
  CHECK(dl::sectors<half>(matrix{1 << 20, 1 << 20, 1 << 20}, loads) == 16);
  // Every other row starts half-way through a sector.
  CHECK(dl::sectors<half>(matrix{16, 64, 72}, loads) == 18);
  CHECK(dl::sectors<half>(matrix{0, 64, 64}, loads) == 0);
  CHECK(dl::shared_tile<half>(dl::parse("S=3, M=128, K=64"), loads, reads) == shared);
  CHECK(outcome(dl::try_sectors<half>(matrix{8, 64, 64}, loads)) ==
        "sectors: M=8 of (M=8, K=64) is not divisible by M=16 of (M=16, K=64)");
  CHECK(fails_with(dl::try_bank_conflicts<half>(dl::mapping<"(N=16, K=64):(64, 1)">{}, loads), dl::errc::unknown_name));
  CHECK(fails_with(dl::try_bank_conflicts<half>(shared, loads, {.count = 24}), dl::errc::invalid_argument));
  CHECK(fails_with(dl::try_shared_tile<half>(dl::parse("M=?, K=64"), loads), dl::errc::unknown_extent));
  CHECK(fails_with(dl::try_shared_tile<half>(dl::parse("M=1048576, K=64"), loads), dl::errc::limit_exceeded));
}

TEST_CASE("a report has each access's figures, and no markup but its own") {
  const std::string page = dl::report<half>(dl::packed(dl::shape<"M=16, K=64">{}), loads, reads);
  CHECK(page.find("-&gt; thread=(M vector), V</code><td>8<td>16<td>1<td>16<td>16\n") != std::string::npos);
  CHECK(page.find("<td>8<td>16<td class='slow'>8<td>16<td>16\n") != std::string::npos);
  // Thread 127 has the last 8 elements, and bank 31 the last 2.
  CHECK(page.find("colspan='8'>127\n</table>") != std::string::npos);
  CHECK(page.find("colspan='2'>31\n</table>") != std::string::npos);
  const std::string swizzled = dl::report<half>(shared);
  CHECK((swizzled.find("Sw&lt;3,3,3&gt;") != std::string::npos && swizzled.find("Sw<") == std::string::npos));
  CHECK((page.find("<script") == std::string::npos && page.find("http") == std::string::npos));
  CHECK(fails_with(dl::try_report<half>(dl::parse_mapping("(M=8, K=64):(64, 1)"), loads), dl::errc::not_divisible));
}
