#include <dimlit/dyn_view.hpp>
#include <mappings/drawn_mapping.hpp>
#include <numeric>
#include <support/testing.hpp>

namespace {
using laws::numbers;

numbers counted(std::int64_t count) { return laws::steps(count); }

/// In row-major order.
numbers elements(const dl::dyn_view<const std::int64_t>& v) {
  numbers all;
  const dl::dyn_mapping order = dl::packed(v.shape());
  for (std::int64_t i = 0; i != v.size(); ++i) {
    if (const auto index = order.index_at(i)) all.push_back(v(*index));
  }
  return all;
}

/// Whether one stride for each dimension gives these row-major offsets.
bool has_strides(const numbers& offsets, const numbers& extents) {
  std::vector<numbers> axes;
  std::int64_t weight = 1;
  for (auto extent = extents.rbegin(); extent != extents.rend(); weight *= *extent++) {
    axes.push_back(laws::steps(*extent, *extent > 1 ? laws::element(offsets, weight) - offsets[0] : 0));
  }
  axes.push_back({offsets[0]});
  return laws::sums(axes) == offsets;
}
}  // namespace

TEST_CASE("a dyn_view is indexed and cut like a typed one") {
  numbers data = counted(30);
  // NumPy: a = arange(30).reshape(2, 5, 3)[:, :4].
  const dl::dyn_view a{data, dl::dyn_shape{"HWC", {2, 4, 3}}, {15, 3, 1}};
  CHECK((a(1, 2, 1) == 22 && a(dl::at<"C">(1), dl::at<"H">(1), dl::at<"W">(2)) == 22 && !a.is_contiguous()));
  CHECK((dl::permute(a, "CHW")(1, 1, 2) == 22 && dl::permute<"WCH">(a)(2, 1, 1) == 22 &&
         dl::transpose(a, {0, 2, 1})(1, 1, 2) == 22));
  CHECK(elements(dl::slice(a, "W", -1, 0, -2)[dl::at<"C">(2)]) == numbers{11, 5, 26, 20});
  CHECK((dl::slice<"H">(a, 1, 2)(0, 0, 0) == 15 && dl::squeeze(dl::slice<"H", 1, 2>(a), "H").rank() == 2));
  CHECK((dl::reshape(a, {2, -1})(1, 7) == 22 && dl::rearrange(a, "H (a b) C -> b H a C", "b=2")(0, 1, 1, 1) == 22));
  CHECK(dl::broadcast_to(a[1][2], dl::dyn_shape{7, 3})(6, 1) == 22);
  CHECK(RAISED(dl::permute(a, "CHX")) == "permute: no dimension 'X' in (H=2, W=4, C=3); did you mean 'W'?");
  CHECK(RAISED(a[2]) == "index 2 is out of bounds for H=2 of (H=2, W=4, C=3)");
  CHECK(fails_with(dl::try_reshape(a, {dl::dynamic, 3}), dl::errc::unknown_extent));
  CHECK(fails_with(dl::try_flatten(a), dl::errc::needs_copy));
  CHECK(dl::dyn_view<int>{}.size() == 0);

  // Run-time text makes one of a typed view.
  const dl::view typed{data, dl::shape<"H=5, W=6">{}};
  CHECK((is_a<dl::dyn_view<std::int64_t>>(dl::permute(typed, "WH")) && dl::permute(typed, "WH")(1, 2) == 13));
}

TEST_CASE("a dyn_view checks its storage") {
  numbers data = counted(6);
  CHECK(RAISED(dl::dyn_view{data, dl::dyn_shape{2, 4}}) == "view: (2, 4) spans 8 elements but its storage holds 6");
  CHECK(fails_with(dl::try_view(data, dl::parse("?, 3")), dl::errc::unknown_extent));
  CHECK(dl::dyn_view{data, dl::dyn_shape{2, 3}, {-3, 1}}(0, 0) == 3);
  CHECK(RAISED(dl::dyn_view{data.data(), dl::dyn_shape{2}, {INT64_MAX / 2}}).starts_with("view: (2) spans"));
  CHECK(RAISED(dl::dyn_view{data.data(), dl::dyn_shape{2, 3}, {1}}) ==
        "strided: (2, 3) has 2 dimensions but got 1 stride");
}

