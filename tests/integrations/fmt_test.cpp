#include <fmt/ranges.h>

#include <dimlit/algebra.hpp>
#include <dimlit/fmt.hpp>
#include <dimlit/symbolic.hpp>
#include <support/testing.hpp>
#include <vector>

TEST_CASE("fmt takes the style as a specifier") {
  const dl::dyn_shape partly = dl::parse("N=?, H=4, W=5");
  CHECK(fmt::format("{} {:executorch} {:tosa} {:mlir} {:numpy} {:list}", partly, partly, partly, partly, partly,
                    partly) == "(N=?, H=4, W=5) (ERR, 4, 5) ?, 4, 5 ?x4x5 (None, 4, 5) [-1, 4, 5]");
  CHECK(fmt::format("{:*>6mlir}|{:<7}|{}", dl::shape<"2, 3">{}, dl::shape<"7">{}, dl::layouts::NHWC) ==
        "***2x3|(7)    |NHWC");
  CHECK(fmt::format("{} {}", dl::to_string(partly.layout()), dl::error{dl::errc::syntax, "{}"}) == "NHW {}");
  CHECK(fmt::format("{}", std::vector{dl::dyn_shape{2}, dl::dyn_shape{3}}) == "[(2), (3)]");
  CHECK(fmt::format("{} {:>{}mlir} {}", 8, dl::shape<"2, 3">{}, 2, 9) == "8 2x3 9");
  CHECK(fmt::format("{2:*^{1}.{0}list}", 4, 6, partly) == "*[-1,*");
  CHECK(fmt::format(fmt::runtime("{s:>{w}mlir}"), fmt::arg("s", partly), fmt::arg("w", 6)) == " ?x4x5");
  CHECK_THROWS_AS(fmt::format(fmt::runtime("{:>{}mlir}"), partly), fmt::format_error);
  CHECK(fmt::format("{} {:>12cute}", dl::mapping<"M=4:2">{}, dl::parse_mapping("(M=2, 3):(3, 1)")) ==
        "(M=4):(2)  (2,3):(3,1)");
  CHECK_THROWS_AS(fmt::format(fmt::runtime("{:torch}"), partly), fmt::format_error);
}

TEST_CASE("fmt prints symbolic shapes and their parts") {
  const dl::dyn_symbolic s = dl::parse_symbolic("n, n + 1 where n <= 9");
  CHECK(fmt::format("{} {} {} {}", s, s[1], s.conditions(), dl::symbolic<"n, 2*n">{dl::at<"n">(3)}) ==
        "(n, n + 1) where n <= 9 n + 1 n <= 9 (3, 6)");
  CHECK(fmt::format("{}; {}; {}", dl::bindings{}.set("n", 2), s[0] > 2, dl::symbolic_packed(s)) ==
        "n=2; n >= 3; (n, n + 1):(n + 1, 1) where n <= 9");
}
