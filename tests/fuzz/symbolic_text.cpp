#include <symbolic/drawn_expression.hpp>

#include "properties.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view text = input{data, size}.rest();
  const auto parsed = dl::try_parse_symbolic(text);
  REQUIRE(parsed || !parsed.error().message().empty());
  if (const auto one = dl::try_parse_expr(text)) static_cast<void>(dl::try_bind(*one, "a=3, b=5, N=2, x=7"));
  static_cast<void>(dl::try_bind(dl::parse_symbolic("a, b"), text));
  if (const auto one = dl::try_parse_condition(text)) {
    // A `where` or a divisor may rule these values out.
    REQUIRE(!dl::proves(*one) || dl::try_holds(*one, "a=3, b=5, N=2, x=7") != false ||
            text.find_first_of("w/%(") != std::string_view::npos);
    const auto same = dl::try_parse_condition(dl::to_string(*one));
    REQUIRE(same || same.error().code() != dl::errc::syntax);
  }
  if (!parsed) return 0;
  const auto rendered = dl::to_string(*parsed);
  const auto back = dl::try_parse_symbolic(rendered);
  REQUIRE(back == *parsed || divides_by_symbols(rendered) || (!back && back.error().code() != dl::errc::syntax));
  const auto bound = dl::try_bind(*parsed, "a=3, b=5, N=2, x=7");
  if (const auto found = bound ? dl::try_solve(*parsed, *bound) : bound.error()) {
    const auto again = dl::try_bind(*parsed, *found);
    REQUIRE(again == *bound || again.error().code() == dl::errc::missing_name);
  }
  return 0;
}
