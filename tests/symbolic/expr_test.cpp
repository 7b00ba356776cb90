#include <dimlit/symbolic.hpp>
#include <support/testing.hpp>
#include <vector>

namespace {
using dl::at;
using dl::errc;
using dl::expr;

std::string read(std::string_view text) { return outcome(dl::try_parse_symbolic(text)); }

std::string repeated(int count, const auto& part) {
  std::string all;
  for (int i = 0; i != count; ++i) all += part(std::to_string(i));
  return all;
}

constexpr dl::dyn_symbolic x = dl::parse_symbolic("[batch, seq, 768] where seq <= 512");
static_assert(dl::to_string(dl::reshape(x, {x[0] * x[1], -1, 64})) == "(batch*seq, 12, 64) where seq <= 512");
static_assert(dl::bind(x, "batch=2, seq=77") == dl::dyn_shape{2, 77, 768} && !dl::try_bind(x, "batch=2, seq=600"));
static_assert(dl::solve(x, dl::dyn_shape{2, 77, 768})["seq"] == 77);
static_assert(dl::to_string(x.size()) == "768*batch*seq" && (dl::min)(x[1], 512) == x[1] && x[2] == 768);
}  // namespace

TEST_CASE("what exporters print is read") {
  CHECK(read("[2*s1, s0**2, d//2, floordiv(a, 2), mod(a, 2), Min(512, seq)]") ==
        "(2*s1, s0**2, d//2, a//2, a % 2, min(seq, 512))");
  CHECK(read("['DynamicDimension.0', 'past_sequence_length + 1', 3]") ==
        "(DynamicDimension.0, past_sequence_length + 1, 3)");
  CHECK(read("float[batch,ceiling(height/32)]") == "(batch, (height + 31)//32)");
  CHECK(read("torch.Size([s0, ((s1 - 1)//2) + 1])") == "(s0, (s1 + 1)//2)");
  CHECK(read("f32[b^2,floor(2.0*h),floor(0.5*w)]") == "(b**2, 2*h, w//2)");
  CHECK(read("(a + b)//2, 3") == "((a + b)//2, 3)");
  CHECK(read("(a,)") == "(a)");
  CHECK(read("h/2") == "(h//2) where h % 2 == 0");
  CHECK(read("") == "()");
  CHECK(read("\xEF\xBB\xBF [ B : n\xC2\xA0\xC3\x97 2 ,\r\n\xE2\x80\x98m \xE2\x88\x92 1\xE2\x80\x99, ] where n "
             "\xE2\x89\xA4 4,\n") == "(B=2*n, m - 1) where n <= 4");
}

TEST_CASE("wrong text is refused with its cause") {
  CHECK(read("[?, 3]") == "found the unknown extent '?' at column 2 of \"[?, 3]\"; write a symbol for it");
  CHECK(read("[batch size]") == "expected a sign or ',' but found 's' at column 8 of \"[batch size]\"");
  CHECK(read("sqrt(n)") == "unknown function 'sqrt' at column 1 of \"sqrt(n)\"");
  CHECK(read("2n") == "expected a sign after the number but found 'n' at column 2 of \"2n\"; write 2*n");
  CHECK(read("n where n >= 9, n <= 3") ==
        "no sizes meet the condition 'n <= 3' at column 17 of \"n where n >= 9, n <= 3\"");
  CHECK(read("n//0") == "in \"n//0\", an expression divides by 0");
  for (const char* const text : {"Nx3x224", "tensor<?x3xf32>", "min(a)", "(a", "a)", "a +", "a where", "a where a",
                                 "a where a ! 2", "a,,b", "1,024"}) {
    CAPTURE(text);
    CHECK(fails_with(dl::try_parse_symbolic(text), errc::syntax));
  }
  for (const char* const text : {"None, 3", "-1, 3", "_"})
    CHECK(fails_with(dl::try_parse_symbolic(text), errc::unknown_extent));
  for (const char* const text : {"1/2", "a**b", "a**-1", "a where a == 0, a > 0"}) {
    CHECK(fails_with(dl::try_parse_symbolic(text), errc::invalid_argument));
  }
  CHECK(fails_with(dl::try_parse_symbolic("-a"), errc::negative_extent));
  CHECK(fails_with(dl::try_parse_symbolic("a where a >= -1"), errc::negative_extent));
  CHECK(fails_with(dl::try_parse_symbolic("A=a, A=b"), errc::repeated_name));
}

