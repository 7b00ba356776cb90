#include <iomanip>
#include <sstream>
#include <support/testing.hpp>

TEST_CASE("shapes stream as their text") {
  std::ostringstream out;
  out << dl::shape<"N=?, C=3">{2} << std::setw(5) << dl::layouts::HWC << ' '
      << dl::to_string<dl::styles::mlir>(dl::dyn_shape{4, 5}) << ' ' << dl::try_parse("7") << ' '
      << dl::try_squeeze(dl::dyn_shape{2}, 0);
  CHECK(out.str() == "(N=2, C=3)  HWC 4x5 (7) error: squeeze: axis 0 (2) of (2) is not 1");
}

TEST_CASE("Catch2 prints shapes in a failed assertion") {
  CHECK(Catch::Detail::stringify(dl::shape<"N=?, C=3">{2}) == "(N=2, C=3)");
  CHECK(Catch::Detail::stringify(dl::packed(dl::shape<"N=?, C=3">{2})) == "(N=2, C=3):(3, 1)");
  CHECK(Catch::Detail::stringify(dl::parse("?x3")) == "(?, 3)");
  CHECK(Catch::Detail::stringify(dl::dyn_layout{"batch seq"}) == "batch, seq");
}
