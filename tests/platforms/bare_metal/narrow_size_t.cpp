// What could go wrong where size_t has 32 bits and extents have 64. Prints what fails.
#include <cstdio>
#include <dimlit/dimlit.hpp>

namespace dl = dimlit;
static_assert(sizeof(std::size_t) == 4);

#define EXPECT(...) \
  if (!(__VA_ARGS__)) std::puts(#__VA_ARGS__)

int main() {
  volatile std::int64_t opaque = std::int64_t{1} << 32;
  const std::int64_t big = opaque;
  const dl::dyn_shape wide{"NC", {big + 1, 3}};
  EXPECT(dl::to_string(wide) == "(N=4294967297, C=3)" && wide.size() == 12884901891);
  EXPECT(dl::message(INT64_MIN + big - big, ' ', UINT64_MAX - static_cast<std::uint64_t>(big)) ==
         "-9223372036854775808 18446744069414584319");
  EXPECT(dl::parse("9223372036854775807")[0] == INT64_MAX && !dl::try_parse("4294967296x4294967296"));
  EXPECT(dl::size_bytes(dl::dyn_shape{big / 2 - 1}, 1) == 2147483647 && !dl::try_size_bytes(dl::dyn_shape{big / 4}, 2));
  EXPECT(!dl::try_size_bytes(wide, 1) && !dl::try_squeeze(dl::dyn_shape{1}, big) && !dl::try_transpose(wide, {big, 1}));
  EXPECT(dl::reshape(wide, {-1})[0] == 3 * big + 3 && dl::slice(wide, 0, 1, big, 2)[0] == big / 2);
  EXPECT(dl::matmul(dl::shape<"M, K=3">{big}, dl::shape<"3, 2">{}).size() == 2 * big);
  EXPECT(!dl::try_make<dl::shape<"?", std::size_t>>(big) &&
         dl::packed(dl::shape<"?, 2">{big})(big - 1, 1) == 2 * big - 1);

  int from[6] = {0, 1, 2, 3, 4, 5};
  int to[6]{};
  dl::copy(dl::view{from, dl::shape<"H=2, W=?">{3}}, dl::view{to, dl::shape<"W=3, H=2">{}});
  EXPECT(to[1] == 3 && !dl::try_view(std::span{from}, dl::shape<"?">{big + 1}));

  dl::set_failure_handler([](const dl::error& failure) { std::puts(failure.c_str()); });
  return dl::view{from, dl::shape<"?">{big}}(0);
}
