// The operations on views, for nested, swizzled and foreign mappings. Each element holds its own offset, and each
// result is compared with the elements of its source that it should show.
#include <dimlit/algebra.hpp>
#include <numeric>
#include <support/testing.hpp>

#include "../../docs/examples/morton.hpp"

namespace {
template <class Mapping>
struct numbered {
  Mapping mapping;
  std::vector<int> data{};

  auto view() {
    data.resize(static_cast<std::size_t>(mapping.required_span_size()));
    std::iota(data.begin(), data.end(), 0);
    return dl::view{data, mapping};
  }
};

bool shows(const auto& part, auto source_element) {
  bool same = true;
  dl::for_each_index(part.shape(), [&](auto i) { same = same && part(i) == std::apply(source_element, i.values); });
  return same;
}

/// Python's slices with this step, between any bounds. Returns how many were views.
template <std::int64_t Step>
int check_slices(const auto& v, std::int64_t block) {
  int views = 0;
  const std::int64_t rows = v.shape()[0];
  for (std::int64_t start = 0; start != rows; ++start) {
    for (std::int64_t length = 0; length <= rows; ++length) {
      const std::int64_t last = start + (length - 1) * Step;
      if (length != 0 && (last < 0 || last >= rows)) break;
      const std::int64_t stop = start + length * Step;
      const auto part = dl::try_slice<0>(v, start, stop < 0 ? -rows - 1 : stop, fixed<Step>);
      CAPTURE(v.mapping(), start, length, Step);
      if (!part) {
        REQUIRE(part.error().code() == dl::errc::needs_copy);
        REQUIRE((length > 1 && (Step > 0 ? start : start + 1) % block != 0));
        continue;
      }
      ++views;
      REQUIRE(part->shape()[0] == length);
      REQUIRE(shows(*part, [&](auto i, auto j) { return v(start + i * Step, j); }));
    }
  }
  return views;
}

template <dl::fixed_string Sizes>
void check_tiles(const auto& v, std::int64_t rows, std::int64_t columns) {
  dl::for_each_index(dl::tile_grid<Sizes>(v.shape()), [&](auto t) {
    const auto part = dl::tile<Sizes>(v, t);
    REQUIRE(shows(part, [&](auto i, auto j) { return v(t[0] * rows + i, t[1] * columns + j); }));
    const auto index = part.mapping().index_at(part(0, 0) - (part.data() - v.data()) - *v.data());
    REQUIRE((index && (*index)[0] == 0 && (*index)[1] == 0));
  });
}

/// For a mapping of (M, N=4) whose rows lie in blocks that divide 8.
void check_operations(const auto& mapping) {
  numbered<std::remove_cvref_t<decltype(mapping)>> storage{mapping};
  const auto v = storage.view();
  CAPTURE(mapping);
  CHECK(check_slices<1>(v, 8) + check_slices<2>(v, 8) + check_slices<-1>(v, 8) + check_slices<-4>(v, 8) > 200);
  check_tiles<"M=2, N=2">(v, 2, 2);
  check_tiles<"M=16, N=1">(v, 16, 1);
  CHECK(shows(dl::rename<"M -> R">(dl::permute<"NM">(v)), [&](auto j, auto i) { return v(i, j); }));
  CHECK(shows(dl::rearrange<"(a b) N -> b N a", "b=4">(v), [&](auto b, auto j, auto a) { return v(4 * a + b, j); }));
  const auto row = dl::slice<"M">(v, 5, 6);
  CHECK(shows(dl::broadcast_to(row, dl::shape<"B=2, M=9, N=4">{}), [&](auto, auto, auto j) { return v(5, j); }));
  std::vector<int> copied(static_cast<std::size_t>(v.size()));
  dl::copy(v, dl::view{copied, v.shape()});
  CHECK(shows(dl::view{copied, v.shape()}, v));
}
}  // namespace

