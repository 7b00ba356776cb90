#include <array>
#include <random>
#include <set>
#include <support/testing.hpp>

namespace {
using Image = dl::shape<"N=?, H=4, W=5, C=3">;
constexpr Image image{2};

// NumPy: empty((2, 4, 5, 3), 'u1').strides is (60, 15, 3, 1).
constexpr auto dense = dl::packed(image);
static_assert(dense.strides() == std::array<std::int64_t, 4>{60, 15, 3, 1});
static_assert(decltype(dl::stride<"N">(dense))::value == 60 && decltype(dl::stride<-2>(dense))::value == 3);
static_assert(dense(1, 2, 3, 1) == 100 && dense.required_span_size() == 120 && dense.is_contiguous());
static_assert(dense(dl::at<"C">(1), dl::at<"N">(1), dl::at<"W">(3), dl::at<"H">(2)) == 100);
static_assert(dense.index_at(100)->values == std::array<std::int64_t, 4>{1, 2, 3, 1} && !dense.index_at(120) &&
              !dense.index_at(-1));
static_assert(sizeof(dense) == 8 && std::is_empty_v<decltype(dl::packed(dl::shape<"2, 3">{}))>);
static_assert(is_a<std::int64_t>(dl::stride<"H">(dl::packed(dl::shape<"H=2, W=?">{7}))));

// A row of 15 elements rounds up to 64; the last row needs no padding: 256 + 3 * 64 + 15.
constexpr auto rows = dl::pitched<"H", 64>(image);
static_assert(rows.strides() == std::array<std::int64_t, 4>{256, 64, 3, 1} && rows.required_span_size() == 463);
static_assert(decltype(dl::stride<"H">(rows))::value == 64 && !rows.is_contiguous() && !rows.index_at(15));
static_assert(dl::pitched<"H", 5>(image).is_contiguous() && dl::stride<"N">(dl::pitched<"H">(image, 20)) == 80);

// oneDNN's nChw8c: offset = n * Cp*H*W + (c / 8) * H*W*8 + h * W*8 + w * 8 + c % 8, with C=17 padded to Cp=24.
constexpr auto blocks = dl::blocked<"C", 8>(dl::shape<"N=2, C=17, H=5, W=4">{});
static_assert(blocks.strides() == std::array<std::int64_t, 4>{480, 160, 32, 8} && blocks.required_span_size() == 960);
static_assert(blocks(1, 9, 2, 3) == 480 + 160 + 64 + 24 + 1 && !blocks.is_contiguous());
static_assert((*blocks.index_at(729))["C"] == 9 && !blocks.index_at(321));
static_assert(dl::blocked<"C", 4>(dl::shape<"N=2, C=8">{}).is_contiguous() &&
              !dl::blocked<"C", 4>(dl::shape<"N=2, C=7">{}).is_contiguous());

constexpr dl::shape<"H=2, W=3"> small{};
constexpr auto flipped = dl::strided(small, dl::at<"W">(fixed<1>), dl::at<"H">(-3));
static_assert(flipped(1, 2) == -1 && flipped.min_offset() == -3 && flipped.required_span_size() == 6);
static_assert(decltype(dl::stride<"W">(flipped))::value == 1 && sizeof(flipped) == 8);

// Faults that mdspan, TVM and TensorFlow shipped.
static_assert(dl::strided(small, {1, 3}).required_span_size() == 8);
static_assert(dl::strided(dl::shape<"">{}).required_span_size() == 1 && dl::packed(dl::shape<"">{})() == 0);
static_assert(dl::strided(dl::shape<"2, 0">{}, {5, 1}).required_span_size() == 0);
static_assert(dl::strided(dl::shape<"1, 1024">{}, {1, 1}).is_contiguous());
static_assert(dl::strided(dl::shape<"1, 8, 0, 128">{}, {7, INT64_MAX, -5, 3}).is_contiguous());
}  // namespace

