#include <array>
#include <numeric>
#include <span>
#include <support/testing.hpp>
#include <vector>

namespace {
using numbers = std::vector<int>;

numbers counting(std::int64_t size) {
  numbers all(static_cast<std::size_t>(size));
  std::iota(all.begin(), all.end(), 0);
  return all;
}

numbers elements(const auto& view) {
  numbers all;
  dl::for_each_index(view.shape(), [&](auto index) { all.push_back(view(index)); });
  return all;
}

using Plane = dl::shape<"H=2, W=3">;
static_assert(sizeof(dl::packed_view<float, Plane>) == sizeof(float*));
static_assert(std::is_trivially_copyable_v<dl::packed_view<float, dl::shape<"N, C=3">>>);
static_assert(std::is_convertible_v<dl::packed_view<int, Plane>, dl::packed_view<const int, Plane>>);
static_assert(!std::is_constructible_v<dl::packed_view<int, Plane>, numbers, Plane>, "a temporary would dangle");

static_assert([] {
  int from[] = {0, 1, 2, 3, 4, 5};
  int to[6]{};
  dl::copy(dl::view{from, Plane{}}, dl::view{to, dl::shape<"W=3, H=2">{}});
  return to[1] == 3 && to[4] == 2 && dl::slice<"W">(dl::view{from, Plane{}}, 1, 3)(1, 0) == 4;
}());
}  // namespace

TEST_CASE("a view is indexed by position, by name or by a whole index") {
  numbers data = counting(6);
  const dl::view plane{data, Plane{}};
  CHECK(plane(1, 2U) == 5);
  CHECK(plane(dl::at<"W">(1), dl::at<"H">(1)) == 4);
  plane(0, 1) = 9;
  CHECK(data[1] == 9);
  numbers visited;
  dl::for_each_index(dl::shape<"W=3, H=2">{}, [&](auto index) {
    const auto [w, h] = index;
    CHECK((w == index["W"] && h == dl::get<"H">(index) && h == index[-1]));
    visited.push_back(plane(index));
  });
  CHECK(visited == numbers{0, 3, 9, 4, 2, 5});
  CHECK(elements(dl::view{data.data() + 2, dl::shape<"">{}}) == numbers{2});
  CHECK(elements(dl::view{data, dl::shape<"3, ?">{0}}).empty());
}

TEST_CASE("a container must be large enough") {
  numbers data = counting(5);
  CHECK(RAISED(dl::view{data, Plane{}}) == "view: (H=2, W=3) spans 6 elements but its storage holds 5");
  CHECK(fails_with(dl::try_view(std::span{data}, Plane{}), dl::errc::out_of_bounds));
  CHECK(elements(*dl::try_view(data, dl::strided(dl::shape<"3">{}, {-2}))) == numbers{4, 2, 0});
}

