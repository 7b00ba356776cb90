#include <dimlit/shape_table.hpp>
#include <support/counted_memory.hpp>
#include <support/testing.hpp>
#include <unordered_set>
#include <vector>

namespace {
using dl::at;
using dl::errc;
using dl::expr;

dl::dyn_symbolic shape_of(std::string_view text) { return dl::parse_symbolic(text); }
dl::condition when(std::string_view text) { return dl::parse_condition(text); }
std::string text(const auto& value) { return dl::to_string(value).c_str(); }

constexpr dl::dyn_symbolic x = dl::parse_symbolic("[b, (s + 1)//2, 8] where b <= 4, s <= 100");
static_assert(dl::upper_bound(x.size()) == 1600 && dl::lower_bound(x.size()) == 8);
static_assert(dl::proves(x[1] <= 50) && !dl::proves(x[1] <= 49) && dl::holds(x[1] > 2 || x[0] < 2, "b=3, s=5"));
static_assert(dl::symbolic_packed(x).is_contiguous() && !dl::transpose(dl::symbolic_packed(x)).is_contiguous());
static_assert(!std::is_constructible_v<bool, dl::condition> && sizeof(dl::shape_id) == 4);
static_assert(sizeof(dl::dyn_symbolic) == 8720 && sizeof(expr) == 8200 && sizeof(dl::dyn_mapping) == 1576);

using Unequal = dl::symbolic<"a, b where a != b, a == 1 or b >= 3">;
static_assert(dl::try_make<Unequal>(at<"a">(2), at<"b">(3)) && !dl::try_make<Unequal>(at<"a">(3), at<"b">(3)));

namespace own {
bool operator<(const expr& a, const expr& b) { return text(a) < text(b); }
static_assert(std::is_same_v<decltype(x[0] < x[1]), bool>);
static_assert(std::is_same_v<decltype(1 < x[1]), bool>);
}  // namespace own
}  // namespace

TEST_CASE("a program's own comparison of expressions is preferred") {
  using own::operator<;
  CHECK((expr{"a"} < expr{"b"}));
}

TEST_CASE("conditions read as Python, C++ and SymPy write them") {
  const dl::condition wanted = when("a >= 2 and b <= 2 or a % 2 != 0");
  for (const char* const same :
       {"(a > 1) & (b < 3) | ~Eq(Mod(a, 2), 0)", "a > 1 && !(b > 2) || not a % 2 == 0",
        "Or(And(Gt(a, 1), Le(b, 2)), Not(Eq(a % 2, 0)))",
        "\xEF\xBB\xBF a % 2 \xE2\x89\xA0 0\xC2\xA0or\r\n((b \xE2\x89\xA4 2)) and (a + 1)*2 > 4 and True,\n"}) {
    CHECK(when(same) == wanted);
  }
  CHECK(when("1 <= s <= int_oo, h/2 >= 3.25") == when("s > 0 and h >= 7"));
  CHECK(when("h % 4 == 0") == shape_of("h where h % 4 == 0").conditions()[0]);
  CHECK(text(!when("a <= 1 or b != 3")) == "a >= 2 and b == 3");
  CHECK(text(when("(a == 1 or b == 1) and 2*s < 0")) == "s <= -1 and (a == 1 or b == 1)");
  CHECK(outcome(dl::try_parse_condition("a")) ==
        "expected >=, <=, >, <, == or != but found the end at column 2 of \"a\"");
  for (const char* const wrong :
       {"", "a <", "a < 1 or", "(a < 1", "a < 1)", "Eq(a)", "Eq(a, 1, 2)", "a < 1 b < 2", "not"}) {
    CAPTURE(wrong);
    CHECK(fails_with(dl::try_parse_condition(wrong), errc::syntax));
  }
}

TEST_CASE("a condition past a limit is refused") {
  std::string many = "a == 0";
  for (int i = 1; i != 33; ++i) many += " or a == " + std::to_string(i);
  CHECK(
      outcome(dl::try_parse_condition(many)).ends_with("one 'and' or 'or' joins too many conditions; the limit is 32"));
  CHECK(
      fails_with(dl::try_parse_condition(std::string(65, '(') + "a < 1" + std::string(65, ')')), errc::limit_exceeded));
  CHECK(fails_with(dl::try_parse_condition("a < 1" + std::string(4096, ' ')), errc::limit_exceeded));
  CHECK(when(std::string(2000, '~') + "(a < 1)") == when("a < 1"));
}

