#include <symbolic/drawn_expression.hpp>

#include "properties.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  input in{data, size};
  int compared = 0;
  const std::string fault = check_drawn_expression([&](unsigned bound) { return in.below(bound); }, 3, compared);
  if (!fault.empty()) std::fprintf(stderr, "%s\n", fault.c_str());
  REQUIRE(fault.empty());
  return 0;
}
