#include <dimlit/format.hpp>
#include <dimlit/symbolic.hpp>
#include <support/testing.hpp>

TEST_CASE("std::format takes the style as a specifier") {
  const dl::dyn_shape partly = dl::parse("N=?, H=4");
  CHECK(std::format("{0} {0:mlir} {0:list} {1:*>6mlir}", partly, dl::shape<"2, 3">{}) ==
        "(N=?, H=4) ?x4 [-1, 4] ***2x3");
  CHECK(std::format("{} {} {}", dl::layouts::HWC, dl::to_string(partly), dl::error{dl::errc::syntax, "{}"}) ==
        "HWC (N=?, H=4) {}");
  CHECK(std::format("{0} {0:cute}", dl::packed(dl::shape<"M=2, 3">{})) == "(M=2, 3):(3, 1) (2,3):(3,1)");
  const int width = 11;
  CHECK(std::vformat("{0:{1}}|", std::make_format_args(partly, width)) == "(N=?, H=4) |");
  CHECK(std::format("{} {:>{}mlir} {}", 8, dl::shape<"2, 3">{}, 2, 9) == "8 2x3 9");
  CHECK(std::format("{2:*^{1}.{0}list}", 4, 6, partly) == "*[-1,*");
  CHECK_THROWS_AS(std::vformat("{:>{}mlir}", std::make_format_args(partly)), std::format_error);
  CHECK_THROWS_AS(std::vformat("{:torch}", std::make_format_args(partly)), std::format_error);
}

TEST_CASE("std::format prints symbolic shapes and their parts") {
  const dl::dyn_symbolic s = dl::parse_symbolic("n, n + 1 where n <= 9");
  CHECK(std::format("{} {} {} {}", s, s[1], s.conditions(), dl::symbolic<"n, 2*n">{dl::at<"n">(3)}) ==
        "(n, n + 1) where n <= 9 n + 1 n <= 9 (3, 6)");
}