TEST_CASE("where takes != and or, and its other texts keep their form") {
  CHECK(text(shape_of("b, c where b == c")) == "(b, c) where b >= c, c >= b");
  CHECK(shape_of("b, c where b == c").conditions().size() == 2);
  CHECK(text(shape_of("or, not, True where or >= 2 and not <= 4, True <= 3")) ==
        "(or, not, True) where True <= 3, not <= 4, or >= 2");
  CHECK(text(shape_of("u where u != 1")) == "(u) where u >= 2");
  CHECK(text(shape_of("u where u == 0 or u >= 4")) == "(u) where u >= 0, u >= 4 or u == 0");
  CHECK(text(shape_of("b, c where b == 1 or b == c, b >= 2")) == "(b, c) where b >= 2, b == c");
  CHECK(outcome(dl::try_bind(shape_of("b, c where b != c"), "b=2, c=2")) ==
        "bind: (b, c) needs b != c, but b is 2 and c is 2");
  CHECK(outcome(dl::try_parse_symbolic("b where b <= 2, b == 3 or b == 4")) ==
        "no sizes meet the condition 'b == 3 or b == 4' at column 17 of \"b where b <= 2, b == 3 or b == 4\"");
  CHECK(outcome(dl::try_make<Unequal>(at<"a">(2), at<"b">(1))) ==
        "symbolic: (a, b) needs a == 1 or b >= 3, but a is 2 and b is 1");
}

TEST_CASE("a condition uses what its expressions know, and says yes to no other values") {
  CHECK(dl::proves(x[0] < 3 || x[0] >= 3));
  CHECK(dl::follows_from(when("Eq(b*s, c*s)"), shape_of("b, c, s where b == c")));
  CHECK(dl::follows_from(when("s <= 2"), when("s == 1 or s == 2")));
  CHECK(!dl::holds(x[1] <= 50, "s=200"));
  CHECK(outcome(dl::try_holds(x[1] >= 50, "s=200")) == "holds: this needs s <= 100, but s is 200");
  CHECK(outcome(dl::try_holds(x[0] <= 2, "s=1")) == "holds: b <= 2 needs a value for b");
  CHECK(fails_with(dl::try_holds(when("s <= 2"), at<"s">(-1)), errc::invalid_argument));
  CHECK(text(dl::with_conditions(x, x[0] <= 2, when("s % 2 == 0"))) ==
        "(b, s//2, 8) where b <= 2, s <= 100, s % 2 == 0");
  CHECK(outcome(dl::try_with_conditions(x, x[0] > 4)) == "with_conditions: no sizes meet all the conditions");
  CHECK(text(x[1].conditions()) == "s <= 100");
}

TEST_CASE("bounds are tight through padding, multiples and shared limits") {
  CHECK(dl::upper_bound(expr{"(h + (12 - h%12)%12)*(w + (12 - w%12)%12) where h <= 100, w <= 50"}) == 108 * 60);
  CHECK(dl::upper_bound(expr{"h*h where h % 16 == 0, h <= 100"}) == 96 * 96);
  CHECK(dl::upper_bound(expr{"past + seq where past + seq <= 4096"}) == 4096);
  CHECK(dl::upper_bound(expr{"min(n, 512)*3"}) == 1536);
  CHECK(dl::lower_bound(expr{"100 - n where n <= 7"}) == 93);
  CHECK(dl::upper_bound(expr{"n"}) == std::nullopt);
  CHECK(dl::lower_bound(expr{"1 - n"}) == std::nullopt);
  CHECK(dl::upper_bound(expr{"n*n where n <= 9000000000"}) == std::nullopt);
}

