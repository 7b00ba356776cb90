#include <dimlit/symbolic.hpp>
#include <numeric>
#include <support/testing.hpp>
#include <vector>

namespace {
using dl::at;
using dl::errc;
using dl::shape;
using dl::symbolic;

constexpr symbolic<"B=batch, S=past, D=64"> cache{at<"batch">(2), at<"past">(16)};
constexpr symbolic<"B=batch, S=seq, D=64"> fresh{at<"seq">(5), at<"batch">(2)};
constexpr auto keys = dl::concat<"S">(cache, fresh);
using key_shape = symbolic<"B=batch, S=seq+past, D=64">;

static_assert(is_a<key_shape>(keys) && keys["S"] == 21 && keys == shape<"B=2, S=21, D=64">{});
static_assert(sizeof(keys) == 3 * sizeof(std::int64_t) && sizeof(symbolic<"n, n, 2*n", int>) == 4 &&
              std::is_trivially_copyable_v<key_shape>);
static_assert(std::is_same_v<symbolic<"(a + b)*(a - b) + b**2">, symbolic<"[a*a]">>);
static_assert(dl::text<key_shape> == "(B=batch, S=past + seq, D=64)" && dl::to_string(keys) == "(B=2, S=21, D=64)");
static_assert(dl::typed_shape<key_shape> && dl::shaped<key_shape, "B, S, D=64"> &&
              !std::is_default_constructible_v<key_shape>);
static_assert(keys.size() == 2688 && keys.at(-1) == 64 && keys.find("B") == 2 && keys.name(1) == "S" &&
              keys.rank() == 3);
static_assert(decltype(dl::get<"D">(keys))::value == 64 && dl::symbol<"past">(keys) == 16);

// With static operands a result stays symbolic. With a plain `?` or a run-time number, it is a plain shape.
static_assert(is_a<symbolic<"B=batch, S=seq, F=8">>(dl::matmul(fresh, shape<"D=64, F=8">{})));
static_assert(is_a<shape<"B=?, S=?, F=?">>(dl::matmul(fresh, shape<"D=64, F=?">{8})));
static_assert(is_a<shape<"B=?, S=?, D=64">>(dl::pad<"S">(fresh, 1, 2)));
static_assert(is_a<dl::dyn_shape>(dl::matmul(fresh, dl::dyn_shape{64, 8})));
static_assert(is_a<symbolic<"D=64, B=batch, S=seq">>(dl::permute<"DBS">(fresh)));
static_assert(dl::to_string(dl::flatten(fresh, 0, 1)) == "(batch*seq, D=64)");

// An extent of one shape as a number for another.
static_assert(is_a<symbolic<"S=min(past + seq, 512)">>(dl::slice<"S">(shape<"S=512">{}, fixed<0>,
                                                                      dl::expr_of<"S">(keys))));
static_assert(dl::with_extents<"D">(cache, dl::expr_of<"S">(fresh)) == shape<"B=2, S=16, D=5">{});

struct halves {
  static constexpr const char* name = "halves";

  static constexpr void apply(dl::rule_builder& rule, dl::rule_operand s) {
    rule.append("S", rule.divide(rule.at(s, "S"), 2));
  }
};
static_assert(is_a<symbolic<"S=past//2 where past % 2 == 0">>(dl::apply_rule<halves>(cache)));
}  // namespace

TEST_CASE("a typed symbolic shape checks its values") {
  using bounded = symbolic<"B=batch, S=seq - 1 where seq <= 512", int>;
  CHECK(bounded{at<"seq">(512), at<"batch">(1), at<"other">(0)}["S"] == 511);
  CHECK(RAISED(bounded{at<"seq">(513), at<"batch">(1)}) ==
        "symbolic: (B=batch, S=seq - 1) needs seq <= 512, but seq is 513");
  CHECK(fails_with(dl::try_make<bounded>(at<"seq">(2), at<"batch">(-1)), errc::invalid_argument));
  CHECK(fails_with(dl::try_make<bounded>(at<"seq">(500), at<"batch">(1 << 24)), errc::overflow));
  CHECK(fails_with(dl::try_make<bounded>(at<"seq">(2)), errc::missing_name));
  CHECK(dl::to_string(bounded::conditions()) == "seq <= 512");
  CHECK(dl::to_string(keys.symbols()) == "batch=2, past=16, seq=5");
  const auto [b, s, d] = keys;
  CHECK(b + s + d == 87);
}

