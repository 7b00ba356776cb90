#include <array>
#include <span>
#include <string>
#include <support/testing.hpp>
#include <vector>

namespace {
namespace styles = dl::styles;

/// The design's table, for a run-time shape, a type and a raw range.
template <dl::style Style>
constexpr bool renders(std::string_view partly, std::string_view one, std::string_view none) {
  return dl::to_string<Style>(dl::parse("N=?, H=4, W=5")) == partly &&
         dl::text<dl::shape<"N=?, H=4, W=5">, Style> == partly && dl::to_string<Style>(dl::dyn_shape{7}) == one &&
         dl::to_string<Style>(dl::shape<"?">{7}) == one && dl::to_string<Style>(std::array{7}) == one &&
         dl::to_string<Style>(dl::dyn_shape{}) == none && dl::to_string<Style>(dl::shape<"">{}) == none &&
         dl::to_string<Style>(std::span<const int>{}) == none;
}

static_assert(renders<styles::named>("(N=?, H=4, W=5)", "(7)", "()"));
static_assert(renders<styles::executorch>("(ERR, 4, 5)", "(7)", "()"));
static_assert(renders<styles::tosa>("?, 4, 5", "7", ""));
static_assert(renders<styles::mlir>("?x4x5", "7", ""));
static_assert(renders<styles::numpy>("(None, 4, 5)", "(7,)", "()"));
static_assert(renders<styles::list>("[-1, 4, 5]", "[7]", "[]"));
static_assert(renders<dl::style{.open = "<", .separator = " | ", .close = ">", .unknown = "*", .names = true}>(
    "<N=* | H=4 | W=5>", "<7>", "<>"));

static_assert("conv_" + dl::text<dl::shape<"3, 3">, styles::mlir> == "conv_3x3" &&
              dl::text<dl::shape<"3, 3">>.capacity() == 6);
static_assert(dl::to_string(dl::layouts::NHWC) == "NHWC" && dl::text<dl::layout<"batch seq">> == "batch, seq");
static_assert(dl::to_string(dl::dyn_layout{"SEQ,"}) == "SEQ," && dl::text<dl::layout<"h w">> == "h, w" &&
              dl::text<dl::layout<"N _">> == "N, _");
static_assert(dl::message<styles::list>("got ", dl::dyn_shape{2}, " and ", std::array{-5, 6}, ", rank ", 2U) ==
              "got [2] and [-5, 6], rank 2");

// Raw ranges are not validated.
static_assert(dl::to_string<styles::executorch>({-1, INT64_MIN, 2147483648, 4}) == "(ERR, ERR, ERR, 4)");
static_assert(dl::to_string({dl::dynamic, INT64_MIN + 1, INT32_MIN}) == "(?, -9223372036854775807, -2147483648)");
static_assert(dl::to_string(std::array{std::uint64_t{1} << 63}) == "(9223372036854775808)");
static_assert(sizeof(dl::to_string<styles::executorch>(std::span<const std::int64_t>{})) <= 194);

std::string repeated(const std::string& item, int count) {
  std::string all = item;
  while (--count > 0) all += ", " + item;
  return all;
}
}  // namespace

TEST_CASE("to_string has room for the longest text of each type") {
  CHECK(dl::to_string<styles::executorch>(std::vector(16, INT32_MAX)) == "(" + repeated("2147483647", 16) + ")");
  CHECK(dl::to_string<styles::executorch>(std::vector(17, 1)) == "(ERR: tensor ndim exceeds limit)");
  CHECK(dl::to_string(std::vector(17, INT64_MIN + 1)) == "(" + repeated("-9223372036854775807", 16) + ", ...)");
  CHECK(dl::to_string<styles::tosa>(std::vector(99, UINT64_MAX)) == repeated("18446744073709551615", 16) + ", ...");
  CHECK(dl::to_string(std::vector<std::int8_t>(16, INT8_MIN)) == "(" + repeated("-128", 16) + ")");
  CHECK(dl::to_string(dl::shape<"N=?, 1">{INT64_MAX}) == "(N=9223372036854775807, 1)");
  CHECK(dl::to_string<styles::mlir>(dl::shape<"?, 1", std::int8_t>{127}) == "127x1");

  dl::basic_dyn_shape<64> longest;
  for (int axis = 10; axis < 74; ++axis)
    longest = dl::append(longest, std::string(29, 'n') + std::to_string(axis), axis < 72 ? 2 : dl::dynamic);
  CHECK(dl::parse<64>(dl::to_string(longest)) == longest);
  CHECK(dl::basic_dyn_layout<64>{dl::to_string(longest.layout())} == longest.layout());
}

TEST_CASE("write stays inside its buffer") {
  const std::string expected[] = {"", "", ".", "..", "...", "(...", "(1...", "(12...", "(12, 3)", "(12, 3)"};
  for (std::size_t size = 0; size < std::size(expected); ++size) {
    std::vector<char> buffer(size, '#');
    const auto [needed, truncated] = dl::write(buffer, dl::dyn_shape{12, 3});
    CHECK((needed == 7 && truncated == (size < 8)));
    if (size != 0) CHECK(buffer.data() == expected[size]);
  }
  char roomy[128];
  CHECK((dl::write<styles::tosa>(roomy, std::vector(20, 1)).needed == 58 && roomy == repeated("1", 20)));
}

TEST_CASE("message cuts only text whose type does not give its length") {
  CHECK(dl::message(std::string(256, 'a')) == std::string(256, 'a'));
  CHECK(dl::message(std::string(257, 'a')) == std::string(253, 'a') + "...");
  CHECK(dl::message("why: ", dl::try_parse("$").error()).view().starts_with("why: expected"));
}
