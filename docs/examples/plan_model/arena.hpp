#pragma once
// Places every buffer in one block of memory, which is large enough for all the sizes that the model allows.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <stdexcept>
#include <utility>
#include <vector>

#include "model.hpp"

namespace plan {
struct arena {
  std::int64_t bytes = 0;
  std::int64_t bytes_apart = 0;       ///< If each buffer had memory of its own.
  std::vector<std::int64_t> offsets;  ///< Of each buffer.
};

/// For each node, the buffers that no later one uses.
inline std::vector<std::vector<std::size_t>> last_uses(const graph& whole, const model& found) {
  std::vector<std::size_t> last;
  last.reserve(found.buffers.size());
  for (const buffer& next : found.buffers) last.push_back(next.node);
  for (std::size_t place = 0; place != whole.nodes.size(); ++place) {
    for (const std::size_t used : whole.nodes[place].uses) {
      for (const tensor& next : found.tensors[used]) {
        if (next.buffer) last[*next.buffer] = place;
      }
    }
  }
  std::vector<std::vector<std::size_t>> ends(whole.nodes.size());
  for (std::size_t place = 0; place != last.size(); ++place) ends[last[place]].push_back(place);
  return ends;
}

class arena_planner {
 public:
  explicit arena_planner(const model& found) : found_(found) {}

  /// The smallest free slot that is proved large enough, or a new one.
  void place(dl::mapping_id layout, std::int64_t element_bytes) {
    const size wanted = size_of(layout, element_bytes);
    const auto free = std::ranges::find_if(
        free_, [&](const auto& next) { return next.first >= wanted.most && fits(wanted, next.second); });
    slots_.push_back(free != free_.end() ? free->second : slot{wanted, made.bytes});
    free != free_.end() ? void(free_.erase(free)) : add_to(made.bytes, wanted.most);
    add_to(made.bytes_apart, wanted.most);
    made.offsets.push_back(slots_.back().offset);
  }

  void release(std::size_t buffer) { free_.emplace(slots_[buffer].room.most, slots_[buffer]); }

  arena made;

 private:
  static constexpr std::int64_t alignment = 64;

  struct size {
    dl::expr_id bytes;
    std::int64_t most;  ///< Rounded up to the alignment.
  };

  struct slot {
    size room;
    std::int64_t offset;
  };

  static void add_to(std::int64_t& total, std::int64_t bytes) {
    if (bytes > INT64_MAX - total) throw std::runtime_error("the arena's size overflows 64 bits");
    total += bytes;
  }

  size size_of(dl::mapping_id layout, std::int64_t element_bytes) {
    const auto [known, is_new] = sizes_.try_emplace({layout, element_bytes});
    if (!is_new) return known->second;
    const dl::expr bytes = dl::with_conditions(found_.table[layout].size() * element_bytes, found_.needs);
    const auto most = dl::upper_bound(bytes);
    if (!most || *most > INT64_MAX - alignment)
      throw std::runtime_error(dl::message("its ", bytes, " bytes have no bound").c_str());
    return known->second = {expressions_.add(bytes), (*most + alignment - 1) / alignment * alignment};
  }

  bool fits(const size& wanted, const slot& offered) {
    const auto [known, is_new] = proofs_.try_emplace({wanted.bytes, offered.room.bytes});
    if (is_new) known->second = dl::proves(expressions_[wanted.bytes] <= expressions_[offered.room.bytes]);
    return known->second;
  }

  const model& found_;
  dl::shape_table expressions_;
  std::map<std::pair<dl::mapping_id, std::int64_t>, size> sizes_;
  std::map<std::pair<dl::expr_id, dl::expr_id>, bool> proofs_;
  std::vector<slot> slots_;                 ///< Of each buffer so far.
  std::multimap<std::int64_t, slot> free_;  ///< By their size.
};

inline arena plan_arena(const graph& whole, const model& found) {
  arena_planner planner{found};
  const auto ends = last_uses(whole, found);
  auto next = found.buffers.begin();
  for (std::size_t place = 0; place != whole.nodes.size(); ++place) {
    const node& giver = whole.nodes[place];
    for (; next != found.buffers.end() && next->node == place; ++next) {
      within(giver.name, [&] {
        if (next->result >= giver.element_bytes.size()) throw std::runtime_error("a tensor that it gives has no type");
        planner.place(found.tensors[place][next->result].layout, giver.element_bytes[next->result]);
      });
    }
    for (const std::size_t ended : ends[place]) planner.release(ended);
  }
  return planner.made;
}
}  // namespace plan
