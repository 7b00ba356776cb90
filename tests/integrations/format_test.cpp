#include <dimlit/format.hpp>
#include <support/testing.hpp>

TEST_CASE("std::format takes the style as a specifier") {
  const dl::dyn_shape partly = dl::parse("N=?, H=4");
  CHECK(std::format("{0} {0:mlir} {0:list} {1:*>6mlir} {1:{2}}|", partly, dl::shape<"2, 3">{}, 7) ==
        "(N=?, H=4) ?x4 [-1, 4] ***2x3 (2, 3) |");
  CHECK(std::format("{} {} {}", dl::layouts::HWC, dl::to_string(partly), dl::error{dl::errc::syntax, "{}"}) ==
        "HWC (N=?, H=4) {}");
  CHECK_THROWS_AS(std::vformat("{:torch}", std::make_format_args(partly)), std::format_error);
}
