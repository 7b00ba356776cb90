// Which results are typed, and what stays static. The reference cases check the values.
#include <support/testing.hpp>
#include <vector>

namespace {
constexpr dl::shape<"N=?, H=224, W=224, C=3"> img{8};
constexpr dl::shape<"M=8, K=64"> input{};

template <dl::fixed_string Text, class S>
constexpr bool typed_as(const S& /*shape*/) {
  return std::is_same_v<S, dl::shape<Text>>;
}

static_assert(typed_as<"M=8, N=10">(dl::matmul(input, dl::shape<"K=?, N=10">{64})) &&
              !dl::try_matmul(input, dl::shape<"K=32, N=10">{}));
static_assert(typed_as<"N=?, H=224, W=224, C=3">(dl::broadcast(img, dl::shape<"?, 1, C=?">{1, 3})));
static_assert(typed_as<"N=2, H=224, W=224, C=3">(dl::broadcast_by_name(dl::shape<"N=2">{}, decltype(img){2})));
static_assert(typed_as<"N=?, F=150528">(dl::reshape<"N, F=?">(img)) &&
              typed_as<"N=?, 150528">(dl::flatten<1, -1>(img)));
static_assert(dl::reshape<"N, F=?">(decltype(img){0}).size() == 0, "an empty batch keeps its features");
static_assert(typed_as<"N=?, H=224, W=224, C=6">(dl::concat<"C">(img, img)) &&
              typed_as<"T=2, M=8, K=64">(dl::stack<0, "T">(input, input)));
static_assert(typed_as<"M=8, K=16">(dl::split<"K", 4>(input)) && typed_as<"M=8, K=?">(dl::split<"K">(input, 4)));
static_assert(typed_as<"N=?, H=1, W=1, C=3">(dl::reduce<"H, W", dl::keep>(img)) &&
              typed_as<"K=64">(dl::reduce<0>(input)));
static_assert(typed_as<"M=?, K=64">(dl::slice<"M">(input, 2, 5)) &&
              typed_as<"M=3, K=64">(dl::slice<"M">(input, fixed<2>, fixed<5>)));
static_assert(typed_as<"M=11, K=64">(dl::pad<"M", 1, 2>(input)) && dl::pad<"M">(input, 1, 2)["M"] == 11 &&
              dl::repeat<1>(input, 2)["K"] == 128);
static_assert(typed_as<"N=?, 196, 768">(dl::rearrange<"N (H p) (W q) C -> N (H W) (p q C)", "p=16, q=16">(img)));
static_assert(typed_as<"M=8, K=64, N=10">(dl::match<"M K, K N, N">(input, dl::shape<"?, ?">{64, 10},
                                                                   dl::shape<"10">{})));

// A window that is a function argument leaves open what depends on it.
constexpr dl::window halve{.size = 2, .stride = 2};
static_assert(typed_as<"N=?, H=112, W=112, C=3">(dl::pool<halve>(img)) &&
              typed_as<"N=?, H=?, W=?, C=3">(dl::pool(img, halve)));
static_assert(dl::pool(img, halve) == dl::pool<halve>(img));
static_assert(typed_as<"N=?, H=?, W=?, C=5">(dl::conv(img, dl::shape<"5, 3, 2, 2">{}, halve)));
static_assert(typed_as<"N=?, H=?, W=?, C=?">(dl::conv_transpose(img, dl::shape<"3, 5, 2, 2">{}, halve)));
static_assert(typed_as<"N=?, H=223, W=223, C=5">(dl::conv(img, dl::shape<"5, 3, 2, 2">{})));

// Text, axes or lists at run time, or a run-time operand, give a run-time shape.
static_assert(is_a<dl::dyn_shape>(dl::transpose(input, {1, 0})) && is_a<dl::dyn_shape>(dl::concat(1, input, input)));
static_assert(is_a<dl::dyn_shape>(dl::matmul(input, dl::dyn_shape{64})) &&
              is_a<dl::dyn_shape>(dl::einsum<"ij->j">(dl::dyn_shape{input})));

// The widest index type wins.
static_assert(is_a<dl::shape<"2", int>>(dl::broadcast(dl::shape<"2", short>{}, dl::shape<"1", int>{})));
static_assert(is_a<dl::shape<"2">>(dl::broadcast(dl::shape<"2">{}, dl::shape<"1", int>{})));

/// (N, C, H, W) gives (N, C * r * r, H / r, W / r).
struct space_to_depth {
  static constexpr const char* name = "space_to_depth";

