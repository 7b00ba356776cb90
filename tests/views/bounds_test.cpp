// Built on its own, with DIMLIT_CHECK_BOUNDS.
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
