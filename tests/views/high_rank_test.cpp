#include <dimlit/dyn_view.hpp>
#include <numeric>
#include <support/testing.hpp>
#include <vector>

// Strides are traced like extents, so the longest programs come from views of the highest rank.
namespace {
constexpr dl::fixed_string eight = "?, ?, ?, ?, ?, ?, ?, ?, ";
using Widest = dl::shape<"A=?, ?, ?, ?, ?, ?, ?, ?, " + eight + eight + eight + eight + eight + eight +
                         "?, ?, ?, ?, ?, ?, ?, Z=?">;

/// (A=3, 1, ..., 1, Z=4).
template <std::size_t... Axis>
Widest widest(std::index_sequence<Axis...> /*axes*/) {
  return Widest{(Axis == 0 ? 3 : Axis == dl::max_rank - 1 ? 4 : 1)...};
}

/// The elements at (0, 0, ..., 0, 0) and at the last index.
template <class View>
std::pair<int, int> corners(const View& v) {
  std::int64_t last = 0;
  for (std::size_t axis = 0; axis != View::rank(); ++axis) {
    last += (v.shape().extents()[axis] - 1) * v.mapping().strides()[axis];
  }
  return {*v.data(), v.data()[last]};
}
}  // namespace

TEST_CASE("every mapping and view operation takes 64 run-time extents") {
  const Widest s = widest(std::make_index_sequence<dl::max_rank>{});
  std::vector<int> data{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};
  const dl::view v{data, dl::strided(s, dl::packed(s).strides())};
  CHECK(v.is_contiguous());
  CHECK(dl::pitched<"A">(s, 8).required_span_size() == 2 * 8 + 4);
  CHECK(dl::blocked<"A", 2>(s).required_span_size() == 16);
  CHECK(corners(dl::slice<"Z">(v, 1, 3)) == std::pair{1, 10});
  CHECK(corners(dl::tile<"A=2, Z=2">(v, 1, 0)) == std::pair{8, 9});
  CHECK(corners(dl::broadcast_to(v, s)) == std::pair{0, 11});
  CHECK(dl::rearrange<"... -> (...)">(v)(7) == 7);
}

TEST_CASE("a call that outgrows its short lists gets longer ones, and the same answers") {
  std::vector<int> data(1 << 14);
  std::iota(data.begin(), data.end(), 0);
  // Eight dimensions go in and nine come out, so only the result is too long.
  const dl::view eight_axes{data, dl::strided(dl::shape<"A=?, 2, 2, 2, 2, 2, 2, 2">{6}, 128, 64, 32, 16, 8, 4, 2, 1)};
  CHECK(corners(dl::rearrange<"(A b) ... -> b A ...", "b=2">(eight_axes)) == std::pair{0, 6 * 128 - 1});
  CHECK(outcome(dl::try_rearrange<"(A b) ... -> b A ...", "b=4">(eight_axes)) ==
        "rearrange: A=6 of (A=6, 2, 2, 2, 2, 2, 2, 2) is not divisible by b=4");

  // Fourteen labels, of which the first is the highest bit.
  const dl::dyn_view bits{data, dl::dyn_shape{1 << 14}};
  const auto reversed = dl::rearrange(bits, "(a b c d e f g h i j k l m n) -> n m l k j i h g f e d c b a",
                                      "a=2, b=2, c=2, d=2, e=2, f=2, g=2, h=2, i=2, j=2, k=2, l=2, m=2");
  CHECK(reversed(1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1) == 3 + (1 << 13));
}
