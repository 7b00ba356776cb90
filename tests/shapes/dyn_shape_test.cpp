#include <array>
#include <span>
#include <string>
#include <support/testing.hpp>
#include <vector>

namespace {
constexpr dl::dyn_shape image{"NHWC", {8, 224, 224, 3}};
static_assert(image.rank() == 4 && image["C"] == 3 && image[1] == 224 && image[-1] == 3 && image.size() == 1'204'224);
static_assert(image.contains("N") && image.index_of("W") == 2 && !image.index_of("D") && image.name(1) == "H");
static_assert(image.find("H") == 224 && !image.find("") && !image.find("_") && image.at("N") == 8 &&
              dl::get<"C">(image) == 3);
static_assert(image.layout() == dl::dyn_layout{"N, H, W, C"} && image.layout() == dl::layouts::NHWC &&
              image.extents()[3] == 3);

static_assert(dl::dyn_shape{}.rank() == 0 && dl::dyn_shape{}.size() == 1 && dl::dyn_shape{7}.rank() == 1);
static_assert(dl::dyn_shape{2, 3U, std::size_t{4}}.size() == 24 && dl::dyn_shape{2, 3}.name(0).empty());
static_assert(dl::dyn_shape{dl::dynamic, 0}.size() == dl::dynamic && dl::dyn_shape{dl::dynamic, 0}.rank_dynamic() == 1);
static_assert(dl::dyn_shape{std::array<std::uint8_t, 2>{2, 200}}[1] == 200 &&
              dl::dyn_shape{dl::layouts::NC, {2, 3}}["C"] == 3);
static_assert(!std::is_constructible_v<dl::dyn_shape, const char (&)[4]> &&
              !std::is_constructible_v<dl::dyn_shape, std::string>);
static_assert(dl::dynamic == INT64_MIN);

constexpr dl::dyn_layout order{"batch seq _"};
static_assert(order.rank() == 3 && order["seq"] == 1 && order[0] == "batch" && order[2].empty() &&
              !order.contains("s"));

static_assert(image != dl::dyn_shape{8, 224, 224, 3} && dl::parse("?") == dl::parse("-1") &&
              dl::parse("?") != dl::parse("1"));
static_assert(dl::compatible(image, dl::parse("?, H=224, 224, C")) && !dl::compatible(image, dl::parse("NCHW")));
static_assert(!dl::compatible(image, dl::parse("8x224x224")) && !dl::compatible(image, dl::parse("8x224x224x4")));
static_assert(dl::refine(dl::parse("N, 3, ?"), dl::parse("2, C, ?")) == dl::parse("N=2, C=3, ?"));

// The manual states these.
static_assert(sizeof(dl::dyn_shape) == 648 && sizeof(dl::result<dl::dyn_shape>) <= 656 && sizeof(dl::error) == 384);
static_assert(sizeof(dl::basic_dyn_shape<4>) <= 168 && sizeof(dl::dyn_layout) == 515);

std::string make(const auto&... arguments) { return outcome(dl::try_make<dl::dyn_shape>(arguments...)); }
using extents = std::vector<std::int64_t>;
}  // namespace

TEST_CASE("a run-time shape that exists is valid") {
  CHECK(RAISED(dl::dyn_shape{2, -1}) == "negative extent -1 at axis 1 of (2, -1)");
  CHECK(make("HW", extents{INT64_MIN + 1, 2}) ==
        "negative extent -9223372036854775807 at axis 0 of (H=-9223372036854775807, W=2)");
  CHECK(RAISED(dl::dyn_shape{"NHWC", {480, 640, 3}}) == "layout NHWC has 4 dimensions but (480, 640, 3) has 3 extents");
  CHECK(make("HWH", extents{1, 2, 3}) == "repeated name 'H' at column 3 of \"HWH\"");
  CHECK(make("H=2", extents{1}) ==
        "expected ',' or the end but found '=' at column 2 of \"H=2\"; this list is names only");
  CHECK(make(2, 2, 1, 2305843009213693952) ==
        "the non-zero extents of (2, 2, 1, 2305843009213693952) multiply to more than 9223372036854775807, the limit "
        "of the index type");
  CHECK(fails_with(dl::try_make<dl::dyn_shape>({0, INT64_MAX, 2}), dl::errc::overflow));
  CHECK(fails_with(dl::try_make<dl::dyn_shape>(std::vector{std::uint64_t{1} << 63}), dl::errc::overflow));
  CHECK(make(INT64_MAX, 1, 0) == "(9223372036854775807, 1, 0)");
  CHECK(make(std::span<const std::int32_t>{}) == "()");
}

