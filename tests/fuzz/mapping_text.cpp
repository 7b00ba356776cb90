#include "mapping_properties.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  input in{data, size};
  std::vector<std::int64_t> numbers(in.below(4));
  for (std::int64_t& number : numbers) number = in.integer();
  const dl::dyn_shape shape = in.below(2) == 0 ? in.shape() : dl::dyn_shape{"NCHW", {2, 17, 3, 1}};
  const auto parsed = dl::try_parse_mapping(in.rest(), numbers);
  require_sound(parsed);
  if (parsed && parsed->size() != 0 && parsed->size() < 4096) {
    const std::int64_t last = parsed->flat(parsed->size() - 1);
    const auto index = parsed->index_at(last);
    REQUIRE(index && (*parsed)(*index) == last);
    static_cast<void>(parsed->is_injective());
  }
  require_sound(dl::try_tagged(shape, in.rest()));
  require_sound(dl::try_strided(shape, numbers));
  require_sound(dl::try_packed(shape));
  require_sound(dl::try_column_major(shape));
  return 0;
}
