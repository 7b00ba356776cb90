// Has oneDNN reorder numbered elements into each format, and looks for every one where `tagged` says that it is.
#include <cstdio>
#include <dimlit/algebra.hpp>
#include <dnnl.hpp>
#include <numeric>
#include <string>
#include <vector>

namespace dl = dimlit;
using format = dnnl::memory::format_tag;

namespace {
struct tag_case {
  const char* names;
  const char* tag;
  format value;
};

#define TAG(names, tag) {names, #tag, format::tag}
// clang-format off
const tag_case cases[] = {
    TAG("NCHW", nchw), TAG("NCHW", nhwc), TAG("NCHW", chwn), TAG("NCDHW", ndhwc), TAG("NCW", nwc), TAG("TNC", ntc),
    TAG("OIHW", hwio), TAG("GOIHW", hwigo), TAG("NCHW", nChw4c), TAG("NCHW", nChw8c), TAG("NCHW", nChw16c),
    TAG("NCW", nCw16c), TAG("NCDHW", nCdhw16c), TAG("NCHW", NChw16n16c), TAG("NCHW", NChw32n32c),
    TAG("OIHW", OIhw4i16o4i), TAG("OIHW", OIhw16i16o), TAG("OIHW", OIhw16o16i), TAG("OIHW", OIhw8i16o2i),
    TAG("OIHW", OIhw8o16i2o), TAG("OIHW", OIhw2i8o4i), TAG("OIHW", IOhw16o16i), TAG("OIHW", Ohwi16o),
    TAG("OIHW", Oihw4o), TAG("OIHW", OhwI16o4i), TAG("OIHW", OIhw4o8i8o4i), TAG("OIW", OIw4i16o4i),
    TAG("OIDHW", OIdhw8i8o), TAG("GOIHW", Goihw16g), TAG("GOIHW", gOIhw4i16o4i), TAG("GOIHW", gOhwi8o),
    TAG("GOIW", gOIw8i16o2i), TAG("a, b, c, d", aBcd16b), TAG("a, b, c", ABc8a16b2a), TAG("a, b", BA16a64b4a),
};
// clang-format on

bool agrees(const tag_case& given, std::int64_t first, std::int64_t second) {
  const dl::dyn_layout names{given.names};
  dnnl::memory::dims extents{first, second, 5, 3, 2};
  extents.resize(names.rank());
  const dl::dyn_shape shape{names, extents};
  const dl::dyn_mapping source = dl::column_major(shape);
  const dl::dyn_mapping ours = dl::tagged(shape, given.tag);

  const dnnl::engine cpu{dnnl::engine::kind::cpu, 0};
  dnnl::stream queue{cpu};
  constexpr auto type = dnnl::memory::data_type::f32;
  std::vector<float> numbers(static_cast<std::size_t>(shape.size()));
  std::iota(numbers.begin(), numbers.end(), 1.0F);
  dnnl::memory from{
      {extents, type, dnnl::memory::dims(source.strides().begin(), source.strides().end())}, cpu, numbers.data()};
  dnnl::memory to{{extents, type, given.value}, cpu};
  dnnl::reorder{from, to}.execute(queue, from, to);
  queue.wait();

  const auto* const stored = static_cast<const float*>(to.get_data_handle());
  bool same = std::cmp_equal(to.get_desc().get_size() / sizeof(float), ours.required_span_size());
  for (std::size_t i = 0; same && i != numbers.size(); ++i) same = stored[ours.flat(i)] == numbers[i];
  if (!same) std::puts(dl::message(given.tag, " is not ", ours).c_str());
  return same;
}
}  // namespace

int main() {
  int failed = 0;
  for (const tag_case& given : cases)
    failed += agrees(given, 35, 19) && agrees(given, 3, 67) && agrees(given, 32, 32) ? 0 : 1;
  std::printf("%zu tags, %d failed\n", std::size(cases), failed);
  return failed;
}
