// An embedded runtime's error log: sizes from a file that may be corrupt, printed with no heap, printf or exceptions.
#include <cstdint>
#include <cstdio>
#include <dimlit/dimlit.hpp>
#include <span>

namespace dl = dimlit;

namespace {
constexpr dl::style log_style = dl::styles::executorch;

template <class Size>
void log_sizes(std::span<const Size> sizes) {
  std::puts(dl::to_string<log_style>(sizes).c_str());
}

void check_broadcast(std::span<const std::int32_t> a, std::span<const std::int32_t> b) {
  const auto left = dl::try_make<dl::dyn_shape>(a);
  const auto right = dl::try_make<dl::dyn_shape>(b);
  if (!left || !right) {
    std::puts(dl::message("corrupt sizes: ", (left ? right : left).error()).c_str());
  } else if (const auto both = dl::try_broadcast(*left, *right); !both) {
    std::puts(dl::message<log_style>("tensors ", a, " and ", b, " do not broadcast").c_str());
    std::puts(both.error().c_str());
  }
}
}  // namespace

int main() {
  const std::int32_t plain[] = {123, 456, 789};
  const std::int64_t corrupt[] = {-1, INT64_MIN, std::int64_t{1} << 40, 4};
  std::int32_t largest[17];
  for (std::int32_t& size : largest) size = INT32_MAX;

  log_sizes<std::int32_t>(plain);
  log_sizes<std::int64_t>(corrupt);
  log_sizes<std::int32_t>({});
  log_sizes<std::int32_t>(largest);
  log_sizes<std::int32_t>({largest, 16});

  const std::int32_t other[] = {456, 2};
  const std::int32_t negative[] = {3, -7};
  check_broadcast(plain, other);
  check_broadcast(plain, negative);
}
