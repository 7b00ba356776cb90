#include <support/testing.hpp>

namespace {
using dl::errc;
using dl::shape;

std::string matched(const char* pattern, const dl::dyn_shape& a, const dl::dyn_shape& b) {
  return outcome(dl::try_match(pattern, a, b));
}

static_assert(is_a<shape<"T=2">>(dl::match<"T+1, T">(shape<"3">{}, shape<"2">{})));
static_assert(is_a<shape<"T=?, d=8">>(dl::match<"*batch 2*T+1 d//2, #d">(shape<"5, ?, 4">{7}, shape<"8">{})));
}  // namespace

// jaxtyping 0.3 accepts and refuses the same, once each label stands alone before it is used in arithmetic.
TEST_CASE("match takes arithmetic in any order of operands") {
  CHECK(matched("T+1, T", {3}, {2}) == "(T=2)");
  CHECK(matched("T, T+1", {2}, {4}) == "match: axis 0 (4) of (4) does not match T+1, which is 3");
  CHECK(matched("min(M,N) d//2, M N d", {3, 4}, {5, 3, 9}) == "(M=5, N=3, d=9)");
  CHECK(matched("(n - 3)//2 + 1 n%2, n", {0, 0}, {2}) == "(n=2)");
  CHECK(matched("a*b, 10-a**2 a", {12}, {1, 3}) == "(a=3, b=4)");
  CHECK(matched("9-2*T, ()", {3}, {1}) == "(T=3)");
  CHECK(matched("2*T, _", {3}, {1}) == "match: no value of T makes 2*T equal axis 0 (3) of (3)");
  CHECK(matched("T+2, _", {1}, {1}) == "match: no value of T makes T+2 equal axis 0 (1) of (1)");
  CHECK(matched("d//2, _", {3}, {1}) ==
        "match: cannot find the labels of d//2; one must stand alone somewhere, or be the only unknown and linear");
  CHECK(matched("T+1, T", dl::parse("3"), dl::parse("?")) == "(T=?)");
  CHECK(RAISED(dl::match<"T+1, T">(shape<"?">{4}, shape<"?">{2})) ==
        "match: axis 0 (4) of (4) does not match T+1, which is 3");
  CHECK(fails_with(dl::try_match("n n*n", dl::dyn_shape{INT64_MAX, 0}), errc::overflow));
  CHECK(fails_with(dl::try_match("n 4//n", dl::dyn_shape{0, 1}), errc::invalid_argument));
}

TEST_CASE("match holds runs of one name to each other") {
  CHECK(matched("*batch M N, *batch N C", {7, 2, 3}, {7, 3, 4}) == "(M=2, N=3, C=4)");
  CHECK(matched("*batch M N, *batch N C", {7, 2, 3}, {5, 3, 4}) ==
        "match: axis 0 (7) of (7, 2, 3) does not match axis 0 (5) of (5, 3, 4)");
  CHECK(matched("n *batch, *batch", {2, 3}, {3, 1}) == "match: *batch is 1 dimension of (2, 3) but 2 of (3, 1)");
  CHECK(matched("*a n, *b n", {7, 2}, {2}) == "(n=2)");
  CHECK(matched("*#b n, *b n", {1, 2}, {5, 3, 2}) == "(n=2)");
  CHECK(matched("*#b, #*b", {4, 1}, {3}) == "()");
  CHECK(fails_with(dl::try_match("*#b, *b", dl::dyn_shape{2}, dl::dyn_shape{3}), errc::extent_mismatch));
}

TEST_CASE("a label with # may be 1") {
  CHECK(matched("#n, n", {1}, {5}) == "(n=5)");
  CHECK(matched("#n, #n", {5}, {1}) == "(n=5)");
  CHECK(matched("#n, n+1", {1}, {5}) == "(n=4)");
  CHECK(matched("n, #n", {1}, {5}) == "match: axis 0 (5) of (5) does not broadcast to n=1");
}

TEST_CASE("match refuses what it cannot read") {
  for (const char* const pattern :
       {"n/2", "n+", "*", "#2", "#n+1", "n -1", "_+1", "*a *b", "a.b+1", "sqrt(n)", "n+1 -> n", "(n+1"}) {
    CAPTURE(pattern);
    CHECK(fails_with(dl::try_match(pattern, dl::dyn_shape{2}), errc::syntax));
  }
}
