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
constexpr std::size_t calls = 1 << 12;
constexpr std::size_t renderings = 1 << 16;

void rendering() {
  // Too many for the branch predictor to learn, with 1 to 5 digits each.
  std::vector<extents> all(renderings);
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
  compare("render", "`snprintf` loop", renderings, ours,
          by_hand([](char* at, std::int64_t extent) { return at + std::snprintf(at, 21, "%" PRId64, extent); }));
  compare("render", "`std::to_chars` loop", renderings, ours,
          by_hand([](char* at, std::int64_t extent) { return std::to_chars(at, at + 20, extent).ptr; }));
}

/// The names of one rank-4 shape as a program might spell them, and what it does with them.
struct spelling {
  std::string label;
  std::string_view names, order, last;
  std::string_view a, b;  ///< The operands of a product.
};

const spelling spellings[] = {
    {"letters", "NHWC", "NCHW", "C", "BHQD", "BHDK"},
    {"words", "batch, height, width, channels", "batch, channels, height, width", "channels",
     "batch, heads, query, dim", "batch, heads, dim, key"},
    {"long words", "batch_size,image_height,image_width,input_channels",
     "batch_size,input_channels,image_height,image_width", "input_channels",
     "batch_size,attention_heads,query_length,head_dim", "batch_size,attention_heads,head_dim,key_length"},
};

void versus(const std::string& job, const char* peer, auto ours, auto theirs) {
  compare(
      job.c_str(), peer, calls, [&](std::size_t /*i*/) { keep(ours()); }, [&](std::size_t /*i*/) { keep(theirs()); });
}

void without_names() {
  extents given{8, 12, 197, 64};
  const dl::dyn_shape a{given}, bias{1, 12, 1, 64}, b{8, 1, 64, 197};
  const vector_shapes::shape va{8, 12, 197, 64}, vbias{1, 12, 1, 64}, vb{8, 1, 64, 197};
  const std::span<const std::int64_t> list = given;
  keep(given), keep(a), keep(bias), keep(b), keep(va), keep(vbias), keep(vb), keep(list);
  const char* const peer = "`std::vector`";
  versus(
      "construct", peer, [&] { return dl::dyn_shape{list}; },
      [&] { return vector_shapes::shape(list.begin(), list.end()); });
  versus(
      "`broadcast`, no names", peer, [&] { return dl::broadcast(a, bias); },
      [&] { return vector_shapes::broadcast(va, vbias); });
  versus("`matmul`, no names", peer, [&] { return dl::matmul(a, b); }, [&] { return vector_shapes::matmul(va, vb); });
}

/// The vectors of `copy`, `broadcast` and `matmul` have no names at all.
void with_names(const spelling& spelled) {
  dl::dyn_shape image{spelled.names, {8, 224, 224, 3}}, a{spelled.a, {8, 12, 197, 64}}, bias{spelled.a, {1, 12, 1, 64}},
      b{spelled.b, {8, 1, 64, 197}};
  const dl::dyn_layout order{spelled.order};
  const vector_shapes::shape va{8, 12, 197, 64}, vbias{1, 12, 1, 64}, vb{8, 1, 64, 197};
  vector_shapes::names vnames, vorder;
  std::unordered_map<std::string, std::int64_t> map;
  for (int axis = 0; axis < 4; ++axis) {
    vnames.emplace_back(image.name(axis));
    vorder.emplace_back(order.name(axis));
    map[vnames.back()] = image[axis];
  }
  const std::string last{spelled.last};
  keep(spelled), keep(image), keep(a), keep(bias), keep(b), keep(order), keep(va), keep(vbias), keep(vb), keep(vnames),
      keep(vorder), keep(map), keep(last);
  const char* const peer = "`std::vector`";
  const std::string with = ", " + spelled.label;
  versus("lookup" + with, "`std::unordered_map`", [&] { return image[last]; }, [&] { return map.at(last); });
  versus("copy" + with, peer, [&] { return dl::dyn_shape{image}; }, [&] { return vector_shapes::shape{va}; });
  versus(
      "`permute` by text" + with, peer, [&] { return dl::permute(image, spelled.order); },
      [&] {
        return spelled.last.size() == 1 ? vector_shapes::permute(va, spelled.names, spelled.order)
                                        : vector_shapes::permute(va, vnames, spelled.order);
      });
  versus(
      "`permute` by layout" + with, peer, [&] { return dl::permute(image, order); },
      [&] { return vector_shapes::permute(va, vnames, vorder); });
  versus(
      "`broadcast`" + with, peer, [&] { return dl::broadcast(a, bias); },
      [&] { return vector_shapes::broadcast(va, vbias); });
  versus("`matmul`" + with, peer, [&] { return dl::matmul(a, b); }, [&] { return vector_shapes::matmul(va, vb); });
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
  without_names();
  for (const spelling& spelled : spellings) with_names(spelled);
  long_text();
}
