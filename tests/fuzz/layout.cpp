#include "properties.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  input in{data, size};
  const dl::dyn_shape shape = in.below(2) == 0 ? in.shape() : dl::dyn_shape{"NHWC", {1, 2, 3, 1}};
  const std::string_view text = in.rest();
  const auto layout = dl::try_make<dl::dyn_layout>(text);
  if (layout) {
    REQUIRE(dl::try_make<dl::dyn_layout>(dl::to_string(*layout)) == *layout);
    const auto permuted = dl::try_permute(shape, text);
    REQUIRE(permuted ? dl::permute(*permuted, shape.layout()) == shape && dl::permute(shape, *layout) == *permuted
                     : !dl::try_permutation(shape.layout(), *layout));
  } else {
    require_one_line(layout.error());
  }
  REQUIRE(shape.find(text).has_value() == shape.contains(text));
  require_sound(dl::try_permute(shape, text));
  require_sound(dl::try_select(shape, text));
  require_sound(dl::try_relayout(shape, text));
  require_sound(dl::try_with_names(shape, text));
  require_sound(dl::try_rename(shape, text));
  require_sound(dl::try_with_extents(shape, text, 7));
  require_sound(dl::try_append(shape, text, 2));
  require_sound(dl::try_reduce(shape, text));
  require_sound(dl::try_reshape(shape, text));
  require_sound(dl::try_squeeze(shape, text));
  return 0;
}
