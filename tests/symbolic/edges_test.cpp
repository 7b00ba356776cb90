// Symbolic shapes where remainders meet quotients, bounds are relied on, and slices pile up.
#include <dimlit/symbolic.hpp>
#include <support/testing.hpp>
#include <vector>

namespace {
dl::dyn_symbolic read(const std::string& text) { return dl::parse_symbolic(text); }
std::string text_of(const auto& value) { return dl::to_string(value).c_str(); }
bool are_equal(const std::string& a, const std::string& b) { return dl::try_refine(read(a), read(b)).has_value(); }
}  // namespace

TEST_CASE("compatible asks whether any values fit") {
  CHECK(!dl::compatible(read("[s, s]"), dl::dyn_shape{2, 3}));
  CHECK(!dl::compatible(read("[s]"), read("[s + 1]")));
  CHECK(!dl::compatible(dl::shape<"2, 600">{}, read("[b, s] where s <= 512")));
  CHECK(!dl::compatible(read("[a*b, a, b]"), dl::dyn_shape{7, 2, 3}));
  CHECK(!dl::compatible(read("[2*s]"), dl::dyn_shape{3}));
  CHECK(!dl::compatible(read("[s] where s % 4 == 0"), dl::dyn_shape{6}));
  CHECK((dl::compatible(read("[s, s]"), dl::parse("3, ?")) && dl::compatible(read("[s, 4]"), read("[t + 1, t]"))));
}

TEST_CASE("a bound that has simplified an expression stays with it") {
  const dl::expr first{"Min(1, u0)"};
  CHECK((first == 1 && dl::bind(first, "u0=3") == 1 && dl::bind(first) == 1));
  CHECK(fails_with(dl::try_bind(first, "u0=0"), dl::errc::invalid_argument));
  CHECK(!dl::try_bind(first * 2 + dl::expr{"n"}, "u0=0, n=1"));
  CHECK(text_of(read("[Min(1, u0), 4]")) == "(1, 4) where u0 > 0");
  CHECK(read("[Min(1, u0), 4]") == read("(1, 4) where u0 > 0"));
  CHECK(text_of(read("[Min(1, u0), u0]")) == "(1, u0)");

  const dl::dyn_symbolic x = read("[past, 4] where past >= 0");
  const dl::dyn_symbolic padded = dl::pad(x, 0, 0, (dl::max)(dl::expr{"past"}, 1) - dl::expr{"past"});
  CHECK(text_of(padded) == "(past, 4) where past > 0");
  CHECK((!dl::follows_from(padded, x) && !dl::try_bind(padded, "past=0")));
  CHECK(dl::bind(dl::pad(x, 0, 0, (dl::max)(x[0], 1) - x[0]), "past=0") == dl::dyn_shape{1, 4});

  // Cancelling relies on nothing.
  const dl::dyn_symbolic tokens = read("[b, s, 768]");
  CHECK(dl::dyn_symbolic{tokens.size() / (tokens[0] * tokens[1]), tokens[0] - tokens[0]} == dl::dyn_shape{768, 0});
}

TEST_CASE("remainders and quotients meet") {
  CHECK(are_equal("w - w%16", "16*(w//16)"));
  CHECK(are_equal("2*((a + 1)//2)", "a + a%2"));
  CHECK(are_equal("x%2 + 2*(x//2 % 2)", "x%4"));
  CHECK(are_equal("h + (7 - h%7)%7", "7*((h + 6)//7)"));
  CHECK(are_equal("a - a%b", "b*(a//b)"));
  CHECK((!are_equal("w - w%16", "8*(w//8)") && !are_equal("2*((a + 1)//2)", "a + 1")));
  CHECK(text_of(read("w - w%16")) == "(w - w % 16)");
}

TEST_CASE("padding to a multiple is known to give one") {
  for (const int window : {7, 14, 32, 128}) {
    CAPTURE(window);
    const auto padded = [&](const char* name) { return dl::expr{name} + (window - dl::expr{name} % window) % window; };
    const dl::dyn_symbolic x{padded("h")};
    const auto is_proved = [&](const dl::result<dl::dyn_symbolic>& made) { return made && made->conditions().empty(); };
    CHECK(is_proved(dl::try_reshape(x, {x[0] / window, window})));
    CHECK(is_proved(dl::try_broadcast(dl::flatten(dl::reshape(x, {-1, window})), x)));
    const dl::dyn_symbolic image{"NCHW", {1, 3, padded("h"), padded("w")}};
    CHECK(is_proved(dl::try_pool(image, dl::window{.size = window, .stride = window})));
    CHECK(is_proved(dl::try_reshape(image, {3, image[2] / window, window, image[3] / window, window})));
  }
  constexpr dl::symbolic<"P=h + (7 - h%7)%7"> typed{dl::at<"h">(9)};
  static_assert(dl::broadcast(dl::flatten(dl::reshape<"?, 7">(typed)), typed)[0] == 14);
}

TEST_CASE("a reshape by a quotient asks that it be exact") {
  const dl::dyn_symbolic x = read("[n, k]");
  CHECK(text_of(dl::reshape(x, {x[0], x[1] / 32, 32})) == "(n, k//32, 32) where k % 32 == 0");
  CHECK(dl::reshape(x, {x[0] / 2, 2, x[1] / 4, 4}).conditions().size() == 2);
  CHECK(text_of(dl::reshape(read("[k//8, 8]"), read("[k]"))) == "(k) where k % 8 == 0");
  CHECK(!dl::try_reshape(x, {x[0], x[1] / 32, 16}));
  // With no rows, any k would do.
  CHECK(!dl::try_reshape(read("[n, k] where n >= 0"), read("[n, k//32, 32] where n >= 0")));
}

