// Unknown numbers, positions and many operands as arguments.
#include <algorithm>
#include <iterator>
#include <support/testing.hpp>
#include <vector>

namespace {
struct widen {
  static constexpr const char* name = "widen";
  static constexpr void apply(dl::rule_builder& rule, dl::rule_operand in, dl::rule_extent by) {
    rule.append(rule.add(rule.at(in, 0), by));
    rule.append("found", dl::dynamic);
  }
};

// NumPy: array_split(zeros((7, 2)), 3) has 3, 2 and 2 rows.
constexpr auto thirds = dl::array_split<"N", 3>(dl::shape<"N=7, C=2">{});
static_assert(thirds.size() == 3 && is_a<dl::shape<"N=?, C=2">>(thirds[0]) && thirds[1]["N"] == 2);
static_assert(is_a<dl::shape<"N=3, C=2">>(thirds[fixed<0>]) && std::forward_iterator<decltype(thirds.begin())>);

static_assert(is_a<dl::shape<"1, C=3, ?, 9">>(dl::with_extents<2, -1>(dl::shape<"1, C=3, 4, 5">{}, 8, fixed<9>)));
static_assert(is_a<dl::shape<"B=2, C=3">>(dl::match<"B () C, ( )">(dl::shape<"2, 1, 3">{}, dl::shape<"1">{})));

template <std::size_t... Each>
void check_many(std::index_sequence<Each...> /*operands*/) {
  const auto same = [](std::size_t /*place*/) { return dl::shape<"N, C=3">{2}; };
  CHECK(dl::concat<"N">(same(Each)...) == dl::shape<"N=600, C=3">{});
  CHECK(dl::stack(0, same(Each)...) == dl::shape<"300, N=2, C=3">{});
  CHECK(dl::broadcast(dl::dyn_shape{same(Each)}...) == same(0));
}
}  // namespace

TEST_CASE("dynamic as an argument gives an unknown extent") {
  const dl::dyn_shape x = dl::parse("?, 768");
  CHECK(outcome(dl::try_reshape(x, {dl::dynamic, 12, 64})) == "(?, 12, 64)");
  CHECK(outcome(dl::try_reshape(x, {dl::dynamic, dl::dynamic, -1, 64})) == "(?, ?, ?, 64)");
  CHECK(outcome(dl::try_reshape(dl::parse("2, 5"), {dl::dynamic, 4})) ==
        "reshape: (2, 5) has 10 elements, which (?, 4) cannot divide by 4");
  CHECK(outcome(dl::try_reshape(dl::parse("0, 5"), {dl::dynamic, 0})) == "(?, 0)");
  CHECK(outcome(dl::try_pad(x, 1, dl::dynamic, 0)) == "(?, ?)");
  CHECK(outcome(dl::try_pad(x, 1, -800, dl::dynamic)) == "(?, ?)");
  CHECK(outcome(dl::try_repeat(x, 1, dl::dynamic)) == "(?, ?)");
  CHECK(outcome(dl::try_repeat(dl::parse("0"), 0, dl::dynamic)) == "(0)");
  CHECK(outcome(dl::try_split(x, 1, dl::dynamic)) == "(?, ?)");
  CHECK(outcome(dl::try_apply_rule<widen>(dl::parse("4"), dl::dynamic)) == "(?, found=?)");
}

TEST_CASE("a typed result refuses dynamic, and no message spells it as a number") {
  const dl::shape<"N, H=4, W=4, C=3"> x{2};
  CHECK(fails_with(dl::try_pad<"H">(x, dl::dynamic, INT64_MAX), dl::errc::unknown_extent));
  CHECK(fails_with(dl::try_repeat<"H">(x, dl::dynamic), dl::errc::unknown_extent));
  CHECK(fails_with(dl::try_split<"H">(x, dl::dynamic), dl::errc::unknown_extent));
  for (const std::string& message :
       {outcome(dl::try_squeeze(x, dl::dynamic)), outcome(dl::try_pool(x, {.size = dl::dynamic})),
        outcome(dl::try_pitched<"H">(x, dl::dynamic)), outcome(dl::try_size_bytes(x, dl::dynamic)),
        outcome(dl::try_array_split(x, 1, dl::dynamic)), outcome(dl::try_reshape(x, {dl::dynamic, -2})),
        outcome(dl::try_transpose(x, {dl::dynamic, 0, 1, 2})), RAISED(x.at(dl::dynamic))}) {
    CAPTURE(message);
    CHECK((message.find('?') != std::string::npos && message.find("92233720368") == std::string::npos));
  }
}

