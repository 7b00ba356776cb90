#pragma once
#include <cstddef>
#include <dimlit/symbolic/expr.hpp>

namespace dimlit {
/// Something that the symbols of a shape must meet, such as `seq <= 512` or `height % 16 == 0`.
class condition {
 public:
  using detail_symbolic_tag = void;

  /// `0 >= 0`.
  constexpr condition() noexcept { store_.assign(always, detail::header); }

  [[nodiscard]] friend constexpr bool operator==(const condition& a, const condition& b) noexcept {
    return a.sum() == b.sum();
  }

 private:
  friend class condition_list;
  friend detail::symbolic_text<condition>;

  static constexpr detail::cell always[] = {detail::header, 0};

  [[nodiscard]] constexpr detail::sum_ref sum() const noexcept { return {store_.cells.at}; }

  template <style Style>
  constexpr void put(detail::bounded_sink& sink) const noexcept {
    if (sum().is_constant()) sink.put('0');
    detail::sum_writer{sink}.put_condition(sum());
  }

  detail::cell_store store_;  ///< A sum that is at least 0.
};

/// The conditions of a symbolic shape, as its text has them after `where`.
class condition_list {
 public:
  using detail_symbolic_tag = void;

  class iterator {
   public:
    using difference_type = std::ptrdiff_t;
    using value_type = condition;

    iterator() = default;
    constexpr iterator(const condition_list* list, std::size_t index) noexcept : list_(list), index_(index) {}

    constexpr condition operator*() const { return (*list_)[index_]; }
    constexpr iterator& operator++() noexcept { return *this = {list_, index_ + 1}; }
    constexpr iterator operator++(int) noexcept { return {list_, index_++}; }
    bool operator==(const iterator&) const = default;

   private:
    const condition_list* list_ = nullptr;
    std::size_t index_ = 0;
  };

  [[nodiscard]] constexpr std::size_t size() const noexcept {
    std::size_t count = 0;
    stored().for_each_condition([&](detail::sum_ref /*sum*/) { ++count; });
    return count;
  }
  [[nodiscard]] constexpr bool empty() const noexcept { return size() == 0; }
  [[nodiscard]] constexpr iterator begin() const noexcept DIMLIT_DETAIL_BORROWS { return {this, 0}; }
  [[nodiscard]] constexpr iterator end() const noexcept DIMLIT_DETAIL_BORROWS { return {this, size()}; }

  [[nodiscard]] constexpr condition operator[](std::size_t index) const {
    condition found;
    std::size_t count = 0;
    stored().for_each_condition([&](detail::sum_ref sum) {
      if (count++ == index) found.store_.assign(sum.cells, sum.size());
    });
    if (index >= count) {
      detail::raise_error(detail::say(error{errc::out_of_bounds})
                          << "there is no condition " << index << " among " << count);
    }
    return found;
  }

  [[nodiscard]] friend constexpr bool operator==(const condition_list& a, const condition_list& b) {
    const std::size_t count = a.size();
    bool is_same = count == b.size();
    for (std::size_t i = 0; is_same && i != count; ++i) is_same = a[i] == b[i];
    return is_same;
  }

 private:
  friend detail::symbolic_access;
  friend detail::symbolic_text<condition_list>;

  constexpr explicit condition_list(const detail::stored_shape& shape) noexcept {
    store_.assign(shape.conditions().cells, shape.conditions().size());
  }

  [[nodiscard]] constexpr detail::stored_shape stored() const noexcept { return {store_.cells.at, 0}; }

  template <style Style>
  constexpr void put(detail::bounded_sink& sink) const noexcept {
    put_conditions(sink, stored(), {});
  }

  detail::cell_store store_;
};
}  // namespace dimlit