// The expected elements are NumPy's and einops's, from a = arange(24).reshape(2, 3, 4).
TEST_CASE("views of views move no data") {
  numbers data = counting(24);
  const dl::view a{data, dl::shape<"N=?, H=3, W=4">{2}};

  SECTION("permute and rename") {
    const auto turned = dl::permute<"WNH">(a);
    static_assert(decltype(dl::stride<"N">(turned))::value == 12);
    CHECK(turned(3, 1, 2) == 23);
    CHECK(!turned.is_contiguous());
    CHECK(dl::rename<"H -> rows">(a)(dl::at<"rows">(1), dl::at<"N">(0), dl::at<"W">(2)) == 6);
    CHECK(fails_with(dl::try_permute<"WN">(a), dl::errc::missing_name));
    CHECK(dl::try_rename<"H -> rows">(a)->shape() == dl::shape<"N=2, rows=3, W=4">{});
    CHECK(fails_with(dl::try_rename<"H -> W">(a), dl::errc::repeated_name));
  }

  SECTION("slice") {
    const auto second = dl::slice<"N">(a, 1, 2);
    CHECK(elements(dl::slice<"W", 3, INT64_MIN, -2>(second)) == numbers{15, 13, 19, 17, 23, 21});
    CHECK(elements(dl::slice<"H">(second, -1, 99)) == numbers{20, 21, 22, 23});
    CHECK(elements(dl::slice<1>(second, 1, SIZE_MAX, INT64_MAX)) == numbers{16, 17, 18, 19});
    CHECK(elements(dl::slice<"H", 0, 3, INT64_MAX>(second)) == numbers{12, 13, 14, 15});
    CHECK(dl::slice<"H">(a, 2, 1).size() == 0);
    static_assert(decltype(dl::stride<"W">(dl::slice<"W", 0, 4, 2>(a)))::value == 2);
    CHECK(outcome(dl::try_slice<"H">(a, 0, 2, 0)) == "slice: the step along H=3 of (N=2, H=3, W=4) is 0");
    CHECK(fails_with(dl::try_slice<0>(dl::view{data, dl::shape<"4", unsigned>{}}, 3, 0, -1), dl::errc::overflow));
  }

  SECTION("tile") {
    CHECK(dl::tile_grid<"W=3, H=2">(a.shape()) == dl::shape<"W=2, H=2">{});
    CHECK(elements(dl::tile<"W=3, H=2">(a, 0, 1)) == numbers{8, 9, 10, 20, 21, 22});
    CHECK(elements(dl::tile<"W=3, H=2">(a, dl::at<"H">(0), dl::at<"W">(1))) == numbers{3, 7, 15, 19});
    CHECK(is_a<dl::shape<"N=?, H=?, W=2">>(dl::tile<"H=2, W=2">(a, 0, 0).shape()));
    CHECK(RAISED(dl::tile<"H=2">(a, 2)) == "tile 2 is out of bounds for H=2 of (H=2)");
    CHECK(fails_with(dl::try_tile<"H=2">(a, -1), dl::errc::out_of_bounds));
    int total = 0;
    dl::for_each_index(dl::tile_grid<"N=1, H=2, W=3">(a.shape()), [&](auto place) {
      for (const int value : elements(dl::tile<"N=1, H=2, W=3">(a, place))) total += value;
    });
    CHECK(total == 276);
  }

  SECTION("broadcast_to") {
    const dl::view column{data, dl::shape<"H=?, W=1">{2}};
    CHECK(elements(dl::broadcast_to(column, dl::shape<"N=2, H=2, W=2">{})) == numbers{0, 0, 1, 1, 0, 0, 1, 1});
    CHECK(elements(dl::broadcast_to(dl::view{data.data() + 7, dl::shape<"?">{1}}, dl::shape<"3">{})) ==
          numbers{7, 7, 7});
    CHECK(outcome(dl::try_broadcast_to(column, dl::shape<"H=3, W=2">{})) ==
          "broadcast_to: H=2 of (H=2, W=1) does not broadcast to H=3 of (H=3, W=2)");
  }

  SECTION("rearrange") {
    const auto first = dl::slice<"N", 0, 1>(a);
    CHECK(elements(dl::rearrange<"N H (w p) -> p N (H w)", "p=2">(first)) ==
          numbers{0, 2, 4, 6, 8, 10, 1, 3, 5, 7, 9, 11});
    CHECK(elements(dl::rearrange<"... W -> W 1 (...)">(first)) == numbers{0, 4, 8, 1, 5, 9, 2, 6, 10, 3, 7, 11});
    CHECK(elements(dl::rearrange<"N H W -> (H N) W">(first)) == counting(12));
    CHECK(dl::rearrange<"N ... -> ... N">(a)(2, 1, 1) == 21);
    static_assert(decltype(dl::stride<0>(dl::rearrange<"N H W -> (N H) W">(a)))::value == 4);
    CHECK(outcome(dl::try_rearrange<"N H W -> (H N) W">(a)) ==
          "rearrange: merging into axis 0 would need a copy of (N=2, H=3, W=4) with strides (12, 4, 1)");
    CHECK(fails_with(dl::try_rearrange<"N H W -> N (H W)">(dl::slice<"W">(a, 0, 2)), dl::errc::needs_copy));
    CHECK(elements(dl::rearrange<"N H W -> N (H W)">(dl::slice<"W">(first, 0, 4, 2))) == numbers{0, 2, 4, 6, 8, 10});
  }

  SECTION("of blocked data") {
    const dl::view blocked{data, dl::blocked<"C", 2>(dl::shape<"C=5, W=4">{})};
    CHECK(dl::permute<"WC">(blocked)(1, 3) == 11);
    CHECK(elements(dl::slice<"W">(blocked, 3, 4)) == numbers{6, 7, 14, 15, 22});
    CHECK(elements(dl::tile<"C=4">(blocked, 1)) == numbers{16, 18, 20, 22});
    CHECK(dl::broadcast_to(blocked, dl::shape<"N=2, C=5, W=4">{})(1, 3, 1) == 11);
    CHECK(elements(dl::slice<"C">(blocked, 1, 2)) == numbers{1, 3, 5, 7});
    CHECK(outcome(dl::try_slice<"C">(blocked, 1, 3)) ==
          "slice: axis 0 of (C=5, W=4) lies in blocks of 2, so this would need a copy");
    CHECK(fails_with(dl::try_tile<"C=3">(blocked, 0), dl::errc::needs_copy));
    CHECK(fails_with(dl::try_rearrange<"C W -> (C W)">(blocked), dl::errc::needs_copy));
  }
}