TEST_CASE("each limit is stated") {
  const auto ends_with = [](const std::string& text, const char* end) { return read(text).ends_with(end); };
  CHECK(read(std::string(63, 's')) == "(" + std::string(63, 's') + ")");
  CHECK(ends_with(std::string(64, 's'), "; the limit is 63"));
  CHECK(dl::try_parse_symbolic(repeated(32, [](const auto& i) { return "s" + i + "+"; }) + "1"));
  CHECK(
      ends_with(repeated(33, [](const auto& i) { return "s" + i + "+"; }) + "1", "too many symbols; the limit is 32"));
  CHECK(ends_with("(a + b + c + 1)**8", "too many terms; the limit is 64"));
  CHECK(ends_with(
      repeated(9, [](const auto&) { return "(3*"; }) + "n" + repeated(9, [](const auto&) { return "//5)**2"; }),
      "bytes to work on; the limit is 32768"));
  CHECK(ends_with("n" + repeated(9, [](const auto& i) { return "//d" + i; }), "nested too deeply; the limit is 8"));
  CHECK(ends_with("2*" + std::string(65, '(') + "n", "; the limit is 64"));
  CHECK(ends_with("min(" + repeated(17, [](const auto& i) { return "s" + i + ","; }) + "9)",
                  "too many operands; the limit is 16"));
  CHECK(ends_with("n where " + repeated(33, [](const auto& i) { return "(n + " + i + ") % d" + " <= 9" + i + ","; }),
                  "too many conditions; the limit is 32"));
  CHECK(ends_with(repeated(17, [](const auto&) { return "n,"; }), "; the limit is 16"));
  CHECK(fails_with(dl::try_parse_symbolic("(4294967296*n)**2"), errc::overflow));
  CHECK(fails_with(dl::try_parse_symbolic("4294967296, n, 4294967296"), errc::overflow));
  CHECK(RAISED(expr{"n"} * INT64_MAX * 2) == "a number in an expression overflows 64 bits");
}

TEST_CASE("expressions simplify") {
  // Ultralytics' exported height after three strides of 2.
  const expr height{"floor(floor(floor(height/2 - 1/2)/2)/2) + 1"};
  CHECK(height == expr{"ceiling(height/8)"});
  for (std::int64_t h = 1; h != 40; ++h) CHECK(dl::bind(height, at<"height">(h)) == (h + 7) / 8);

  dl::dyn_symbolic image = dl::parse_symbolic("n, 3, h, 224");
  for (int i = 0; i != 5; ++i)
    image = dl::conv(image, dl::dyn_shape{3, 3, 3, 3}, {.stride = 2, .pad_before = 1, .pad_after = 1});
  CHECK(dl::to_string(image) == "(n, 3, (h + 31)//32, 7)");

  const expr n{"n"};
  CHECK(n / 2 * 2 + n % 2 == n);
  CHECK(dl::to_string((n + 1) * (n - 1) / (n + 1)) == "n - 1");
  CHECK(dl::to_string(7 - n / 3 * 2) == "7 - 2*(n//3)");
  CHECK(dl::bind(-n / 2, "n=3") == -2);
  CHECK(dl::bind(n % -4, "n=3") == -1);
  CHECK(RAISED(n / 0) == "an expression divides by 0");
  CHECK(dl::to_string((dl::max)(expr{"past where past >= 0"}, 1)) == "max(past, 1)");
  CHECK((dl::max)(n, 1) == n);
}

TEST_CASE("conditions are kept short") {
  CHECK(read("n where n >= 1") == "(n)");
  CHECK(read("n where n <= 9, n < 5, 2*n >= 3") == "(n) where n >= 2, n <= 4");
  CHECK(read("a, b where a + b <= 2048, a <= 4096, a + b <= 3000") == "(a, b) where a + b <= 2048");
  CHECK(read("h where h % 4 == 0 and (h//4) % 2 == 0 and h >= 3") == "(h) where h % 8 == 0");
  CHECK(read("n - 5") == "(n - 5) where n >= 5");
  CHECK(read("min(a, b), n + 1 where a <= b, n == 2") == "(a, 3) where n >= 2, n <= 2, b >= a");

  const dl::dyn_symbolic s = dl::parse_symbolic("p, h where p >= 0, h % 2 == 0");
  std::vector<std::string> listed;
  for (const dl::condition& next : s.conditions()) listed.emplace_back(dl::to_string(next));
  CHECK(listed == std::vector<std::string>{"p >= 0", "h % 2 == 0"});
  CHECK(RAISED(s.conditions()[2]) == "there is no condition 2 among 2");
  CHECK(dl::parse_symbolic("a, 3").conditions().empty());
}

