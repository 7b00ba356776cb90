#pragma once

#include <cstddef>
#include <utility>

namespace dimlit::detail {

/// The iterator of a list that makes each element when its `[]` is asked.
template <class List>
class index_iterator {
 public:
  using difference_type = std::ptrdiff_t;
  using value_type = decltype(std::declval<const List&>()[std::size_t{}]);

  index_iterator() = default;
  constexpr index_iterator(const List* list, std::size_t index) noexcept : list_(list), index_(index) {}

  constexpr value_type operator*() const { return (*list_)[index_]; }
  constexpr index_iterator& operator++() noexcept { return *this = {list_, index_ + 1}; }
  constexpr index_iterator operator++(int) noexcept { return {list_, index_++}; }
  bool operator==(const index_iterator&) const = default;

 private:
  const List* list_ = nullptr;
  std::size_t index_ = 0;
};

}  // namespace dimlit::detail
