// Inputs on which well-known libraries gave a wrong shape. The right values are NumPy's, ONNX's or plain arithmetic.
// Those about strides, DLPack, printing and construction are with the tests of those.
#include <support/append.hpp>
#include <support/testing.hpp>

namespace {
/// The same extents in a type that knows none of them.
template <class S>
auto hidden(const S& shape) {
  constexpr auto unknown = [] {
    dl::fixed_string<2 * S::rank()> text;
    for (std::size_t axis = 0; axis < S::rank(); ++axis) append_text(text, "?,");
    return text;
  }();
  return dl::cast<dl::shape<unknown>>(shape);
}

/// Runs a rule on static, hidden and run-time operands. No `expected` text means an error.
template <dl::fixed_string... Operands>
void check(auto rule, std::string_view expected = {}) {
  const auto agrees = [&](const auto& result) { return expected.empty() ? !result : outcome(result) == expected; };
  CAPTURE(expected);
  CHECK(agrees(rule(dl::shape<Operands>{}...)));
  CHECK(agrees(rule(hidden(dl::shape<Operands>{})...)));
  CHECK(agrees(rule(dl::parse(Operands)...)));
}

constexpr auto round_up = dl::rounding::ceil;
constexpr auto same = dl::padding::same;
}  // namespace

TEST_CASE("windows at the edge") {
  check<"1, 1, 6, 7">(
      [](const auto& x) { return dl::try_pool<dl::window{.size = 1, .stride = 2, .rounding = round_up}>(x); },
      "(1, 1, 3, 4)");
  check<"1, 1, 5, 5">(
      [](const auto& x) { return dl::try_pool<dl::window{.size = 2, .stride = 2, .rounding = round_up}>(x); },
      "(1, 1, 3, 3)");
  check<"1, 1, 4">([](const auto& x) { return dl::try_pool<dl::window{.size = 3, .stride = 2, .dilation = 2}>(x); });
  check<"1, 1, 4", "1, 1, 3">(
      [](const auto& x, const auto& w) { return dl::try_conv<dl::window{.stride = 2, .dilation = 2}>(x, w); });
  check<"1, 16, 16, 16", "16, 16, 3, 3">(
      [](const auto& x, const auto& w) { return dl::try_conv<dl::window{.dilation = 2, .padding = same}>(x, w); },
      "(1, 16, 16, 16)");
  check<"1, 3, 32, 32", "3, 3, 3, 3">(
      [](const auto& x, const auto& w) { return dl::try_conv_transpose<dl::window{.padding = same}>(x, w); },
      "(1, 3, 32, 32)");
}

TEST_CASE("zeros, ones and minus ones") {
  check<"0, 4">([](const auto& x) { return dl::try_reshape<"0, -1">(x); });
  check<"0, 4">([](const auto& x) { return dl::try_reshape<"-1, 2">(x); }, "(0, 2)");
  check<"3, 3, 3">([](const auto& x) { return dl::try_reshape(x, {3U, -1}); }, "(3, 9)");
  check<"1, 1", "0, 1">([](const auto& a, const auto& b) { return dl::try_broadcast(a, b); }, "(0, 1)");
  check<"2, 1", "0, 1">([](const auto& a, const auto& b) { return dl::try_broadcast(a, b); });
  check<"8">([](const auto& x) { return dl::try_slice<0, 7, INT64_MIN, -1>(x); }, "(8)");
  check<"8">([](const auto& x) { return dl::try_slice<0>(x, 7, INT64_MIN, -1); }, "(8)");
  check<"1, 2, 3", "32, 3, 4">([](const auto& a, const auto& b) { return dl::try_einsum<"...ij,...jk->...ik">(a, b); },
                               "(32, i=2, k=4)");
}

static_assert(is_a<dl::shape<"5x4x3x3x2">>(dl::broadcast(dl::shape<"5x4x3x3x1">{}, dl::shape<"?x3x1x2">{4})));
static_assert(fails_with(dl::try_broadcast(dl::shape<"a=2, b=2">{}, dl::shape<"b=2, a=2">{}), dl::errc::name_mismatch));
static_assert(fails_with(dl::try_make<dl::shape<"2, 2, 1, ?">>(2305843009213693952), dl::errc::overflow));
static_assert(fails_with(dl::try_size_bytes(dl::shape<"2147483647, 2147483647">{}, 8), dl::errc::overflow));
static_assert(dl::text<dl::shape<"?, 3, ?, ?">, dl::styles::list> == "[-1, 3, -1, -1]");