TEST_CASE("copy matches dimensions by name") {
  for (const auto& [n, h, w, c] :
       {std::array{2, 3, 5, 3}, {1, 9, 70, 20}, {3, 1, 1, 1}, {2, 30, 30, 2}, {0, 2, 2, 2}}) {
    const dl::shape<"N, H, W, C"> extents{n, h, w, c};
    numbers data = counting(extents.size());
    const dl::view source{data, extents};
    const auto check = [&](const auto& from, const auto& mapping) {
      numbers storage(static_cast<std::size_t>(mapping.required_span_size()), -1);
      const dl::view to{storage, mapping};
      dl::copy(from, to);
      bool same = true;
      dl::for_each_index(from.shape(), [&](auto index) { same = same && to(index) == from(index); });
      CHECK(same);
      CHECK(std::count(storage.begin(), storage.end(), -1) == mapping.required_span_size() - to.size());
    };
    check(source, dl::packed(extents));
    check(source, dl::packed(dl::permute<"NCHW">(extents)));
    check(dl::slice<"W">(source, -1, INT64_MIN, -1), dl::packed(dl::permute<"CWHN">(extents)));
    check(dl::slice<"C">(source, 0, c), dl::pitched<"H", 7>(extents));
    check(source, dl::blocked<"C", 8>(dl::permute<"NCHW">(extents)));
  }
}

TEST_CASE("copy refuses shapes that differ") {
  numbers from = counting(6);
  numbers to(8);
  CHECK(RAISED(dl::copy(dl::view{from, Plane{}}, dl::view{to, dl::shape<"W=?, H=2">{4}}), 0) ==
        "copy: W=3 of (H=2, W=3) does not match W=4 of (W=4, H=2)");
  CHECK(outcome(dl::try_copy(dl::view{from, Plane{}}, dl::view{to, dl::shape<"H=2, C=3">{}})) ==
        "copy: no dimension 'C' in (H=2, W=3)");
  CHECK(to == numbers(8));
  CHECK(dl::try_copy(dl::view{from, Plane{}}, dl::view{to, dl::shape<"2, 3">{}}).has_value());
  CHECK(to[5] == 5);
}

TEST_CASE("dispatch calls the first pattern that fits") {
  const auto pattern = [](auto typed) {
    return std::string{dl::text<decltype(typed)>.view()} + dl::to_string(typed).c_str();
  };
  const auto choose = [&](const auto& shape) { return dl::dispatch<"N, H, W, C=3", "N, C=3, H, W">(shape, pattern); };
  CHECK(choose(dl::dyn_shape{1, 3, 2, 3}) == "(N=?, H=?, W=?, C=3)(N=1, H=3, W=2, C=3)");
  CHECK(choose(dl::dyn_shape{"NCHW", {1, 3, 2, 3}}) == "(N=?, C=3, H=?, W=?)(N=1, C=3, H=2, W=3)");
  CHECK(choose(dl::shape<"1, 3, 5, 5">{}) == "(N=?, C=3, H=?, W=?)(N=1, C=3, H=5, W=5)");
  CHECK(RAISED(choose(dl::dyn_shape{1, 4, 4, 4})) ==
        "dispatch: (1, 4, 4, 4) fits none of (N=?, H=?, W=?, C=3), (N=?, C=3, H=?, W=?)");
  CHECK(fails_with(dl::try_dispatch<"N">(dl::parse("?"), [](auto /*typed*/) {}), dl::errc::no_match));
  CHECK(dl::try_dispatch<"N=2", "N">(dl::dyn_shape{7}, [](auto typed) { return typed.size(); }) == 7);
}

TEST_CASE("the most negative step takes the last element") {
  static constexpr int data[] = {0, 1, 2};
  // Python: [0, 1, 2][-1:-9:-2**63] is [2].
  static_assert(dl::slice<"W", -1, -9, INT64_MIN>(dl::view{data, dl::shape<"W=3">{}})(0) == 2);
  const auto last = dl::slice<"W">(dl::view{data, dl::shape<"W=?">{3}}, -1, -9, INT64_MIN);
  CHECK((last.size() == 1 && last(0) == 2));
  CHECK(dl::try_slice<"W">(dl::view{data, dl::shape<"W=?", unsigned>{3}}, -1, -9, INT64_MIN).error().code() ==
        dl::errc::overflow);
}

TEST_CASE("a reversed view does not broadcast to an unsigned index type") {
  const int data[] = {0, 1, 2};
  const auto reversed = dl::slice<"W">(dl::view{data, dl::shape<"W=?", int>{3}}, -1, -9, -1);
  CHECK(dl::try_broadcast_to(reversed, dl::shape<"H=2, W=3", unsigned>{}).error().message() ==
        "broadcast_to: the offsets of (H=2, W=3) with strides (0, -1) do not fit the index type, which holds 0 to "
        "4294967295");
}
