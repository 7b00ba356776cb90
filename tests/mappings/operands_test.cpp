// Mappings as operands of the calls on views: origins, parts and nests.
#include <dimlit/algebra.hpp>
#include <support/counter.hpp>
#include <support/testing.hpp>
#include <unordered_set>
#include <vector>

namespace {
/// Of a mapping, or of a view whose elements are their offsets, in row-major order.
std::vector<std::int64_t> offsets_of(const dl::dyn_view<dl::through<counter>>& v) {
  std::vector<std::int64_t> all;
  const dl::dyn_shape& shape = v.shape();
  for (std::int64_t number = 0; number != v.size(); ++number) {
    std::vector<std::int64_t> index(v.rank());
    std::int64_t rest = number;
    for (std::size_t axis = v.rank(); axis-- != 0; rest /= shape[axis]) index[axis] = rest % shape[axis];
    all.push_back(v(index));
  }
  return all;
}

std::vector<std::int64_t> offsets_of(const dl::dyn_mapping& m) { return offsets_of(dl::dyn_view{counter{}, m}); }

/// The call gives the same shape and elements of a typed view, its mapping, and the run-time form of each.
void check_alike(const auto& m, auto call, auto source_offset) {
  CAPTURE(m);
  const dl::view v{counter{}, m};
  const auto part = call(v);
  std::vector<std::int64_t> expected;
  dl::for_each_index(part.shape(), [&](auto i) {
    expected.push_back(std::apply(source_offset, i.values));
    REQUIRE(part(i) == expected.back());
  });
  const auto bare = call(m);
  const dl::dyn_mapping untyped = call(dl::dyn_mapping{m});
  const dl::dyn_view untyped_view = call(dl::dyn_view{v});
  CHECK((bare.shape() == part.shape() && untyped.shape() == part.shape() && untyped_view.shape() == part.shape()));
  dl::for_each_index(bare.shape(), [&](auto i) { REQUIRE(bare(i) == part(i)); });
  CHECK(offsets_of(untyped) == expected);
  CHECK(offsets_of(untyped_view) == expected);
  CHECK(dl::parse_mapping(dl::to_string(bare)) == bare);
}

void check_cuts(const auto& m) {
  check_alike(m, [](const auto& x) { return x[dl::at<"K">(3)]; }, [&](auto i) { return m(i, 3); });
  check_alike(
      m, [](const auto& x) { return dl::tile<"M=4, K=4">(x, 1, 1); }, [&](auto i, auto k) { return m(4 + i, 4 + k); });
  check_alike(
      m, [](const auto& x) { return dl::partition<"M=2, K=4">(x, 6); },
      [&](auto i, auto k) { return m(2 * i + 1, 4 * k + 2); });
  check_alike(
      m, [](const auto& x) { return dl::slice<"K">(x, 7, 0, fixed<-2>); },
      [&](auto i, auto k) { return m(i, 7 - 2 * k); });
}
}  // namespace

TEST_CASE("a call on a mapping gives the offsets that it gives on a view") {
  check_cuts(dl::mapping<"5 o (M=?, K=8):(?, 1)">{8, 9});
  check_cuts(dl::mapping<"Sw<2,1,3> o (M=8, K=8):(8, 1)", int>{});

  const auto m = dl::packed(dl::shape<"M=?, K=8">{6});
  const auto same = [&](auto i, auto k) { return m(i, k); };
  const auto turned = [&](auto k, auto i) { return m(i, k); };
  check_alike(m, [](const auto& x) { return dl::permute<"KM">(x); }, turned);
  check_alike(m, [](const auto& x) { return dl::transpose(x); }, turned);
  check_alike(m, [](const auto& x) { return dl::rename<"M -> R">(x); }, same);
  check_alike(m, [](const auto& x) { return dl::flatten(x); }, [&](auto i) { return m(i / 8, i % 8); });
  check_alike(m, [](const auto& x) { return dl::split<"K", 2>(x)[1]; }, [&](auto i, auto k) { return m(i, 4 + k); });
  check_alike(
      m, [](const auto& x) { return dl::whole_tile<"M=2">(x, 2); }, [&](auto i, auto k) { return m(4 + i, k); });
  check_alike(
      m, [](const auto& x) { return dl::rearrange<"m (a b) -> b m a", "b=2">(x); },
      [&](auto b, auto i, auto a) { return m(i, 2 * a + b); });
  check_alike(
      m, [](const auto& x) { return dl::broadcast_to(x[1], dl::shape<"B=2, K=8">{}); },
      [&](auto /*b*/, auto k) { return m(1, k); });
  check_alike(
      m, [](const auto& x) { return dl::partition(x, dl::mapping<"(M=2, K=4):(1, 2)">{}, 5); },
      [&](auto i, auto k) { return m(2 * i + 1, 4 * k + 2); });
}