  static constexpr void apply(dl::rule_builder& rule, dl::rule_operand x, dl::rule_extent r) {
    rule.expect_rank(x, 4);
    rule.append(rule.at(x, 0));
    rule.append("C", rule.multiply(rule.at(x, 1), rule.multiply(r, r)));
    rule.append("H", rule.divide(rule.at(x, 2), r));
    rule.append("W", rule.divide(rule.at(x, 3), r));
  }
};

/// Uses what `space_to_depth` does not.
struct every_operation {
  static constexpr const char* name = "every";

  static constexpr void apply(dl::rule_builder& rule, dl::rule_operand x) {
    if (!x.contains("A")) return rule.fail(dl::errc::missing_name, "A is needed");
    const dl::rule_extent a = rule.at_least(rule.at(x, "A"), 2);
    rule.append(rule.broadcast(a, rule.at(x, -1)));
    rule.append(rule.subtract(rule.add(a, 1), 5));
    rule.append(rule.divide(a, 2, dl::rounding::floor));
    rule.append(rule.divide(a, 2, dl::rounding::ceil));
  }
};

static_assert(typed_as<"N=?, C=12, H=2, W=?">(dl::apply_rule<space_to_depth>(dl::shape<"N, 3, 4, ?">{1, 6}, fixed<2>)));
static_assert(dl::apply_rule<every_operation>(dl::shape<"A, ?">{7, 1}) == dl::shape<"A=7, 3, 3, 4">{});
}  // namespace

TEST_CASE("a check that waits for run time gives the same sentence") {
  CHECK(RAISED(dl::matmul(input, dl::shape<"K=?, N=10">{32})) ==
        "matmul: K=64 of (M=8, K=64) does not match K=32 of (K=32, N=10)");
  CHECK(RAISED(dl::matmul(input, dl::parse("K=32, N=10"))) ==
        "matmul: K=64 of (M=8, K=64) does not match K=32 of (K=32, N=10)");
  CHECK(RAISED(dl::pool(img, {.size = 225})) ==
        "pool: a window of size 225, stride 1, dilation 1 and padding 0+0 leaves no output along H=224 of (N=8, H=224, "
        "W=224, C=3)");
  CHECK(outcome(dl::try_concat(0, std::vector{input, input, input})) == "(M=24, K=64)");
}

TEST_CASE("a result must fit its index type") {
  const dl::shape<"?, 1", int> column{50'000};
  CHECK(outcome(dl::try_matmul(column, dl::transpose(column))) ==
        "matmul: the non-zero extents of (50000, 50000) multiply to more than 2147483647, the limit of the index type");
  CHECK(fails_with(dl::try_repeat<1, 50'000>(column), dl::errc::overflow));
  CHECK(fails_with(dl::try_einsum<"ab,cd->ac">(column, column), dl::errc::overflow));
}

TEST_CASE("a user's rule gets every form") {
  const dl::shape<"NCHW"> x{1, 3, 4, 6};
  CHECK(outcome(dl::try_apply_rule<space_to_depth>(x, 2)) == "(N=1, C=12, H=2, W=3)");
  CHECK(outcome(dl::try_apply_rule<space_to_depth>(dl::parse("?x3x?x6"), 2)) == "(?, C=12, H=?, W=3)");
  CHECK(RAISED(dl::apply_rule<space_to_depth>(x, 3)) ==
        "space_to_depth: H=4 of (N=1, C=3, H=4, W=6) is not divisible by 3");
  CHECK(RAISED(dl::apply_rule<space_to_depth>(x, 0)) == "space_to_depth: 0 must be at least 1");
  CHECK(RAISED(dl::apply_rule<space_to_depth>(dl::dyn_shape{2}, 1)) ==
        "space_to_depth: (2) has 1 dimension but must have 4");
  CHECK(RAISED(dl::apply_rule<every_operation>(dl::dyn_shape{2})) == "every: A is needed");
  CHECK(RAISED(dl::apply_rule<every_operation>(dl::shape<"A">{3})) == "every: negative extent -1");
}