TEST_CASE("a mapping's offsets must fit its index type") {
  const dl::shape<"H=?, W=?", std::int32_t> plane{3, 2};
  CHECK(outcome(dl::try_strided(plane, {1073741822, 2})) == "(H=3, W=2):(1073741822, 2)");  // The span is 2147483647.
  CHECK(outcome(dl::try_strided(plane, {1073741823, 1})) ==
        "strided: the offsets of (H=3, W=2) with strides (1073741823, 1) do not fit the index type, which holds up to "
        "2147483647");
  CHECK(fails_with(dl::try_strided(plane, -1073741823, 1), dl::errc::overflow));
  CHECK(fails_with(dl::try_strided(small, {INT64_MAX, 1}), dl::errc::overflow));
  CHECK(fails_with(dl::try_strided(small, {INT64_MIN, 1}), dl::errc::overflow));
  CHECK(fails_with(dl::try_strided(small, {UINT64_MAX, 1}), dl::errc::overflow));
  CHECK(fails_with(dl::try_strided(dl::shape<"2", unsigned>{}, {-1}), dl::errc::overflow));
  CHECK(fails_with(dl::try_pitched<"H", 1 << 30>(plane), dl::errc::overflow));
  CHECK(fails_with(dl::try_blocked<"W", 1 << 30>(plane), dl::errc::overflow));
  CHECK(fails_with(dl::try_blocked<"W", 16>(dl::shape<"H=?, W=1">{INT64_MAX}), dl::errc::overflow));
  CHECK(RAISED(dl::strided(small, {1})) == "strided: (H=2, W=3) has 2 dimensions but got 1 stride");
  CHECK(RAISED(dl::pitched<"H">(small, 2)) ==
        "pitched: the pitch 2 is less than a row of (H=2, W=3), which has 3 elements");
  CHECK(outcome(dl::try_blocked<"W", 0>(small)) == "blocked: the block size is 0 but must be at least 1");
}

namespace {
/// Checks a mapping's summaries against its offsets, one by one.
void check_by_enumeration(const auto& mapping, bool pads_span) {
  std::set<std::int64_t> used;
  std::int64_t count = 0;
  bool in_order = true;
  dl::for_each_index(mapping.shape(), [&](auto index) {
    used.insert(mapping(index));
    in_order = mapping(index) == count++ && in_order;
  });
  REQUIRE(mapping.is_contiguous() == in_order);
  REQUIRE(mapping.is_injective() == (std::ssize(used) == count));
  REQUIRE(mapping.min_offset() == (used.empty() ? 0 : *used.begin()));
  const std::int64_t span = used.empty() ? 0 : *used.rbegin() - *used.begin() + 1;
  REQUIRE((pads_span ? mapping.required_span_size() >= span : mapping.required_span_size() == span));
  for (std::int64_t offset = mapping.min_offset() - 2; offset < mapping.min_offset() + span + 6; ++offset) {
    const auto index = mapping.index_at(offset);
    REQUIRE(index.has_value() == used.contains(offset));
    if (index) REQUIRE(mapping(*index) == offset);
  }
}
}  // namespace

TEST_CASE("span, contiguity and the inverse agree with enumeration") {
  std::mt19937 random{4};
  const auto between = [&](int low, int high) {
    return low + static_cast<int>(random() % static_cast<unsigned>(high - low + 1));
  };
  for (int round = 0; round < 600; ++round) {
    const dl::shape<"A, B, C"> extents{between(0, 4), between(1, 6), between(1, 4)};
    check_by_enumeration(dl::strided(extents, {between(-9, 9), between(-4, 4), between(-2, 2)}), false);
    check_by_enumeration(dl::pitched<"B", 3>(extents), false);
    check_by_enumeration(dl::blocked<"B", 2>(extents), true);
    check_by_enumeration(dl::blocked<"C", 4>(extents), true);
  }
}
