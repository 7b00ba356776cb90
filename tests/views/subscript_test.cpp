// `[]` and `pick` of a plain view skip the rule's program. Here they are held to it, and to the mapping's own offsets.
#include <array>
#include <dimlit/algebra.hpp>
#include <dimlit/vectors.hpp>
#include <support/testing.hpp>

namespace {
using dl::at;

alignas(16) constexpr std::array<int, 2048> cells{};
constexpr const int* middle = cells.data() + 1024;

void check_pick(const auto& v, auto... indices) {
  // The checked rule has no shortcut.
  const auto by_program = dl::detail::run<dl::detail::subscript_rule>({}, v, indices...);
  const auto direct = dl::pick(v, indices...);
  static_assert(std::is_same_v<decltype(direct), decltype(by_program)>);
  CHECK(direct.mapping() == by_program.mapping());
  CHECK(direct.data() == by_program.data());
}

void check_subscripts(const auto& v) {
  const auto [a, b, c] = v.shape();
  if (a != 0) check_pick(v, a - 1);
  if (b != 0) check_pick(v, at<"B">(b - 1));
  if (c != 0) check_pick(v, at<"C">(c - 1));
  if (a != 0 && c != 0) check_pick(v, at<"C">(c - 1), at<"A">(a - 1));
  if (v.size() != 0) CHECK(&v[at<"B">(b - 1)][a - 1][c - 1] == v.data() + v.mapping()(a - 1, b - 1, c - 1));
}
}  // namespace

TEST_CASE("a subscript of a plain view gives what the rule's program gives") {
  for (const int m : {0, 1, 3}) {
    for (const int n : {0, 1, 4}) {
      CAPTURE(m, n);
      check_subscripts(dl::view{middle, dl::shape<"A=?, B=5, C=?">{m, n}});
      check_subscripts(dl::view{middle, dl::shape<"A=1, B=?, C=?", unsigned>{m, n}});
      check_subscripts(dl::view{middle, dl::mapping<"(A=?, B=2, C=?):(?, 7, ?)", int>{m, n, -40, 3}});
      check_subscripts(dl::cast<dl::aligned_view<const int, dl::shape<"A, B, C=8">>>(
          dl::view{middle, dl::shape<"A, B, C=8">{m, n}}));
    }
    check_pick(dl::view{middle, dl::mapping<"(A=3, B=0, C=?):(9, 3, 1)">{m}}, 2);
  }
}