TEST_CASE("slices of slices stay small") {
  dl::dyn_symbolic trimmed = read("[h]");
  dl::dyn_symbolic halved = trimmed;
  for (int i = 0; i != 4; ++i) trimmed = dl::slice(trimmed, 0, 1, -1);
  CHECK(text_of(trimmed) == "(max(h, 8) - 8)");
  for (int i = 0; i != 12; ++i) halved = dl::slice(halved, 0, 1, -1, 2);
  CHECK(text_of(halved).size() < 50);
  for (const std::int64_t h : {1, 2, 4095, 4096, 4097, 8191, 8192, 8193, 12'289, 100'000}) {
    dl::dyn_shape plain{h};
    for (int i = 0; i != 12; ++i) plain = dl::slice(plain, 0, 1, -1, 2);
    CHECK(dl::bind(halved, dl::at<"h">(h)) == plain);
  }
}

TEST_CASE("a symbol that can have one value needs none") {
  const dl::dyn_symbolic p = read("[b, s] where b <= 1");
  CHECK(dl::bind(p, dl::solve(p, dl::dyn_shape{1, 9})) == dl::dyn_shape{1, 9});
  CHECK((dl::solve(p, dl::dyn_shape{1, 9})["b"] == 1 && dl::bind(p, "s=9")[0] == 1 && !dl::try_bind(p, "b=2, s=9")));
}

TEST_CASE("conditions chain") {
  const dl::dyn_symbolic chain = read("[a] where a >= b, b >= c, c >= d, d >= e, e >= f, f >= g");
  CHECK((dl::follows_from(read("[a] where a >= g"), chain) && !dl::follows_from(read("[a] where g >= a"), chain)));
  CHECK(dl::follows_from(read("[a] where a >= i*p"), read("[a] where a//p >= i")));
  CHECK(dl::follows_from(read("[a] where a < i*p"), read("[a] where a//p < i")));
  CHECK(!dl::follows_from(read("[a] where a > i*p"), read("[a] where a//p >= i")));
}

TEST_CASE("a remainder by a symbolic divisor reads back") {
  for (const char* const text :
       {"[(a - max(c, b)) % (b // a)]", "[(a - b) % (b % 7)]", "[(6 - b)//min(a//8, a % 6)]"}) {
    CHECK(read(text_of(read(text))) == read(text));
  }
}

TEST_CASE("a value that fits is found") {
  CHECK(dl::bind(dl::slice(read("[h]"), 0, 0, INT64_MAX, 2), dl::at<"h">(INT64_MAX))[0] == std::int64_t{1} << 62);
  CHECK(dl::bind(dl::expr{"ceildiv(n, 1024)"}, dl::at<"n">(INT64_MAX)) == std::int64_t{1} << 53);
  CHECK(dl::bind(dl::expr{"(n + 2)//8"}, dl::at<"n">(INT64_MAX)) == std::int64_t{1} << 60);
  CHECK(dl::symbolic<"(h + 1)//2">{dl::at<"h">(INT64_MAX)}[0] == std::int64_t{1} << 62);
  CHECK(dl::bind(dl::expr{"a**500"}, "a=1") == 1);
  CHECK(fails_with(dl::try_parse_expr("a**600"), dl::errc::limit_exceeded));
  CHECK(dl::bind(read("[n, k/256*144]"), "n=1, k=16") == dl::dyn_shape{1, 9});
}

TEST_CASE("calls that need numbers say how to get them") {
  CHECK(outcome(dl::try_size_bytes(read("[n]"), 4)) ==
        "size_bytes: the shape has symbols; bind them first, or multiply its size()");
  const dl::dyn_symbolic x = read("[A=a, B=b]");
  CHECK(x.extents()[0] == dl::dynamic);
  CHECK(dl::with_extents(x, {"A", "B"}, std::vector<dl::expr>{x[1], 3}) == read("[A=b, B=3]"));
}

TEST_CASE("text reads as PyTorch, JAX and people write it") {
  CHECK(read("f32[s77, ((s27 + 1)//2)][s27, 2]cpu") == read("[s77, (s27 + 1)//2]"));
  CHECK(dl::bind(dl::expr{"TruncToInt(1.5*ToFloat(s53))"}, "s53=7") == 10);
  CHECK(dl::bind(dl::expr{"TruncToInt(FloatTrueDiv(s0 - 10, 4))"}, "s0=3") == -1);
  CHECK(dl::expr{"PowByNatural(s0, 2)"} == dl::expr{"s0*s0"});
  CHECK(dl::expr{"ModularIndexing(s0, 2, 4)"} == dl::expr{"s0//2 % 4"});
  CHECK((!dl::try_parse_expr("ModularIndexing(s0, 2)") && !dl::try_parse_expr("ModularIndexing(s0, 2, 4, 8)")));
  CHECK(read("[b, s] where 2 <= s <= int_oo") == read("[b, s] where s >= 2"));
  CHECK(read("[b, s] where -int_oo <= b <= 4 and s < oo, b >= 2") == read("[b, s] where 2 <= b <= 4"));
  CHECK(!dl::try_bind(read("[oo, s] where s <= oo"), "oo=2, s=3"));
  CHECK((dl::expr{"+ a - b"} == dl::expr{"a - b"} && !dl::try_parse_expr("a + + b")));
  CHECK((read("N=2 C=3") == dl::parse("N=2 C=3") && read("B=b + 1 S=s") == read("B=b + 1, S=s") &&
         !dl::try_parse_symbolic("a b")));
  CHECK(read("[h] where h + 2 >= 1") == read("[h]"));
  const dl::dyn_symbolic multiple = read("[a, b] where b % (-a) == 0");
  for (int b = 1; b != 10; ++b) CHECK(dl::try_bind(multiple, "a=3", dl::at<"b">(b)).has_value() == (b % 3 == 0));
}
