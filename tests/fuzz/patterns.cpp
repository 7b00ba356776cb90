#include "properties.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  input in{data, size};
  const unsigned hide_a = in.below(256);
  const unsigned hide_b = in.below(256);
  const bool is_plain = in.below(2) != 0;
  const dl::dyn_shape first = is_plain ? dl::dyn_shape{2, 6, 4} : in.shape();
  const dl::dyn_shape second = is_plain ? dl::dyn_shape{4, 1} : in.shape();
  const std::string_view pattern = in.rest().substr(0, in.rest().find(';'));
  const std::string_view sizes = in.rest().substr(std::min(pattern.size() + 1, in.rest().size()));
  const auto check = [&](auto rule) { require_rule(rule, first, second, hide_a, hide_b); };
  using shape = const dl::dyn_shape&;
  check([&](shape a, shape /*b*/) { return dl::try_einsum(pattern, a); });
  check([&](shape a, shape b) { return dl::try_einsum(pattern, a, b); });
  check([&](shape a, shape b) { return dl::try_match(pattern, a, b); });
  check([&](shape a, shape /*b*/) {
    auto moved = dl::try_rearrange(a, pattern, sizes);
    REQUIRE(!moved || a.size() == dl::dynamic || moved->size() == a.size());
    return moved;
  });
  return 0;
}
