#include <dimlit/dyn_view.hpp>
#include <dimlit/edges.hpp>
#include <numeric>
#include <support/testing.hpp>
#include <vector>

// tests/reference has the shapes that NumPy, ONNX and PyTorch give. These are the types, names, views and sentences.
namespace {
using dl::shape;

constexpr shape<"N=?, H=8, W=6"> x{2};
static_assert(is_a<shape<"N=?, K=5, W=6">>(dl::index<"H">(x, shape<"K=5">{})));
static_assert(is_a<shape<"K=5, H=8">>(dl::index<"N, W">(x, shape<"K=5">{})));
static_assert(is_a<shape<"N=?, H=8, W=2">>(dl::take_along_axis<"W">(x, shape<"1, 8, 2">{})));
static_assert(is_a<shape<"N=?, H=12, W=6">>(dl::resize<"H", 3, 2>(x)) && dl::resize<"N">(x, 5, 4)["N"] == 2);
static_assert(is_a<shape<"N=?, H=3, W=6, 3">>(dl::unfold<"H", 3, 2>(x)));
static_assert(is_a<shape<"4">>(dl::arange<10, 0, -3>()) && is_a<shape<"?">>(dl::arange(7)) &&
              dl::arange(-7).size() == 0);
static_assert(is_a<shape<"N=?, H=8, W=4">>(dl::split_with_sizes<"W", 2, 4>(x).get<1>()));
static_assert(dl::split_with_sizes<"W", 2, 4>(x)[1] == dl::parse("N=2, H=8, W=4"));
}  // namespace

TEST_CASE("the rules for indices and parts say what is wrong") {
  CHECK(outcome(dl::try_index(x, {0, 1, 2}, x, x)) ==
        "index: got 2 shapes of indices for 3 dimensions of (N=2, H=8, W=6)");
  CHECK(fails_with(dl::try_index(x, {0, 0}, x), dl::errc::bad_axis));
  CHECK(fails_with(dl::try_split_with_sizes<"W", 2, 3>(x), dl::errc::extent_mismatch));
  CHECK(fails_with(dl::try_array_split<"W", 0>(x), dl::errc::invalid_argument));
  CHECK(fails_with(dl::try_arange(-INT64_MAX, INT64_MAX), dl::errc::overflow));
  CHECK(dl::arange(INT64_MAX, -INT64_MAX).size() == 0);
  CHECK(fails_with(dl::try_resize(x, 1, INT64_MAX, INT64_MAX), dl::errc::overflow));
  CHECK(RAISED(dl::split_with_sizes(x, "W", {2, 4})[2]) == "split_with_sizes: there is no part 2 among 2");
  CHECK(fails_with(dl::try_split_with_sizes(x, "W", std::vector<int>{}), dl::errc::out_of_bounds));
  CHECK(dl::split_with_sizes(dl::parse("?, 3"), 0, {dl::dynamic, 4})[1] == dl::dyn_shape{4, 3});
}

TEST_CASE("a view's windows and parts hold the elements that their definitions say") {
  std::vector<int> cells(64);
  std::iota(cells.begin(), cells.end(), 0);
  const auto check = [](const auto& whole) {
    const auto windows = dl::unfold<"W">(whole, 3, 2);
    REQUIRE(windows.shape() == dl::parse("H=4, W=3, 3"));
    for (int i = 0; i != 36; ++i) CHECK(windows(i / 9, i / 3 % 3, i % 3) == whole(i / 9, i / 3 % 3 * 2 + i % 3));
    const auto [left, none, right] = dl::split_with_sizes<"W", 3, 0, 5>(whole);
    REQUIRE((left.size() == 12 && none.size() == 0 && right.size() == 20));
    for (int i = 0; i != 32; ++i)
      CHECK((i % 8 < 3 ? left(i / 8, i % 8) : right(i / 8, i % 8 - 3)) == whole(i / 8, i % 8));
  };
  check(dl::view{cells.data(), shape<"H=4, W=8">{}});
  check(dl::transpose(dl::view{cells.data(), shape<"W=?, H=?">{8, 4}}));
  check(dl::dyn_view{dl::slice<"W">(dl::view{cells.data(), shape<"H=4, W=16">{}}, -1, 0, -2)});

  const dl::view blocks{cells.data(), dl::blocked<"W", 4>(shape<"H=4, W=8">{})};
  CHECK(dl::split_with_sizes<"W", 4, 4>(blocks)[1](2, 1) == blocks(2, 5));
  CHECK(fails_with(dl::try_unfold<"W">(blocks, 3), dl::errc::needs_copy));
  CHECK(fails_with(dl::try_split_with_sizes<"W", 1, 7>(blocks), dl::errc::needs_copy));
}
