// Times run-time shapes beside what a program would use in their place.
#include <array>
#include <charconv>
#include <cinttypes>
#include <dimlit/dimlit.hpp>
#include <random>
#include <string>
#include <unordered_map>

#include "timing.hpp"
#include "vector_shapes.hpp"

namespace {
namespace dl = dimlit;
using extents = std::array<std::int64_t, 4>;
constexpr std::size_t calls = 1 << 16;

void rendering() {
  // Too many for the branch predictor to learn, with 1 to 5 digits each.
  std::vector<extents> all(calls);
  std::mt19937 random{1};
  for (extents& shape : all) {
    for (std::int64_t& extent : shape) {
      const unsigned least = std::array{1U, 10U, 100U, 1000U, 10000U}[random() % 5];
      extent = least + static_cast<std::int64_t>(random() % (least * 9UL));
    }
  }
  std::size_t rank = 4;
  keep(rank);
  const auto ours = [&](std::size_t i) { keep(dl::to_string(std::span{all[i].data(), rank})); };
  const auto by_hand = [&](auto put_extent) {
    return [&, put_extent](std::size_t i) {
      char text[194];
      char* end = text;
      *end++ = '(';
      for (std::size_t axis = 0; axis < rank; ++axis) {
        if (axis != 0) end = std::copy_n(", ", 2, end);
        end = put_extent(end, all[i][axis]);
      }
      std::copy_n(")", 2, end);
      keep(text);
    };
  };
  compare("render", "`snprintf` loop", calls, ours,
          by_hand([](char* at, std::int64_t extent) { return at + std::snprintf(at, 21, "%" PRId64, extent); }));
  compare("render", "`std::to_chars` loop", calls, ours,
          by_hand([](char* at, std::int64_t extent) { return std::to_chars(at, at + 20, extent).ptr; }));
}

void lookup() {
  const dl::dyn_shape shape{"NHWC", {8, 224, 224, 3}};
  std::unordered_map<std::string, std::int64_t> map{{"N", 8}, {"H", 224}, {"W", 224}, {"C", 3}};
  std::string layout = "NHWC";
  vector_shapes::shape plain{8, 224, 224, 3};
  keep(shape), keep(map), keep(layout), keep(plain);
  const auto ours = [&](std::size_t /*i*/) { keep(shape["C"]); };
  compare("`[\"C\"]`", "`std::unordered_map`", calls, ours,
          [&](std::size_t /*i*/) { keep(std::int64_t{map.at("C")}); });
  compare("`[\"C\"]`", "search of `\"NHWC\"`", calls, ours,
          [&](std::size_t /*i*/) { keep(std::int64_t{plain.at(layout.find('C'))}); });
}

void rules() {
  extents given{8, 12, 197, 64};
  dl::dyn_shape a{given}, bias{1, 12, 1, 64}, b{8, 1, 64, 197}, named{"NHWC", given};
  const vector_shapes::shape va{8, 12, 197, 64}, vbias{1, 12, 1, 64}, vb{8, 1, 64, 197};
  std::string_view layout = "NHWC", order = "NCHW";
  std::span<const std::int64_t> list = given;
  keep(given), keep(a), keep(bias), keep(b), keep(named), keep(va), keep(vbias), keep(vb), keep(layout), keep(order),
      keep(list);
  const auto versus = [](const char* job, auto ours, auto theirs) {
    compare(
        job, "`std::vector`", calls, [&](std::size_t /*i*/) { keep(ours()); },
        [&](std::size_t /*i*/) { keep(theirs()); });
  };
  versus(
      "construct", [&] { return dl::dyn_shape{list}; }, [&] { return vector_shapes::shape(list.begin(), list.end()); });
  versus("copy", [&] { return dl::dyn_shape{named}; }, [&] { return vector_shapes::shape{va}; });
  versus(
      "`permute`", [&] { return dl::permute(named, order); },
      [&] { return vector_shapes::permute(va, layout, order); });
  versus("`broadcast`", [&] { return dl::broadcast(a, bias); }, [&] { return vector_shapes::broadcast(va, vbias); });
  versus("`matmul`", [&] { return dl::matmul(a, b); }, [&] { return vector_shapes::matmul(va, vb); });
}

/// Beside the time to parse a short shape, that to refuse 100 MB given as a C string, and that to read 4,096 bytes.
void long_text() {
  const std::string huge(100'000'000, '[');  // NOLINT(bugprone-string-constructor): the size is the point
  const std::string longest = std::string(4094, ' ') + "7,";
  const std::string eighth = longest.substr(4096 - 512);
  compare(
      "refuse 100 MB", "reading `1x3x224x224`", 64, [&](std::size_t /*i*/) { keep(dl::try_parse(huge.c_str())); },
      [&](std::size_t /*i*/) { keep(dl::try_parse("1x3x224x224")); });
  compare(
      "read 4,096 bytes", "reading 512 bytes", 64, [&](std::size_t /*i*/) { keep(dl::try_parse(longest)); },
      [&](std::size_t /*i*/) { keep(dl::try_parse(eighth)); });
}
}  // namespace

int main() {
  rendering();
  lookup();
  rules();
  long_text();
}
