#include <map>
#include <random>
#include <set>
#include <support/testing.hpp>
#include <unordered_map>
#include <unordered_set>
#include <vector>

namespace {
template <class T>
constexpr std::size_t hash_of(const T& value) {
  return std::hash<T>{}(value);
}

static_assert(hash_of(dl::shape<"batch, C=3, 7", int>{2}) == hash_of(dl::parse<64>("batch=2, C=3, 7")));
static_assert(hash_of(dl::layouts::NHWC) == hash_of(dl::dyn_layout{"N H W C"}));
static_assert(dl::shape<"N, C=3">{2} < dl::parse("N=2, C=4") && dl::layouts::NCHW < dl::dyn_layout{"NHWC"});
static_assert(dl::fixed_string{"ab"} < dl::fixed_string{"abc"} && "b" > dl::fixed_string{"abc"} &&
              dl::fixed_string{"z"} < std::string_view{"\xC3\x97"});
}  // namespace

TEST_CASE("shapes are ordered as lists of (name, extent) are") {
  using plain = std::vector<std::pair<std::string, std::int64_t>>;
  std::mt19937 random{3};
  const auto draw = [&] {
    std::pair<dl::dyn_shape, plain> both;
    for (auto rank = random() % 4; rank-- != 0;) {
      const std::string name = std::array{"", "", "N", "n", "NN", "batch", "bath"}[random() % 7];
      const std::int64_t extent = std::array<std::int64_t, 3>{dl::dynamic, 0, 2}[random() % 3];
      if (both.first.contains(name)) continue;
      both.first = dl::append(both.first, name, extent);
      both.second.emplace_back(name, extent);
    }
    return both;
  };
  for (int round = 0; round != 5000; ++round) {
    const auto [a, plain_a] = draw();
    const auto [b, plain_b] = draw();
    REQUIRE(((a < b) == (plain_a < plain_b) && std::is_eq(a <=> b) == (a == b)));
    REQUIRE((hash_of(a) == hash_of(b)) == (a == b));
  }
}

TEST_CASE("shapes, layouts and fixed strings are keys") {
  const dl::shape<"N, C=3"> typed{2};
  CHECK(std::map<dl::dyn_shape, int>{{dl::parse("N=2, C=3"), 1}, {{2, 3}, 2}}.at(typed) == 1);
  CHECK(std::unordered_map<dl::dyn_shape, int>{{dl::parse("N=2, C=3"), 1}, {{2, 3}, 2}}.at(typed) == 1);
  CHECK(std::unordered_set<dl::shape<"N, C=3">>{typed, typed}.size() == 1);
  CHECK(std::set<dl::dyn_layout>{dl::layouts::NC, typed.layout(), dl::layouts::HWC}.size() == 2);
  CHECK(hash_of(dl::to_string(typed)) == hash_of(std::string_view{"(N=2, C=3)"}));
}

TEST_CASE("the usual extents spread over the low bits of a hash") {
  std::set<std::size_t> buckets;
  for (int m = 1; m <= 32; ++m) {
    for (int n = 1; n <= 32; ++n) buckets.insert(hash_of(dl::dyn_shape{256 * m, 256 * n}) % 1024);
  }
  // 1,024 random numbers fill 647 of 1,024 buckets, give or take 10.
  CHECK(buckets.size() > 600);
}