TEST_CASE("a rule's condition is inherited, even after its symbol has gone") {
  const dl::dyn_symbolic image = dl::parse_symbolic("N=n, C=3, H=h, W=w");
  const auto patches = dl::rearrange(image, "N C (H p) (W q) -> N (H W) (p q C)", "p=16, q=16");
  CHECK(dl::to_string(patches) == "(N=n, (h//16)*(w//16), 768) where h % 16 == 0, w % 16 == 0");
  CHECK(dl::to_string(dl::flatten(patches, 1)) == "(N=n, 3*h*w) where h % 16 == 0, w % 16 == 0");
  const auto pooled = dl::reduce(patches, 1);
  CHECK(outcome(dl::try_bind(pooled, "n=1, h=20, w=16")) == "bind: (N=n, 768) needs h % 16 == 0, but h is 20");
  CHECK(!dl::follows_from(pooled, image));
  CHECK(dl::to_string(dl::with_conditions(image, pooled)) == "(N=n, C=3, H=h, W=w) where h % 16 == 0, w % 16 == 0");
  CHECK(!dl::try_with_conditions(pooled, dl::parse_symbolic("h where h <= 8")));
  CHECK(dl::follows_from(pooled, dl::parse_symbolic("n, h, w where h % 32 == 0, w % 16 == 0")));

  const dl::dyn_symbolic cache = dl::parse_symbolic("past, 4 where past >= 0");
  const auto cropped = dl::reduce(dl::pad(cache, 0, -1, 0), 0);
  CHECK(dl::to_string(cropped) == "(4) where past > 0");
  CHECK(!dl::follows_from(cropped, cache));
  CHECK(dl::parse_symbolic(dl::to_string(cropped)) == cropped);
}

TEST_CASE("a sentence shows the expressions") {
  // Optimum's exported mask.
  const auto keys = dl::concat(2, dl::parse_symbolic("b, 2, past, 64"), dl::parse_symbolic("b, 2, seq, 64"));
  CHECK(outcome(dl::try_broadcast(keys, dl::parse_symbolic("b, 1, past + 1, 1"))) ==
        "broadcast: axis 2 (past + seq) of (b, 2, past + seq, 64) does not broadcast with axis 2 (past + 1) of (b, 1, "
        "past + 1, 1)");
  CHECK(outcome(dl::try_concat(0, dl::parse_symbolic("2, h//2"), dl::parse_symbolic("2, (h + 1)//2"))) ==
        "concat: axis 1 (h//2) of (2, h//2) does not match axis 1 ((h + 1)//2) of (2, (h + 1)//2)");
  const dl::dyn_symbolic s = dl::parse_symbolic("a, b, 2, 3");
  CHECK(outcome(dl::try_reshape(s, {s[0], -1, 6})) == "(a, b, 6)");
  CHECK(outcome(dl::try_reshape(s, {s[0], 6})) == "reshape: (a, b, 2, 3) has 6*a*b elements but (a, 6) has 6*a");
  CHECK(outcome(dl::try_broadcast(s, dl::parse("?, 3"))) ==
        "broadcast: a symbolic shape cannot take a ?; write a symbol for it");
  CHECK(outcome(dl::try_slice(s, 0, s[1] - 2, 9)) ==
        "slice: a bound or the step may have either sign; give its symbols bounds that decide it");
  CHECK(outcome(dl::try_broadcast(dl::parse_symbolic("n where n <= 4"), dl::parse_symbolic("n where n >= 8"))) ==
        "broadcast: no sizes meet all the conditions");
}

