#include <array>
#include <atomic>
#include <numeric>
#include <support/testing.hpp>
#include <vector>

#if __has_include(<eigen3/Eigen/Core>)
#include <eigen3/Eigen/Core>
#endif

namespace {
constexpr const char* has_gaps = "view: the storage may have gaps between its elements; pass a pointer and strides";

/// Four of some numbers, `step` apart.
struct spaced {
  int* first;
  std::size_t step;

  [[nodiscard]] int* data() const { return first; }
  [[nodiscard]] static std::size_t size() { return 4; }
};

struct indexed : spaced {
  int& operator[](std::size_t i) const { return first[i * step]; }
};

struct iterated : spaced {
  struct iterator {
    int* at;
    std::size_t step;
    int& operator*() const { return *at; }
    void operator++() { at += step; }
  };
  [[nodiscard]] iterator begin() const { return {first, step}; }
};

struct with_stride : spaced {
  [[nodiscard]] std::size_t stride() const { return step; }
};

struct base {
  int value;
};
struct same_size : base {};

struct handle {
  int* address;
  operator int*() const { return address; }
};
}  // namespace

TEST_CASE("a C array is storage of a known size") {
  int numbers[] = {10, 11, 12};
  const auto reversed = dl::strided(dl::shape<"W=3">{}, {-1});
  CHECK(dl::view{numbers, reversed}(2) == 10);
  CHECK(dl::view{numbers + 2, reversed}(2) == 10);
  CHECK(RAISED(dl::view{numbers, dl::shape<"H, W=2">{2}}) ==
        "view: (H=2, W=2) spans 4 elements but its storage holds 3");
  CHECK(RAISED(dl::packed_view<const int, dl::shape<"W">>{numbers, dl::shape<"W">{4}}).ends_with("holds 3"));
  CHECK(fails_with(dl::try_view(numbers, dl::shape<"4">{}), dl::errc::out_of_bounds));
}

TEST_CASE("whatever converts to a pointer still makes a view") {
  int number = 5;
  CHECK(dl::packed_view<int, dl::shape<"1">>{handle{&number}, dl::shape<"1">{}}(0) == 5);
  CHECK(dl::packed_view<int, dl::shape<"0">>{nullptr, dl::shape<"0">{}}.data() == nullptr);
  std::vector<same_size> derived{{{1}}, {{2}}};
  CHECK(dl::packed_view<base, dl::shape<"2">>{derived, dl::shape<"2">{}}(1).value == 2);
}

TEST_CASE("storage with gaps is refused") {
  std::array<int, 8> numbers{};
  std::iota(numbers.begin(), numbers.end(), 0);
  constexpr dl::shape<"2, 2"> square;
  const auto check = [&](auto close, auto apart) {
    CHECK(dl::view{close, square}(1, 1) == 3);
    CHECK(RAISED(dl::view{apart, square}) == has_gaps);
    CHECK(outcome(dl::try_view(apart, square)) == has_gaps);
  };
  check(indexed{{numbers.data(), 1}}, indexed{{numbers.data(), 2}});
  check(iterated{{numbers.data(), 1}}, iterated{{numbers.data(), 2}});
  const dl::view row{numbers, dl::shape<"W=8">{}};
  check(dl::slice<"W">(row, 0, 4, 1), dl::slice<"W">(row, 0, 8, 2));
  check(dl::slice<"W">(row, 0, 4, 1), dl::slice<"W">(row, 7, 3, -1));

  const with_stride cannot_say{{numbers.data(), 2}};
  CHECK(outcome(dl::try_view(cannot_say, square)) == has_gaps);
  const spaced trusted{numbers.data(), 1};
  CHECK(dl::view{trusted, square}(1, 1) == 3);

#if __has_include(<eigen3/Eigen/Core>)
  Eigen::Map<Eigen::MatrixXi> matrix{numbers.data(), 4, 2};
  check(matrix.block(0, 0, 4, 1), matrix.block(0, 0, 2, 2));
  Eigen::Map<Eigen::MatrixXi> wide{numbers.data(), 2, 4};
  check(wide.leftCols(2), wide.row(0));
#endif
}

TEST_CASE("copy reads and writes elements that cannot themselves be copied") {
  std::array<std::atomic<int>, 10> shared{};
  const std::array<int, 10> given{0, 1, 2, 3, 4, 5, 6, 7, 8, 9};
  std::array<int, 10> turned{};
  dl::copy(dl::view{given, dl::shape<"H=5, W=2">{}}, dl::view{shared, dl::shape<"H=5, W=2">{}});
  dl::copy(dl::view{shared, dl::shape<"H=5, W=2">{}}, dl::view{turned, dl::shape<"W=2, H=5">{}});
  CHECK(turned == std::array{0, 2, 4, 6, 8, 1, 3, 5, 7, 9});
}

TEST_CASE("a view that is empty at run time needs no copy and cannot overflow") {
  int numbers[6]{};
  using Batch = dl::shape<"N, H=2, W=3", int>;
  CHECK(dl::try_rearrange<"N H W -> N (W H)">(dl::view{numbers, Batch{0}})->shape() == dl::shape<"N=0, 6">{});
  CHECK(fails_with(dl::try_rearrange<"N H W -> N (W H)">(dl::view{numbers, Batch{1}}), dl::errc::needs_copy));
  CHECK(dl::try_strided(Batch{0}, fixed<1>, fixed<1>, fixed<1 << 30>)->required_span_size() == 0);
  CHECK(fails_with(dl::try_strided(Batch{1}, fixed<1>, fixed<1>, fixed<1 << 30>), dl::errc::overflow));

  const auto reversed = dl::slice<"W", -1, -9, -1>(dl::view{numbers, dl::shape<"W=3", int>{}});
  CHECK(dl::try_broadcast_to(reversed, dl::shape<"H, W=3", unsigned>{0})->size() == 0);
  CHECK(fails_with(dl::try_broadcast_to(reversed, dl::shape<"H, W=3", unsigned>{2}), dl::errc::overflow));
}

TEST_CASE("index_at answers quickly, or states its limit") {
  constexpr dl::shape<"1000, 1000, 1000, 1000"> cube;
  CHECK(!dl::strided(cube, {2, 2, 2, 2}).index_at(3999));
  CHECK(!dl::strided(cube, {600, 30, 12, 18}).index_at(300'003));
  CHECK(
      RAISED(dl::strided(dl::shape<"999, 999, 999, 999, 2">{}, {9, 9, 9, 9, 1}).index_at(18'005)) ==
      "index_at: the strides of (999, 999, 999, 999, 2) interleave too much to search; the limit in steps is 1048576");
}