TEST_CASE("a mapping's origin is in its text, as CuTe shows it") {
  constexpr dl::mapping<"(M=8, K=64):(64, 1)"> rows;
  constexpr auto part = dl::tile<"M=2, K=16">(rows, 1, 1);
  CHECK(dl::to_string<dl::styles::cute>(part) == "144 o (2,16):(64,1)");
  static_assert(part == dl::mapping<"144 o (M=2, K=16):(64, 1)">{} && part != dl::mapping<"(M=2, K=16):(64, 1)">{});
  static_assert(part.origin() == 144 && part(1, 15) == 223 && part.min_offset() == 0);
  static_assert(part.required_span_size() == 224 && part.index_at(208)->values[0] == 1 && !part.index_at(0));
  static_assert(dl::parse_mapping("? o 4:1", {-2}).min_offset() == -2);
  static_assert(!dl::mapping<"1 o 4:1">{}.is_contiguous());
  static_assert(fails_with(dl::try_make<dl::mapping<"? o 4:1", std::int8_t>>(126), dl::errc::overflow));
  static_assert(fails_with(dl::try_parse_mapping("9223372036854775807 o 4:1"), dl::errc::overflow));

  // A view of a view moves its pointer, and so needs no origin.
  std::vector<int> data(512);
  const auto v = dl::tile<"M=2, K=16">(dl::view{data, rows}, 1, 1);
  CHECK((v.data() == data.data() + 144 && v.mapping().origin() == 0));
  const dl::view late{data, part};
  CHECK((&late(1, 2) == &v(1, 2) && late[1].data() == v[1].data()));

  const dl::array<int, dl::shape<"K=16, M=2">> from{{1, 2, 3}};
  dl::copy(from, late);
  CHECK((data[144] == 1 && data[208] == 2 && data[145] == 3));
  dl::copy(dl::dyn_view{late}, dl::tile<"M=2, K=16">(dl::dyn_view{data, rows}, 0, 0));
  CHECK((data[0] == 1 && data[64] == 2 && data[1] == 3));
  const dl::strided_view<int, dl::shape<"M, K">> plain = late;
  CHECK(&plain(1, 2) == &v(1, 2));
}

TEST_CASE("a mapping shows its parts") {
  const auto check_parts = [](const auto& m) {
    const auto modes = m.modes();
    CHECK(std::vector(modes.begin(), modes.end()) == std::vector<dl::mapping_mode>{{2, 32, 0}, {4, 8, 0}, {8, 1, 1}});
    CHECK((m.origin() == 3 && m.swizzle().bits == 2 && m.swizzle().base == 1 && m.swizzle().shift == 3));
    CHECK(dl::unswizzled(m) == dl::parse_mapping("3 o (M=(2, 4), K=8):((32, 8), 1)"));
    for (int i = 0; i != 64; ++i) {
      const int plain = 3 + i / 8 % 2 * 32 + i / 16 * 8 + i % 8;
      REQUIRE(m(i / 8, i % 8) == (plain ^ (plain >> 3 & 6)));
      REQUIRE(m(i / 8, i % 8) == m.swizzle()(dl::unswizzled(m)(i / 8, i % 8)));
    }
    CHECK(RAISED(modes[3]) == "there is no mode 3 among 3");
  };
  const dl::mapping<"Sw<2,1,3> o ? o (M=(2, ?), K=8):((32, 8), 1)"> typed{3, 4};
  check_parts(typed);
  check_parts(dl::dyn_mapping{typed});
  static_assert(dl::packed(dl::shape<"2, 3">{}).swizzle()(5) == 5);
}

TEST_CASE("mappings hash and cast") {
  const dl::mapping<"(M=?, K=8):(?, 1)"> typed{4, 9};
  const std::unordered_set<dl::dyn_mapping> seen{typed, typed, typed[1], typed[2], dl::swizzle<1, 0>(typed)};
  CHECK(seen.size() == 4);
  CHECK(std::hash<dl::mapping<"(M=?, K=8):(?, 1)">>{}(typed) == std::hash<dl::dyn_mapping>{}(typed));
  CHECK(std::hash<dl::dyn_mapping>{}(typed[1]) != std::hash<dl::dyn_mapping>{}(typed[2]));
  CHECK(dl::cast<dl::mapping<"(M=4, K=?):(?, 1)", int>>(dl::dyn_mapping{typed}) == typed);
  CHECK(dl::cast<dl::mapping<"? o (K=8):(1)">>(dl::dyn_mapping{typed}[2]).origin() == 18);
  CHECK(!dl::try_cast<dl::mapping<"(K=8):(1)">>(dl::dyn_mapping{typed}[2]));
  CHECK(!dl::try_cast<dl::mapping<"(M=4, K=8):(8, 1)">>(typed));
}

TEST_CASE("pick drops several dimensions") {
  const auto m = dl::packed(dl::shape<"B=?, S=5, H=3, D=4">{2});
  check_alike(
      m, [](const auto& x) { return dl::pick(x, dl::at<"H">(2), dl::at<"B">(1)); },
      [](auto s, auto d) { return 60 + 12 * s + 8 + d; });
  check_alike(m, [](const auto& x) { return dl::pick(x, 1, 4); }, [](auto h, auto d) { return 108 + 4 * h + d; });
  CHECK(dl::pick(dl::view{counter{}, m}, 1, 4, 2, 3) == 119);
  CHECK(RAISED(dl::pick(dl::dyn_mapping{m}, dl::at<"H">(3))) ==
        "index 3 is out of bounds for H=3 of (B=2, S=5, H=3, D=4)");
}

TEST_CASE("nested merges what no one stride describes") {
  const dl::mapping<"(H=?, W=6):(?, 1)"> m{4, 8};
  CHECK(fails_with(dl::try_flatten(m), dl::errc::needs_copy));
  check_alike(
      m, [](const auto& x) { return dl::reshape<"?">(dl::nested, x); }, [&](auto i) { return m(i / 6, i % 6); });
  constexpr dl::mapping<"(H=4, W=6):(8, 1)"> fixed_rows;
  check_alike(
      fixed_rows, [](const auto& x) { return dl::rearrange<"h (a b) -> (b h) a", "b=2">(dl::nested, x); },
      [&](auto i, auto a) { return m(i % 4, 2 * a + i / 4); });
  check_alike(
      fixed_rows, [](const auto& x) { return dl::reshape<"8, 3">(dl::nested, x); },
      [&](auto i, auto j) { return m((3 * i + j) / 6, (3 * i + j) % 6); });
  // A row of 8 would end inside a row of 6.
  CHECK(fails_with(dl::try_reshape(dl::nested, dl::dyn_mapping{m}, {3, 8}), dl::errc::needs_copy));
}