TEST_CASE("a symbolic shape is made from expressions or from a shape") {
  const dl::dyn_symbolic named{"B S", {x[0], x[1] - 2}};
  CHECK(dl::to_string(named) == "(B=batch, S=seq - 2) where seq >= 2, seq <= 512");
  CHECK(dl::to_string<dl::styles::list>(dl::dyn_symbolic{x[0], 3}) == "[batch, 3]");
  CHECK((named["B"] == x[0] && named.find("S") == x[1] - 2 && !named.find("T") && named.name(1) == "S"));
  CHECK(dl::dyn_symbolic{dl::dyn_shape{2, 3}} == dl::dyn_shape{2, 3});
  CHECK(dl::dyn_shape{x} == dl::parse("?, ?, 768"));
  CHECK(dl::parse("?, ?, 768") != x);
  CHECK(outcome(dl::try_make<dl::dyn_symbolic>(dl::parse("?, 3"))) ==
        "(?, 3) has a ?, where a symbolic shape needs a symbol");
  CHECK(fails_with(dl::try_make<dl::dyn_symbolic>("A B", {x[0]}), errc::rank_mismatch));
  CHECK(fails_with(dl::try_make<dl::dyn_symbolic>({-x[0]}), errc::negative_extent));
  CHECK(dl::to_string(dl::split(x, 1, {1})[1]) == "(batch, seq - 1, 768) where seq <= 512");
  CHECK(dl::to_string(dl::pad(dl::dyn_shape{2, 3}, 1, x[0], 0)) == "(2, batch + 3)");
  CHECK(dl::message("x is ", x[0], " of ", x.conditions()) == "x is batch of seq <= 512");
}

TEST_CASE("bind takes text, named values and what solve found") {
  const dl::dyn_shape expected{2, 77, 768};
  CHECK(dl::bind(x, at<"seq">(77), at<"other">(0), at<"batch">(2U)) == expected);
  CHECK(dl::bind(x, std::string{"{'batch': 2, 'seq': 77}"}) == expected);
  CHECK(dl::bind(x, dl::solve(dl::parse_symbolic("batch"), dl::dyn_shape{2}), "seq=77") == expected);
  CHECK(outcome(dl::try_bind(x, "batch=2")) == "bind: (batch, seq, 768) needs a value for seq");
  CHECK(outcome(dl::try_bind(x, "batch=0, seq=1")) == "bind: (batch, seq, 768) needs batch > 0, but batch is 0");
  CHECK(outcome(dl::try_bind(x, "batch=2, seq=1, batch=3")) == "bind: batch is given as both 2 and 3");
  CHECK(fails_with(dl::try_bind(x, "batch=2 seq=1"), errc::syntax));
  CHECK(fails_with(dl::try_bind(x, at<"batch">(INT64_MAX), at<"seq">(2)), errc::overflow));
  CHECK(fails_with(dl::try_bind(x, at<"batch">(UINT64_MAX), at<"seq">(2)), errc::overflow));
}

TEST_CASE("solve finds linear unknowns, in any order") {
  const dl::dyn_symbolic mask = dl::parse_symbolic("batch*heads, past + seq, 9 - 2*T");
  const dl::dyn_symbolic ids = dl::parse_symbolic("batch, seq");
  const dl::dyn_shape mask_size{24, 21, 3};
  const dl::dyn_shape ids_size{2, 5};
  const dl::bindings found = dl::solve(mask, mask_size, ids, ids_size);
  CHECK(dl::to_string(found) == "T=3, batch=2, heads=12, past=16, seq=5");
  CHECK(dl::solve(std::pair{ids, ids_size}, std::pair{mask, mask_size}) == found);
  CHECK(dl::solve({{ids, ids_size}, {mask, mask_size}}) == found);
  CHECK(dl::solve(std::vector{std::pair{ids, ids_size}}).size() == 2);
  CHECK(RAISED(found["t"]) == "no symbol 't' among (T=3, batch=2, heads=12, past=16, seq=5)");

  const auto failure = [](const char* text, const dl::dyn_shape& concrete) {
    return outcome(dl::try_solve(dl::parse_symbolic(text), concrete));
  };
  CHECK(failure("batch, seq, seq", {2, 5, 7}) ==
        "solve: axis 2 (7) of (2, 5, 7) does not match seq, which is 5, of (batch, seq, seq)");
  CHECK(failure("2*T + 1", {4}) == "solve: no value of T makes 2*T + 1 equal axis 0 (4) of (4)");
  CHECK(failure("T + 1", {1}) == "solve: (T + 1) needs T > 0, but T is 0");
  CHECK(failure("h//2", {4}) == "solve: cannot find h from h//2 of (h//2); it must be the only unknown, and linear");
  CHECK(failure("a, 3", {4, 4}) == "solve: axis 1 (4) of (4, 4) does not match 3 of (a, 3)");
  CHECK(failure("a, 3", {4}) == "solve: (4) has 1 dimension but (a, 3) has 2");
  CHECK(fails_with(dl::try_solve(ids, dl::parse("?, 3")), errc::unknown_extent));
}