TEST_CASE("a guarded operand makes conditions of equalities") {
  const dl::dyn_symbolic both = dl::broadcast(dl::guarded(shape_of("b, s")), shape_of("c, s"));
  CHECK(text(both) == "(b, s) where b == c");
  CHECK((both.conditions().size() == 1 && both == shape_of("b, s where b == c")));
  CHECK(outcome(dl::try_bind(both, "b=2, c=1, s=3")) == "bind: (b, s) needs b == c, but b is 2 and c is 1");
  CHECK(fails_with(dl::try_broadcast(both, shape_of("d, s")), errc::extent_mismatch));
  CHECK(text(dl::concat(1, shape_of("2*(h//2), 3"), dl::guarded(shape_of("h, 3")))) == "(h, 6) where h % 2 == 0");
  CHECK(text(dl::reshape(dl::guarded(shape_of("b, s")), shape_of("c*s"))) == "(c*s) where b == c");
  CHECK(text(dl::matmul(dl::guarded(shape_of("m, k")), dl::dyn_shape{3, 5})) == "(m, 5) where k == 3");
  CHECK(fails_with(dl::try_broadcast(dl::guarded(shape_of("2*b")), shape_of("2*c + 1")), errc::extent_mismatch));
}

TEST_CASE("a symbol's conditions pass to what replaces it") {
  CHECK(text(dl::substitute(shape_of("T=total where total <= 100"), "total", expr{"past"} + expr{"seq"})) ==
        "(T=past + seq) where past + seq <= 100");
  CHECK(text(dl::substitute(x[1] <= 3, "s", expr{"2*s"})) == "s <= 3");
  CHECK(dl::substitute(x, "absent", 3) == x);
  CHECK(outcome(dl::try_substitute(x, "b", 5)) == "substitute: no sizes meet all the conditions");
  CHECK(text(dl::bind_some(x, "b=2, other=9")) == "(2, (s + 1)//2, 8) where s <= 100");
  CHECK(outcome(dl::try_bind_some(x, at<"b">(7))) == "bind_some: (b, (s + 1)//2, 8) needs b <= 4, but b is 7");
  CHECK(dl::bind_some(x.size(), "b=2, s=3") == 32);
}

TEST_CASE("bindings are filled and read by hand") {
  dl::bindings given;
  CHECK(given.empty());
  given.set("s", 3).set("b", 1).set(std::string{"b"}, 2U);
  std::string all;
  for (const auto& [name, value] : given) all += name.c_str() + std::to_string(value);
  CHECK((all == "b2s3" && dl::bind(x, given) == dl::dyn_shape{2, 2, 8}));
  CHECK(RAISED(given.set("a b", 1)) == "set: 'a b' is no symbol, which is one word of at most 63 characters");
  CHECK(RAISED(given.set("a", -1)) == "set: a is a size, and cannot be -1");
  while (given.size() != dl::max_symbols) given.set("n" + std::to_string(given.size()), 1);
  CHECK(RAISED(given.set("a", 1)) == "set: there are too many symbols; the limit is 32");
}

TEST_CASE("shapes and expressions have names, lists and hashes") {
  CHECK((x.symbol_names().size() == 2 && x.symbol_names()[1] == "s" && x[2].symbol_names().empty()));
  CHECK((dl::dyn_symbolic{x.exprs()} == x && dl::reshape(dl::flatten(x), x.exprs()) == x));
  const dl::expr_list extents = x.exprs();
  CHECK(std::vector<expr>(extents.begin(), extents.end()) == std::vector{x[0], x[1], x[2]});
  CHECK(RAISED(extents[3]) == "there is no expression 3 among 3");
  CHECK(std::hash<dl::dyn_symbolic>{}(shape_of("N=2, 3")) == std::hash<dl::dyn_shape>{}(dl::parse("N=2, 3")));
  CHECK(std::hash<expr>{}(x[0]) == std::hash<expr>{}(expr{"b"}));
  std::unordered_set<std::size_t> hashes;
  for (int i = 0; i != 50; ++i)
    hashes.insert({std::hash<dl::dyn_symbolic>{}({x[0] + i, 3}), std::hash<expr>{}(x[1] * i)});
  CHECK(hashes.size() == 100);
}