TEST_CASE("the limit on dimensions") {
  for (const std::size_t rank : {15U, 16U}) CHECK(dl::dyn_shape{extents(rank, 1)}.rank() == rank);
  CHECK(make(extents(17, 1)) == "17 dimensions are too many; the limit is 16");
  CHECK(make(extents(256, 1)) == "256 dimensions are too many; the limit is 16");
  CHECK(fails_with(dl::try_make<dl::dyn_layout>("ABCDEFGHIJKLMNOPQ"), dl::errc::limit_exceeded));
  const dl::dyn_shape full{extents(16, 1)};
  CHECK(outcome(dl::try_append(full, 1)) == "append: the result has too many dimensions; the limit is 16");
  for (const std::size_t rank : {63U, 64U}) CHECK(dl::basic_dyn_shape<64>{extents(rank, 1)}.rank() == rank);
  CHECK(RAISED(dl::basic_dyn_shape<64>{extents(65, 1)}) == "65 dimensions are too many; the limit is 64");
  const auto larger = dl::append(dl::basic_dyn_shape<64>{full}, "last", 5);
  CHECK(dl::transpose(larger)["last"] == 5);
  CHECK(dl::broadcast(full, larger).rank() == 17);
  CHECK(RAISED(dl::dyn_shape{larger}) == "17 dimensions are too many; the limit is 16");
  CHECK(dl::cast<dl::basic_dyn_shape<2>>(dl::parse("rows=2, 3")) == dl::parse("rows=2, 3"));
}

TEST_CASE("copies are whole and independent") {
  const std::string longest(31, 'n');
  dl::dyn_shape from = dl::parse("a=1, " + longest + "=2, 3, 4, five=5, 6");
  dl::dyn_shape to = image;
  to = from;
  from = image;
  CHECK(dl::to_string(to) == "(a=1, " + longest + "=2, 3, 4, five=5, 6)");
  CHECK((from == image && !from.contains("a") && to[longest] == 2 && !to.contains(longest + "n")));
}

TEST_CASE("a letter is found at every axis, and at none past the rank") {
  const auto check = []<std::size_t Capacity>(dl::basic_dyn_shape<Capacity> shape) {
    const std::string letters = "ABCDEFGHIJKLMNOPQRSTuvwxyz";
    for (std::size_t rank = 0; rank < Capacity && rank < letters.size(); ++rank) {
      CHECK(RAISED(shape[letters.substr(rank, 1)]).starts_with("no dimension"));
      shape = dl::basic_dyn_shape<Capacity>{dl::append(shape, letters.substr(rank, 1), rank % 3 + 1)};
      for (std::size_t axis = 0; axis <= rank; ++axis)
        CHECK(std::cmp_equal(shape[letters.substr(axis, 1)], axis % 3 + 1));
    }
  };
  check(dl::basic_dyn_shape<3>{});
  check(dl::basic_dyn_shape<8>{});
  check(dl::dyn_shape{});
  check(dl::basic_dyn_shape<64>{});
  CHECK(RAISED(dl::select(image, "N")["H"]) == "no dimension 'H' in (N=8)");
}

TEST_CASE("a lookup that fails suggests a name") {
  const dl::dyn_shape words = dl::parse("batch=2, height=3, channels=4");
  CHECK(RAISED(image["c"]) == "no dimension 'c' in (N=8, H=224, W=224, C=3); did you mean 'C'?");
  CHECK(RAISED(image["X"]) == "no dimension 'X' in (N=8, H=224, W=224, C=3)");
  for (const char* typo : {"heigth", "Height", "hight", "heightt", "H"})
    CHECK(RAISED(words[typo]).ends_with("did you mean 'height'?"));
  CHECK(RAISED(words["width"]).ends_with("channels=4)"));
  CHECK(RAISED(order["Seq"]) == "no dimension 'Seq' in batch, seq, _; did you mean 'seq'?");
  CHECK(RAISED(image[4]) == "no axis 4 in (N=8, H=224, W=224, C=3), which has 4 dimensions");
  CHECK(RAISED(image[SIZE_MAX]).starts_with("no axis " + std::to_string(SIZE_MAX)));
  CHECK(RAISED(image[static_cast<const char*>(nullptr)]).starts_with("no dimension ''"));
  CHECK(RAISED(dl::dyn_shape{2}[std::string_view{"\0", 1}]) == "no dimension '\\x00' in (2)");
}

TEST_CASE("size_bytes fits ptrdiff_t") {
  static_assert(dl::size_bytes(image, sizeof(float)) == 4'816'896 && dl::size_bytes(dl::shape<"0, 5">{}, 8) == 0);
  CHECK(fails_with(dl::try_size_bytes(dl::dyn_shape{2147483647, 2147483647}, 8), dl::errc::overflow));
  CHECK(dl::size_bytes(dl::dyn_shape{PTRDIFF_MAX}, 1) == PTRDIFF_MAX);
  CHECK(fails_with(dl::try_size_bytes(image, SIZE_MAX), dl::errc::overflow));
  CHECK(RAISED(dl::size_bytes(dl::parse("?x3"), 4)) == "size_bytes: (?, 3) has a ?");
  CHECK(RAISED(dl::size_bytes(image, -4)) == "size_bytes: the element size -4 is negative");
}
