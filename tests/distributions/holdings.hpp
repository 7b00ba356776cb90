#pragma once
#include <algorithm>
#include <cstdint>
#include <map>
#include <random>
#include <sstream>
#include <string>
#include <vector>

// What a distribution's text means, worked out with none of the library, and random texts.
namespace brute {
using numbers = std::vector<std::int64_t>;

inline std::int64_t product(const numbers& extents) {
  std::int64_t size = 1;
  for (const std::int64_t extent : extents) size *= extent;
  return size;
}

/// The index that has this number in row-major order.
inline numbers unravel(std::int64_t number, const numbers& extents) {
  numbers index(extents.size());
  for (std::size_t axis = extents.size(); axis != 0; number /= extents[--axis])
    index[axis - 1] = number % extents[axis - 1];
  return index;
}

struct group {
  std::string name;
  std::vector<std::string> factors;
};

struct holdings {
  std::vector<std::string> names;
  numbers tile;
  numbers values;
  std::vector<std::vector<numbers>> held;  ///< For each thread and each of its values, an index of the tile.

  [[nodiscard]] std::int64_t threads() const { return static_cast<std::int64_t>(held.size()); }
  [[nodiscard]] const numbers& element(std::int64_t thread, std::int64_t value) const {
    return held.at(static_cast<std::size_t>(thread)).at(static_cast<std::size_t>(value));
  }
  bool operator==(const holdings&) const = default;
};

inline std::vector<group> read_groups(const std::string& side, std::map<std::string, std::int64_t>& extents) {
  std::vector<group> groups;
  std::istringstream items{side};
  for (std::string item; std::getline(items >> std::ws, item, ',');) {
    group& next = groups.emplace_back(group{item.substr(0, item.find_first_of("= ")), {}});
    const std::size_t open = item.find('(');
    std::istringstream words{open == std::string::npos ? item : item.substr(open + 1, item.find(')') - open - 1)};
    for (std::string word; words >> word;) {
      const std::size_t sign = word.find('=');
      next.factors.push_back(word.substr(0, sign));
      if (sign != std::string::npos) extents[next.factors.back()] = std::stoll(word.substr(sign + 1));
    }
  }
  return groups;
}

inline holdings meaning(const std::string& text) {
  std::map<std::string, std::int64_t> extents;
  const std::vector<group> tile = read_groups(text.substr(0, text.find("->")), extents);
  const std::vector<group> holders = read_groups(text.substr(text.find("->") + 2), extents);
  const auto size_of = [&](const group& whole) {
    std::int64_t size = 1;
    for (const std::string& factor : whole.factors) size *= extents.at(factor);
    return size;
  };
  holdings found;
  for (const group& next : tile) {
    found.names.push_back(next.name);
    found.tile.push_back(size_of(next));
  }
  std::map<std::string, std::size_t> places;
  numbers radices;
  for (const group& next : holders) {
    if (&next != holders.data()) found.values.push_back(size_of(next));
    for (const std::string& factor : next.factors) {
      places[factor] = radices.size();
      radices.push_back(extents.at(factor));
    }
  }
  found.held.resize(static_cast<std::size_t>(size_of(holders[0])));
  for (std::int64_t i = 0; i != product(radices); ++i) {
    const numbers digits = unravel(i, radices);
    numbers& index = found.held[static_cast<std::size_t>(i / product(found.values))].emplace_back();
    for (const group& next : tile) {
      index.push_back(0);
      for (const std::string& factor : next.factors)
        index.back() = index.back() * radices[places.at(factor)] + digits[places.at(factor)];
    }
  }
  return found;
}

class drawer {
 public:
  explicit drawer(unsigned seed) : random_(seed) {}

  std::int64_t below(std::size_t count) { return static_cast<std::int64_t>(random_() % count); }

  void shuffle(auto& items) {
    for (std::size_t left = items.size(); left > 1; --left) std::swap(items[left - 1], items[random_() % left]);
  }

  /// The factors of a tile of M and N, and two that make copies.
  struct cut {
    std::string tile;
    std::vector<std::string> of_threads;
    std::vector<std::string> of_values;
  };

  cut draw_cut(bool is_binary) {
    cut made;
    std::int64_t size = 1;
    for (const std::string name : {"M", "N"}) {
      made.tile += (made.tile.empty() ? "" : ", ") + name + "=(";
      for (std::int64_t left = 1 + below(3); left != 0; --left) {
        const std::int64_t extent = size > 32 ? 1 + below(2) : is_binary ? 1 << below(4) : 1 + below(5);
        const std::string factor = name + std::to_string(left);
        size *= extent;
        made.tile += factor + "=" + std::to_string(extent) + (left == 1 ? ")" : " ");
        (below(3) == 0 ? made.of_values : made.of_threads).push_back(factor);
      }
    }
    if (made.of_threads.empty() || below(4) == 0) made.of_threads.emplace_back(is_binary ? "twin=2" : "twin=3");
    shuffle(made.of_threads);
    shuffle(made.of_values);
    return made;
  }

  std::string text_of(const cut& factors) {
    std::string text = factors.tile + " -> T=(";
    for (const std::string& factor : factors.of_threads) text += factor + " ";
    for (std::size_t place = 0; place != factors.of_values.size(); ++place)
      text += (place == 0 || below(2) == 0 ? "), V" + std::to_string(place) + "=(" : " ") + factors.of_values[place];
    return text + ")";
  }

  std::string draw() { return text_of(draw_cut(below(2) == 0)); }

 private:
  std::mt19937 random_;
};
}  // namespace brute