TEST_CASE("operands that share a symbol must agree on it") {
  const symbolic<"B=batch, S=seq, D=64"> other{at<"batch">(3), at<"seq">(5)};
  const std::string sentence = "concat: batch is 2 in (B=batch, S=past, D=64) but 3 in (B=batch, S=seq, D=64)";
  CHECK(RAISED(dl::concat<"S">(cache, other)) == sentence);
  CHECK(outcome(dl::try_concat<"S">(cache, other)) == sentence);
  CHECK(outcome(dl::try_concat("S", cache, other)) == sentence);
  CHECK(outcome(dl::try_concat<"S">(cache, other, shape<"B=?, S=1, D=64">{2})) == sentence);
  CHECK(outcome(dl::try_broadcast(keys, symbolic<"B=batch, S=past + 1, D=1">{at<"batch">(2), at<"past">(20)})) ==
        "broadcast: S=past + seq of (B=batch, S=past + seq, D=64) does not broadcast with S=past + 1 of (B=batch, "
        "S=past + 1, D=1)");
}

TEST_CASE("a typed rule checks its open conditions and its size, as the plain rule does") {
  const auto agree = [](const auto& made, const auto& expected) {
    CAPTURE(made, expected);
    CHECK((expected ? made == *expected : !made));
  };
  for (const int h : {1, 2, 3, 4, 6, 8, 9, 40, 41, 42, 43, 126, 127}) {
    const symbolic<"N=1, C=1, H=h", std::int8_t> line{at<"h">(h)};
    const shape<"N=1, C=1, H=?", std::int8_t> plain = line;
    agree(dl::try_pool<dl::window{.size = 3, .stride = 2}>(line),
          dl::try_pool<dl::window{.size = 3, .stride = 2}>(plain));
    agree(dl::try_split<"H", 4>(line), dl::try_split<"H", 4>(plain));
    agree(dl::try_repeat<"H", 3>(line), dl::try_repeat<"H", 3>(plain));
    agree(dl::try_slice<"H", 2, -1>(line), dl::try_slice<"H", 2, -1>(plain));
  }
  CHECK(RAISED(dl::split<"S", 2>(fresh)) == "split: (B=batch, S=seq//2, D=64) needs seq % 2 == 0, but seq is 5");
  const symbolic<"n"> huge{at<"n">(INT64_MAX)};
  CHECK(fails_with(dl::try_concat<0>(huge, huge), errc::overflow));
  CHECK(fails_with(dl::try_stack<0>(huge, huge), errc::overflow));
}

TEST_CASE("cast finds the symbols and checks the rest") {
  using square = symbolic<"B=batch, S=seq, T=seq + 1">;
  CHECK(dl::symbol<"seq">(dl::cast<square>(shape<"B=?, S=?, T=?">{2, 5, 6})) == 5);
  CHECK(dl::symbol<"batch">(dl::cast<square>(dl::dyn_shape{2, 5, 6})) == 2);
  const std::string sentence =
      "cast: axis 2 (7) of (2, 5, 7) does not match seq + 1, which is 6, of (B=batch, S=seq, T=seq + 1)";
  CHECK(outcome(dl::try_cast<square>(dl::dyn_shape{2, 5, 7})) == sentence);
  CHECK(outcome(dl::try_cast<square>(shape<"?, ?, ?">{2, 5, 7})) == sentence);
  CHECK(dl::symbol<"T">(dl::cast<symbolic<"2*T + 1">>(shape<"?">{7})) == 3);
  CHECK(fails_with(dl::try_cast<symbolic<"n", std::int8_t>>(dl::dyn_shape{300}), errc::invalid_argument));
  CHECK(dl::cast<symbolic<"B=b, S=total, D=64">>(keys) == keys);
  CHECK(is_a<shape<"B=2, S=?, D=64">>(dl::cast<shape<"B=2, S=?, D=64">>(keys)));
  CHECK(dl::dyn_shape{keys} == dl::parse("B=2, S=21, D=64"));
  CHECK(dl::dyn_symbolic{keys} == dl::parse_symbolic("B=batch, S=past + seq, D=64"));
  CHECK(dl::bind(keys, fresh.symbols(), "past=1") == dl::parse("B=2, S=6, D=64"));
}

TEST_CASE("a typed symbolic shape makes views and mappings") {
  const symbolic<"H=n, W=n + 1"> grid{at<"n">(2)};
  std::vector<int> data(6);
  std::iota(data.begin(), data.end(), 0);
  const dl::view v{data, grid};
  CHECK((is_a<dl::packed_view<int, shape<"H, W">>>(v) && v(1, 2) == 5));
  CHECK(dl::view{data.data(), dl::column_major(grid)}(1, 1) == 3);
  CHECK(dl::packed(grid)(1, 0) == 3);
  CHECK(dl::strided(grid, at<"W">(2), at<"H">(1))(1, 2) == 5);
  CHECK(dl::reshape(v, dl::permute<"WH">(grid))(2, 0) == 4);
  CHECK(dl::broadcast_to(v[0], grid)(1, 2) == 2);
  CHECK(dl::try_view(data, grid)->shape() == grid);
  int count = 0;
  dl::for_each_index(grid, [&](auto index) { count += v(index); });
  CHECK(count == 15);
  CHECK(dl::size_bytes(grid, 4) == 24);
}
