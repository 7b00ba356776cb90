#pragma once
#include <random>
#include <string>

#include "laws.hpp"

/// A random mapping's text, and its offsets worked out from the numbers in it.
struct drawn_mapping {
  std::string text;
  laws::numbers offsets;
};

class mapping_drawer {
 public:
  explicit mapping_drawer(unsigned seed) : random_(seed) {}

  std::int64_t between(std::int64_t least, std::int64_t most) {
    return least + static_cast<std::int64_t>(random_() % static_cast<std::uint64_t>(most - least + 1));
  }

  /// Half are a permutation of packed modes, some with gaps. A wild one may be padded, swizzled, moved, reversed or
  /// empty.
  drawn_mapping draw(std::int64_t most_modes, bool is_wild = false) {
    laws::numbers extents(static_cast<std::size_t>(between(1, most_modes)));
    const bool has_powers_of_two = between(0, 2) == 0;
    for (std::int64_t& extent : extents) extent = has_powers_of_two ? std::int64_t{1} << between(0, 3) : between(1, 6);
    if (is_wild && between(0, 12) == 0) extents.back() = 0;
    const bool is_swizzled = is_wild && between(0, 4) == 0;
    const laws::numbers strides = draw_strides(extents, is_wild && !is_swizzled);

    std::string left;
    std::string right;
    std::vector<laws::numbers> axes;
    for (std::size_t place = 0; place != extents.size();) {
      std::vector<laws::numbers> modes;
      do {
        left += (modes.empty() ? "(" : ",") + std::to_string(extents[place]);
        right += (modes.empty() ? "(" : ",") + std::to_string(strides[place]);
        modes.push_back(laws::steps(extents[place], strides[place]));
      } while (++place != extents.size() && between(0, 2) == 0);
      laws::numbers& offsets = axes.emplace_back(laws::sums(modes));
      left += ")";
      if (is_wild && modes.size() > 1 && !offsets.empty() && between(0, 2) == 0) {
        const std::int64_t block = std::ssize(offsets) / std::ssize(modes.back());
        offsets.resize(offsets.size() - static_cast<std::size_t>(between(0, block - 1)));
        left += "[:" + std::to_string(offsets.size()) + "]";
      }
      left += ",";
      right += "),";
    }
    drawn_mapping drawn{"(" + left + "):(" + right + ")", laws::sums(axes)};
    if (is_swizzled) swizzle(drawn);
    if (is_wild && !is_swizzled && between(0, 5) == 0) move(drawn, between(-9, 30));
    return drawn;
  }

 private:
  laws::numbers draw_strides(const laws::numbers& extents, bool has_signs) {
    laws::numbers strides(extents.size());
    const std::int64_t kind = between(0, 3);
    std::int64_t next = 1;
    for (std::size_t left = extents.size(); left != 0; --left) {
      auto place = static_cast<std::size_t>(between(0, std::ssize(extents) - 1));
      while (strides[place] != 0) place = (place + 1) % extents.size();
      strides[place] = next * (kind == 1 ? between(1, 3) : 1);
      next = strides[place] * std::max<std::int64_t>(extents[place], 1);
    }
    for (std::int64_t& stride : strides) {
      if (kind >= 2) stride = between(0, kind == 2 ? 6 : 24);
      if (has_signs && between(0, 9) == 0) stride = -stride;
    }
    return strides;
  }

  static void move(drawn_mapping& drawn, std::int64_t origin) {
    drawn.text = std::to_string(origin) + " o " + drawn.text;
    for (std::int64_t& offset : drawn.offsets) offset += origin;
  }

  void swizzle(drawn_mapping& drawn) {
    const std::int64_t bits = between(1, 2);
    const std::int64_t base = between(0, 2);
    const std::int64_t distance = between(bits, 3);
    const std::int64_t origin = between(0, 3) == 0 ? between(0, 9) : 0;
    const bool goes_up = between(0, 3) == 0;
    drawn.text = "Sw<" + std::to_string(bits) + "," + std::to_string(base) + "," +
                 std::to_string(goes_up ? -distance : distance) + "> o " + std::to_string(origin) + " o " + drawn.text;
    for (std::int64_t& offset : drawn.offsets)
      offset = laws::swizzle{bits, base, goes_up ? -distance : distance}(offset + origin);
  }

  std::mt19937_64 random_;
};