TEST_CASE("a symbolic mapping takes the view calls") {
  const dl::dyn_symbolic_mapping m = dl::symbolic_packed(shape_of("B=b, S=s, D=8"));
  CHECK(text(dl::permute<"S, B, D">(m)) == "(S=s, B=b, D=8):(8, 8*s, 1)");
  CHECK(text(m[at<"S">(2)]) == "16 o (B=b, D=8):(8*s, 1) where s >= 3");
  CHECK(text(dl::split<"D", 2>(m)[1]) == "4 o (B=b, S=s, D=4):(8*s, 8, 1)");
  CHECK(text(dl::rearrange(m, "b s (h d) -> h (b s) d", "h=2")) == "(h=2, b*s, d=4):(4, 8, 1)");
  CHECK(text(dl::tile<"S=4">(m, 1)) == "32 o (B=b, S=min(s, 8) - 4, D=8):(8*s, 8, 1) where s >= 5");
  CHECK(text(dl::partition<"S=2">(m, 1)) == "8 o (B=b, S=s//2, D=8):(8*s, 16, 1) where s % 2 == 0");
  CHECK((m[at<"S">(0)].shape() == shape_of("B=b, D=8") && dl::stride<"B">(m) == expr{"8*s"} && m.origin() == 0));
  CHECK((dl::symbolic_strided(m.shape(), m.strides()) == m && m.required_span_size() == m.size()));
  CHECK(text(dl::symbolic_strided(dl::dyn_shape{3}, {expr{"pitch"}}, 1).required_span_size()) == "2*pitch + 2");
  CHECK((text(m.strides()) == "(8*s, 8, 1)" && text(m.shape().exprs()) == "(b, s, 8)"));
  const std::hash<dl::dyn_symbolic_mapping> hash;
  CHECK((hash(dl::transpose(dl::transpose(m))) == hash(m) &&
         hash(dl::symbolic_strided(m.shape(), {0, 0, 0})) != hash(m)));
  const auto flat = dl::try_flatten(dl::transpose(m));
  CHECK((fails_with(flat, errc::needs_copy) &&
         outcome(flat) == "flatten: (8*b*s) would need a copy of (D=8, S=s, B=b) with strides (1, 8, 8*s)"));
  CHECK(outcome(dl::try_symbolic_strided(x, {1})) ==
        "symbolic_strided: (b, (s + 1)//2, 8) has 3 dimensions but got 1 stride");
  CHECK(fails_with(dl::try_symbolic_packed(dl::parse("?")), errc::unknown_extent));
  CHECK(fails_with(dl::try_bind(dl::symbolic_strided(x, {expr{"p"}, 1, 1}), "b=4, s=2, p=9000000000000000000"),
                   errc::overflow));
}

TEST_CASE("a table stores equal shapes once, and a request allocates nothing") {
  counted_memory memory;
  dl::shape_table table{&memory};
  const dl::dyn_symbolic named = dl::with_names(x, "batch, _, D");
  const dl::shape_id id = table.add(x);
  const dl::shape_id other = table.add(named);
  CHECK((id != other && table.add(dl::guarded(x)) == id && table.size() == 2 && table[other] == named));
  const std::size_t bytes = memory.bytes;
  for (int i = 0; i != 1000; ++i) table.add(x);
  CHECK(memory.bytes == bytes);
  CHECK(RAISED(table[dl::shape_id{2}]) == "there is no shape 2 among 2");

  dl::shape_values values{table, &memory};
  CHECK(RAISED(values[id]) == "this id has no values; add it to the table, and then evaluate");
  const std::size_t allocations = memory.allocations;
  values.evaluate(dl::solve(shape_of("b, s"), dl::dyn_shape{2, 9}));
  CHECK(dl::dyn_shape{values[id]} == dl::dyn_shape{2, 5, 8});
  CHECK(outcome(values.try_evaluate("b=5, s=9")) == "evaluate: (b, (s + 1)//2, 8) needs b <= 4, but b is 5");
  CHECK(RAISED(values[id]) != "nothing was raised");
  CHECK(outcome(values.try_evaluate(at<"b">(2))) == "evaluate: the table needs a value for s");
  CHECK(memory.allocations == allocations);

  const dl::shape_id large = table.add(shape_of("n, n"));
  values.evaluate("b=1, s=1, n=3037000499");
  CHECK(values[large][1] == 3037000499);
  CHECK(fails_with(values.try_evaluate("b=1, s=1, n=3037000500"), errc::overflow));
}