TEST_CASE("with_extents reaches an axis by position") {
  const dl::dyn_shape x{1, 3, 4, 5};
  CHECK(outcome(dl::try_with_extents(x, -1, 2)) == "(1, 3, 4, 2)");
  CHECK(outcome(dl::try_with_extents(x, {0, 1}, {7, dl::dynamic})) == "(7, ?, 4, 5)");
  CHECK(outcome(dl::try_with_extents(x, std::vector{3, 2}, 8, 9)) == "(1, 3, 9, 8)");
  CHECK(outcome(dl::try_with_extents(x, {2, 3}, 8)) ==
        "with_extents: got 1 extent for the 2 dimensions listed of (1, 3, 4, 5)");
  CHECK(fails_with(dl::try_with_extents(x, {3, -1}, 8, 9), dl::errc::bad_axis));
  CHECK(fails_with(dl::try_with_extents<4>(x, 8), dl::errc::bad_axis));
}

TEST_CASE("array_split deals the elements out as evenly as it can") {
  for (std::int64_t extent = 0; extent != 12; ++extent) {
    for (std::size_t count = 1; count != 14; ++count) {
      std::vector<std::int64_t> dealt(count);
      for (std::size_t card = 0; std::cmp_less(card, extent); ++card) ++dealt[card % count];
      std::vector<std::int64_t> found;
      for (const auto& part : dl::array_split(dl::dyn_shape{"rows,", {extent}}, std::string{"rows"}, count)) {
        found.push_back(part["rows"]);
      }
      for (const auto part : dl::array_split<0>(dl::shape<"?">{extent}, count)) found.push_back(part[0]);
      REQUIRE((std::ranges::equal(std::span{found}.first(count), dealt) &&
               std::ranges::equal(std::span{found}.subspan(count), dealt)));
    }
  }
  CHECK(dl::array_split(dl::parse("?, 2"), 0, 3)[2] == dl::parse("?, 2"));
  CHECK(outcome(dl::try_array_split(dl::parse("7"), 0, 0)) ==
        "array_split: the number of parts is 0 but must be at least 1");
  CHECK(RAISED(thirds[3]) == "array_split: there is no part 3 among 3");
}

TEST_CASE("match reads () as an extent of 1, and _b as a label") {
  CHECK(fails_with(dl::try_match("B ()", dl::parse("2, 3")), dl::errc::extent_mismatch));
  CHECK(fails_with(dl::try_match("B (C)", dl::parse("2, 3")), dl::errc::syntax));
  CHECK(fails_with(dl::try_match("_b c, _b c", dl::parse("2, 3"), dl::parse("4, 3")), dl::errc::extent_mismatch));
}

TEST_CASE("valid padding rounds up as ONNX's inference does") {
  const dl::window halve{.size = 2, .stride = 2, .padding = dl::padding::valid, .rounding = dl::rounding::ceil};
  CHECK(dl::pool(dl::parse("1, 1, 5"), halve)[2] == 3);
}

TEST_CASE("a rule takes 300 operands") { check_many(std::make_index_sequence<300>{}); }

TEST_CASE("a typed sum is checked at run time") {
  const dl::shape<"N"> half{INT64_MAX / 2 + 1};
  CHECK(fails_with(dl::try_concat<"N">(half, half), dl::errc::overflow));
  CHECK(fails_with(dl::try_pad<"N">(half, INT64_MAX, INT64_MAX), dl::errc::overflow));
}
