#include <algorithm>
#include <support/outlines.hpp>

#include "properties.hpp"

namespace {
template <dl::style Style>
void require_extents_survive(const dl::dyn_shape& shape) {
  const auto back = dl::try_parse(dl::to_string<Style>(shape));
  REQUIRE(back && std::ranges::equal(back->extents(), shape.extents()));
}
}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view text = input{data, size}.rest();
  const auto parsed = dl::try_parse(text);
  require_sound(parsed);
  REQUIRE(outline_agrees_with_parser(std::string{text}));
  // Space changes nothing.
  if (size + 3 <= dl::max_text_size) {
    const auto padded = dl::try_parse(" " + std::string{text} + "\r\n");
    REQUIRE(parsed ? padded == *parsed : !padded);
  }
  if (!parsed) return 0;
  require_extents_survive<dl::styles::tosa>(*parsed);
  require_extents_survive<dl::styles::mlir>(*parsed);
  require_extents_survive<dl::styles::numpy>(*parsed);
  require_extents_survive<dl::styles::list>(*parsed);
  return 0;
}
