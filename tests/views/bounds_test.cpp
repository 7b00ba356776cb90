// Built on its own, with DIMLIT_CHECK_BOUNDS.
#include <dimlit/algebra.hpp>
#include <support/testing.hpp>

TEST_CASE("a bounds check names the dimension") {
  int data[6] = {0, 1, 2, 3, 4, 5};
  const dl::view plane{data, dl::shape<"H=?, 3", std::int32_t>{2}};
  CHECK(plane(1, 2) == 5);
  CHECK(RAISED(plane(2, 0)) == "index 2 is out of bounds for H=2 of (H=2, 3)");
  CHECK(RAISED(plane(0, -1)) == "index -1 is out of bounds for axis 1 (3) of (H=2, 3)");
  CHECK(RAISED(plane(std::int64_t{1} << 32, 0)) == "index 4294967296 is out of bounds for H=2 of (H=2, 3)");
  CHECK(RAISED(dl::packed(dl::shape<"H=2, W=3">{})(dl::at<"W">(3), dl::at<"H">(0))) ==
        "index 3 is out of bounds for W=3 of (H=2, W=3)");
  CHECK(RAISED(dl::for_each_index(dl::shape<"3, 3">{}, [&](auto index) { plane(index) = 0; }), 0) ==
        "index 2 is out of bounds for H=2 of (H=2, 3)");
  CHECK(dl::view{data, dl::shape<"">{}}() == 0);
}

TEST_CASE("flat indices and run-time mappings are checked too") {
  constexpr dl::mapping<"(M=(2, 2), K=3):((1, 6), 2)"> nested;
  const dl::dyn_mapping any = nested;
  CHECK((nested.flat(11) == 11 && any.flat(11) == 11));
  CHECK(RAISED(nested.flat(12)) == "flat index 12 is out of bounds for (M=4, K=3)");
  CHECK(RAISED(any.flat(-1)) == "flat index -1 is out of bounds for (M=4, K=3)");
  CHECK(RAISED(any(4, 0)) == RAISED(nested(4, 0)));
}

TEST_CASE("subscripts and unchecked calls are checked again") {
  int data[6]{};
  const dl::view plane{data, dl::shape<"H=?, W=3">{2}};
  CHECK(RAISED(plane[2]) == "index 2 is out of bounds for H=2 of (H=2, W=3)");
  CHECK(RAISED(plane[dl::at<"W">(-1)]) == "index -1 is out of bounds for W=3 of (H=2, W=3)");
  CHECK(RAISED(dl::shape<"H=?, W=3">{dl::unchecked, -1}) == RAISED(dl::shape<"H=?, W=3">{-1}));
  CHECK(RAISED(dl::mapping<"?:1">{dl::unchecked, -1}) == "mapping: negative extent -1");
  CHECK(RAISED(dl::tile<"H=2">(dl::unchecked, plane, 1)) == "tile 1 is out of bounds for H=1 of (H=1)");
  CHECK(RAISED(dl::whole_tile<"W=2">(dl::unchecked, plane, 1)) ==
        "whole_tile: tile 1 of size 2 is not inside W=3 of (H=2, W=3)");
  CHECK(RAISED(dl::partition<"H=2">(dl::unchecked, plane, 2)) == "partition: thread 2 is not in the grid (H=2)");
}
