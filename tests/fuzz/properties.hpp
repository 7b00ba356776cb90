#pragma once
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <dimlit/dimlit.hpp>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace dl = dimlit;

#define REQUIRE(...) \
  ((__VA_ARGS__) ? void() : (std::fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #__VA_ARGS__), std::abort()))

/// Hands out a fuzzer's bytes as values, and zeros once they run out.
class input {
 public:
  input(const std::uint8_t* data, std::size_t size) : rest_(reinterpret_cast<const char*>(data), size) {}

  unsigned below(unsigned bound) {
    if (rest_.empty()) return 0;
    const auto byte = static_cast<unsigned char>(rest_.front());
    rest_.remove_prefix(1);
    return byte % bound;
  }

  /// Mostly small, or next to where arithmetic overflows.
  std::int64_t integer() {
    const unsigned kind = below(16);
    const auto small = static_cast<std::int64_t>(below(8));
    if (kind < 9) return small;
    if (kind < 11) return -small;
    if (kind < 14) return (std::int64_t{1} << below(63)) + small - 4;
    return kind == 14 ? INT64_MAX - small : INT64_MIN + small;
  }

  /// A valid shape: what would spoil it is left out.
  dl::dyn_shape shape() {
    const char* const names[] = {
        "", "", "", "", "N", "C", "H", "W", "O", "I", "i", "batch", "a_name_of_thirty_one_characters"};
    dl::dyn_shape made;
    const bool is_named = below(2) != 0;
    for (unsigned rank = below(8) == 7 ? below(17) : below(6); rank > 0; --rank) {
      const std::int64_t extent = integer();
      made = dl::try_append(made, is_named ? names[below(13)] : "", extent < 0 ? dl::dynamic : extent).value_or(made);
    }
    return made;
  }

  [[nodiscard]] std::string_view rest() const { return rest_; }

 private:
  std::string_view rest_;
};

inline void require_valid(const dl::dyn_shape& shape) {
  std::int64_t product = 1;
  std::set<std::string_view> names;
  for (std::size_t axis = 0; axis < shape.rank(); ++axis) {
    REQUIRE(shape[axis] >= 0 || shape[axis] == dl::dynamic);
    REQUIRE(shape[axis] <= 0 || !__builtin_mul_overflow(product, shape[axis], &product));
    REQUIRE(shape.name(axis).empty() ||
            (names.insert(shape.name(axis)).second && shape[shape.name(axis)] == shape[axis]));
  }
  REQUIRE(dl::try_parse(dl::to_string(shape)) == shape);
}

/// One error is one line of a log.
inline void require_one_line(const dl::error& failure) {
  REQUIRE(!failure.message().empty() && failure.message() == failure.c_str());
  for (const char c : failure.message()) REQUIRE(static_cast<unsigned char>(c) >= ' ' && c != 0x7F);
}

inline void require_sound(const dl::result<dl::dyn_shape>& outcome) {
  outcome ? require_valid(*outcome) : require_one_line(outcome.error());
}

/// The shape with some extents turned into `?`.
inline dl::dyn_shape hide(const dl::dyn_shape& shape, unsigned mask) {
  std::vector<std::int64_t> extents(shape.extents().begin(), shape.extents().end());
  for (std::size_t axis = 0; axis < extents.size(); ++axis) {
    if ((mask >> axis & 1) != 0) extents[axis] = dl::dynamic;
  }
  return {shape.layout(), extents};
}

/// Both results are sound, and hiding extents neither makes a valid call fail nor changes an extent.
inline void require_rule(auto rule, const dl::dyn_shape& a, const dl::dyn_shape& b, unsigned hide_a, unsigned hide_b) {
  const dl::result<dl::dyn_shape> plain = rule(a, b);
  const dl::result<dl::dyn_shape> hidden = rule(hide(a, hide_a), hide(b, hide_b));
  require_sound(plain);
  require_sound(hidden);
  if (plain && a.rank_dynamic() + b.rank_dynamic() == 0) {
    REQUIRE(plain->rank_dynamic() == 0);
    REQUIRE(hidden && hidden->layout() == plain->layout() && dl::compatible(*hidden, *plain));
  }
}