TEST_CASE("cast and dispatch give a dyn_view a type") {
  numbers data = counted(12);
  const dl::dyn_view any{data, dl::dyn_shape{"HWC", {2, 2, 3}}};
  using Image = dl::packed_view<const std::int64_t, dl::shape<"H, W, C=3", int>>;
  CHECK(dl::cast<Image>(any)(1, 0, 2) == 8);
  CHECK(outcome(dl::try_cast<Image>(dl::slice(any, "W", 0, 1))) == "cast: (H=2, W=1, C=3):(6, 3, 1) is not packed");
  CHECK(fails_with(dl::try_cast<Image>(any[0]), dl::errc::rank_mismatch));
  const auto blue = [](dl::any_view auto v) { return v[dl::at<"C">(2)](1, 0); };
  CHECK(dl::dispatch<"C=3, H, W", "H, W, C=3">(dl::permute(any, "CHW"), blue) == 8);
  CHECK(dl::try_dispatch<"C=3, H, W", "H, W, C=3">(any, blue) == 8);
  CHECK(outcome(dl::try_dispatch<"H, W, C=4">(any, blue)) == "dispatch: (H=2, W=2, C=3) fits none of (H=?, W=?, C=4)");
  const dl::dyn_view blocks{data, dl::parse_mapping("(H=1, W=1, C=(2, 2)):(0, 0, (1, 4))")};
  CHECK(fails_with(dl::try_dispatch<"H, W, C">(blocks, blue), dl::errc::needs_copy));
}

TEST_CASE("reshape gives a view exactly where strides exist") {
  mapping_drawer drawer{9};
  numbers data = counted(4000);
  int views = 0;
  int copies = 0;
  for (int round = 0; round != 1500; ++round) {
    numbers from{drawer.between(1, 4), drawer.between(1, 4), drawer.between(1, 3) * 2};
    numbers strides{0, 0, drawer.between(-2, 2)};
    strides[1] = strides[2] * from[2] + drawer.between(0, 3) / 3;
    strides[0] = strides[1] * from[1] + drawer.between(0, 3) / 3;
    const dl::view v{data, dl::strided(dl::shape<"?, ?, ?">{from[0], from[1], from[2]}, strides)};
    numbers to{1, 1, 1};
    for (std::int64_t rest = v.size(), factor = 2; rest != 1;) {
      while (rest % factor != 0) ++factor;
      to[static_cast<std::size_t>(drawer.between(0, 2))] *= factor;
      rest /= factor;
    }
    CAPTURE(v.mapping(), to);
    const auto typed = dl::try_reshape(v, dl::shape<"?, ?, ?">{to[0], to[1], to[2]});
    const auto untyped = dl::try_reshape(v, to);
    const numbers expected = elements(v);
    REQUIRE((typed.has_value() == has_strides(expected, to) && untyped.has_value() == typed.has_value()));
    REQUIRE(
        (typed ? elements(*typed) == expected && elements(*untyped) == expected : typed.error() == untyped.error()));
    ++(typed ? views : copies);
  }
  CHECK(std::min(views, copies) > 300);
}

TEST_CASE("copy moves every element between any two mappings, and nothing else") {
  mapping_drawer drawer{10};
  const char* const blocks[] = {"", "", "2a", "4b", "3b", "4b2a2b", "6a", "8c"};
  const char* const orders[] = {"abc", "acb", "bac", "cba", "bca"};
  for (int round = 0; round != 700; ++round) {
    const dl::dyn_shape shape{"a, b, c",
                              {drawer.between(1, 7), drawer.between(1, 9), drawer.between(1, round % 9 == 0 ? 70 : 5)}};
    const auto draw = [&] {
      const dl::dyn_mapping m =
          dl::tagged(shape, std::string{orders[drawer.between(0, 4)]} + blocks[drawer.between(0, 7)]);
      return drawer.between(0, 9) == 0 ? dl::swizzle<1, 0, 2>(m) : m;
    };
    const dl::dyn_mapping source = draw();
    const dl::dyn_mapping target = draw();
    std::vector<std::uint16_t> in(static_cast<std::size_t>(source.required_span_size()));
    std::iota(in.begin(), in.end(), std::uint16_t{1});
    std::vector<std::uint16_t> out(static_cast<std::size_t>(target.required_span_size()));
    std::vector<std::uint16_t> expected = out;
    const auto from = dl::try_slice(dl::dyn_view{in, source}, "c", -1, -99, -1).value_or(dl::dyn_view{in, source});
    const dl::dyn_view<std::uint16_t> used = round % 3 == 0 ? from : dl::dyn_view{in, source};
    for (std::int64_t i = 0; i != shape.size(); ++i) {
      expected[static_cast<std::size_t>(target.flat(i))] = used.data()[used.mapping().flat(i)];
    }
    CAPTURE(used.mapping(), target);
    dl::copy(dl::permute(used, "c, a, b"), dl::dyn_view{out, target});
    REQUIRE(out == expected);
  }
  numbers data = counted(8);
  CHECK(outcome(dl::try_copy(dl::dyn_view{data, dl::dyn_shape{4}}, dl::view{data, dl::shape<"3">{}})) ==
        "copy: axis 0 (4) of (4) does not match axis 0 (3) of (3)");
}