TEST_CASE("view operations work on nested and swizzled mappings") {
  check_operations(dl::mapping<"(M=(2, 4, 3), N=4):((4, -8, 32), 1)">{});
  check_operations(dl::tagged<"MN2m2n4m">(dl::shape<"M=?, N=4">{20}));
  check_operations(dl::swizzle<2, 1, 2>(dl::mapping<"(M=(8, ?), N=4):((4, ?), 1)">{3, 40}));
  check_operations(dl::swizzle<2, 0, 3>(dl::packed(dl::shape<"M=16, N=4">{})));
}

TEST_CASE("a slice at a block's edge is a view") {
  // MNN and TVM: channels 4 to 8 of (1, 8, 6, 6) in blocks of 4.
  numbered<decltype(dl::blocked<"C", 4>(dl::shape<"N=1, C=8, H=6, W=6">{}))> storage;
  const auto v = storage.view();
  const auto second = dl::slice<"C", 4, 8>(v);
  CHECK((second.data() == v.data() + 144 && second.mapping() == dl::mapping<"(N=1, C=4, H=6, W=6):(288, 1, 24, 4)">{}));
  CHECK(dl::slice<"C">(v, 4, 8, 1)(0, 3, 1, 1) == v(0, 7, 1, 1));
  CHECK(RAISED(dl::slice<"C">(v, 2, 6)) ==
        "slice: axis 1 of (N=1, C=8, H=6, W=6) lies in blocks of 4, so this would need a copy");
  CHECK(RAISED(dl::slice<"C">(v, 0, 8, 2)) == RAISED(dl::slice<"C">(v, 2, 6)));
  CHECK(
      shows(dl::rearrange<"N C H W -> N (C H W)">(v), [&](auto n, auto i) { return v(n, i / 36, i / 6 % 6, i % 6); }));
}

TEST_CASE("the algebra takes a view") {
  numbered<dl::mapping<"Sw<2,1,3> o (M=?, K=?):(?, 1)", int>> storage{{32, 8, 16}};
  const auto v = storage.view();
  const auto tiles = dl::flat_divide(v, dl::by_axis(fixed<16>, fixed<4>));
  CHECK(shows(tiles, [&](auto i, auto j, auto m, auto k) { return v(16 * m + i, 4 * k + j); }));
  // CuTe's SM80_16x8_Row: thread t has the rows t / 4 and t / 4 + 8, and the columns 2 * (t % 4) and the next.
  const auto lower = dl::compose(dl::slice<"M">(v, 16, 32), dl::by_axis(fixed<16>, fixed<8>));
  const auto fragment = dl::compose(lower, dl::mapping<"(T=(4, 8), V=(2, 2)):((32, 1), (16, 8))">{});
  CHECK(shows(fragment, [&](auto t, auto i) { return v(16 + t / 4 + i / 2 * 8, t % 4 * 2 + i % 2); }));
  CHECK(dl::compose(v, dl::parse_mapping("4:2"))(3) == v(6, 0));
  CHECK(outcome(dl::try_compose(v, dl::mapping<"4:2">{})) ==
        "compose: the result's modes depend on the ?s of Sw<2,1,3> o 0 o (M=?, K=?):(?, 1)");
}

TEST_CASE("a mapping of your own works in a view") {
  static_assert(dl::any_mapping<const morton<2>&> && dl::any_mapping<dl::dyn_mapping> &&
                !dl::any_mapping<dl::shape<"2">>);
  static_assert(!dl::any_mapping<dl::packed_view<int, dl::shape<"2">>>);
  numbered<morton<2>> storage;
  const auto v = storage.view();
  CHECK((v(2, 1) == 9 && v(dl::at<"X">(1), dl::at<"Y">(2)) == 9 && sizeof(v) == sizeof(int*) && !v.is_contiguous()));
  int turned[16]{};
  dl::copy(v, dl::view{turned, dl::shape<"X=4, Y=4">{}});
  CHECK(turned[4 + 2] == 9);
  CHECK(outcome(dl::try_view(std::span{turned, 15}, morton<2>{})) ==
        "view: (Y=4, X=4) spans 16 elements but its storage holds 15");
  CHECK(outcome(dl::try_permute<"XY">(v)) ==
        "permute: the mapping of (Y=4, X=4) is of your own type, and has no strides");
}
