#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <dimlit/dimensions/hash.hpp>
#include <dimlit/errors/raise.hpp>
#include <memory_resource>
#include <span>
#include <vector>

namespace dimlit::detail {

/// Stores each distinct run of integers once, and numbers them from 0. They lie end to end, since a node for each would
/// take more room than most runs do.
template <class T>
class interner {
 public:
  explicit interner(std::pmr::memory_resource* memory) : items_(memory), ends_(memory), slots_(memory) {}

  [[nodiscard]] std::uint32_t size() const noexcept { return static_cast<std::uint32_t>(ends_.size()); }

  [[nodiscard]] std::span<const T> operator[](std::uint32_t id) const noexcept {
    return {items_.data() + start_of(id), items_.data() + ends_[id]};
  }

  /// If it cannot allocate, it holds what it did.
  std::uint32_t add(std::span<const T> run) {
    if (2 * ends_.size() >= slots_.size()) grow();
    std::uint32_t& slot = slots_[find(slots_, run)];
    if (slot != vacant) return slot;
    if (run.size() >= vacant - start_of(size())) raise_error({errc::limit_exceeded, "the table of shapes is full"});
    items_.resize(start_of(size()));
    items_.insert(items_.end(), run.begin(), run.end());
    ends_.push_back(static_cast<std::uint32_t>(items_.size()));
    return slot = size() - 1;
  }

 private:
  static constexpr std::uint32_t vacant = UINT32_MAX;

  [[nodiscard]] std::uint32_t start_of(std::uint32_t id) const noexcept { return id == 0 ? 0 : ends_[id - 1]; }

  /// The slot that has the run, or is vacant for it.
  [[nodiscard]] std::size_t find(const std::pmr::vector<std::uint32_t>& slots, std::span<const T> run) const noexcept {
    std::uint64_t mixed = 0;
    for (const T item : run) mixed = mix_into(mixed, static_cast<std::uint64_t>(item));
    const std::size_t mask = slots.size() - 1;
    std::size_t place = mixed & mask;
    while (slots[place] != vacant && !std::ranges::equal((*this)[slots[place]], run)) place = (place + 1) & mask;
    return place;
  }

  void grow() {
    std::pmr::vector<std::uint32_t> more(std::max<std::size_t>(2 * slots_.size(), 16), vacant, slots_.get_allocator());
    for (std::uint32_t id = 0; id != size(); ++id) more[find(more, (*this)[id])] = id;
    slots_.swap(more);
  }

  std::pmr::vector<T> items_;
  std::pmr::vector<std::uint32_t> ends_;
  std::pmr::vector<std::uint32_t> slots_;  ///< A power of two of them, at most half in use.
};

}  // namespace dimlit::detail
