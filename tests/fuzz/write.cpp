#include "properties.hpp"

namespace {
/// The buffer is a heap block of just its size, so AddressSanitizer sees a write past either end.
template <dl::style Style>
void require_bounded(const auto& value, std::size_t room, bool fits_to_string) {
  std::vector<char> whole(4096);
  const std::string_view text{whole.data(), dl::write<Style>(whole, value).needed};
  REQUIRE(text == whole.data());
  const auto rendered = dl::to_string<Style>(value);
  REQUIRE(rendered.size() <= rendered.capacity() && (!fits_to_string || rendered == text));

  std::vector<char> buffer(room);
  const auto [needed, truncated] = dl::write<Style>(buffer, value);
  REQUIRE(needed == text.size() && truncated == (needed != 0 && needed >= room));
  if (room == 0) return;
  const std::string_view written = buffer.data();
  REQUIRE(truncated ? written.size() == room - 1 &&
                          (room < 4 || (written.ends_with("...") && text.starts_with(written.substr(0, room - 4))))
                    : written == text);
}

void require_all_styles(const auto& value, std::size_t room, bool fits_to_string) {
  require_bounded<dl::styles::named>(value, room, fits_to_string);
  require_bounded<dl::styles::executorch>(value, room, true);
  require_bounded<dl::styles::tosa>(value, room, fits_to_string);
  require_bounded<dl::styles::mlir>(value, room, fits_to_string);
  require_bounded<dl::styles::numpy>(value, room, fits_to_string);
  require_bounded<dl::styles::list>(value, room, fits_to_string);
}
}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  input in{data, size};
  const std::size_t room = in.below(256);
  std::vector<std::int64_t> raw(in.below(24));
  for (std::int64_t& extent : raw) extent = in.integer();
  require_all_styles(raw, room, raw.size() <= 16);
  require_all_styles(std::vector<std::int32_t>(raw.begin(), raw.end()), room, raw.size() <= 16);
  require_all_styles(std::vector<std::uint64_t>(raw.begin(), raw.end()), room, raw.size() <= 16);
  require_all_styles(in.shape(), room, true);
  for (const std::int64_t value : raw) REQUIRE(dl::message(value) == std::to_string(value));
  return 0;
}
