#include <support/testing.hpp>
#include <vector>

TEST_CASE("checked sums and products agree with 128-bit arithmetic, in whichever form this build has") {
  __extension__ using wide = __int128;
  std::vector<std::int64_t> edges{INT64_MIN};
  for (const std::int64_t edge :
       std::array<std::int64_t, 6>{1, INT32_MAX, UINT32_MAX, 3'037'000'499, INT64_MAX / 2, INT64_MAX - 1}) {
    edges.insert(edges.end(), {edge - 1, edge, edge + 1, 1 - edge, -edge, -1 - edge});
  }
  for (const std::int64_t a : edges) {
    for (const std::int64_t b : edges) {
      CAPTURE(a, b);
      std::int64_t sum = 0;
      std::int64_t product = 0;
      const bool sum_fits = dl::detail::checked_add(a, b, sum);
      const bool product_fits = dl::detail::checked_multiply(a, b, product);
      REQUIRE((sum == static_cast<std::int64_t>(wide{a} + b) && sum_fits == (sum == wide{a} + b)));
      REQUIRE((product == static_cast<std::int64_t>(wide{a} * b) && product_fits == (product == wide{a} * b)));
    }
  }
}
