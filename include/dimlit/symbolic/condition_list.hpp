#pragma once
#include <cstddef>
#include <dimlit/support/index_iterator.hpp>
#include <dimlit/symbolic/condition.hpp>

namespace dimlit {
/// The conditions of a symbolic shape, as its text has them after `where`.
class condition_list {
 public:
  using detail_symbolic_tag = void;
  using detail_conditions_tag = void;
  using iterator = detail::index_iterator<condition_list>;

  [[nodiscard]] constexpr std::size_t size() const noexcept {
    std::size_t count = 0;
    stored().for_each_condition([&](detail::claim_ref /*claim*/) { ++count; });
    return count;
  }
  [[nodiscard]] constexpr bool empty() const noexcept { return size() == 0; }
  [[nodiscard]] constexpr iterator begin() const noexcept DIMLIT_DETAIL_BORROWS { return {this, 0}; }
  [[nodiscard]] constexpr iterator end() const noexcept DIMLIT_DETAIL_BORROWS { return {this, size()}; }

  [[nodiscard]] constexpr condition operator[](std::size_t index) const {
    condition found;
    std::size_t count = 0;
    stored().for_each_condition([&](detail::claim_ref claim) {
      if (count++ == index) found = detail::symbolic_access::make<condition>(stored(), claim);
    });
    detail::check_list_index("condition", index, count);
    return found;
  }

  [[nodiscard]] friend constexpr bool operator==(const condition_list& a, const condition_list& b) {
    condition_list left = a;
    condition_list right = b;
    // How they show equalities makes no difference.
    left.store_.cells.at[left.store_.size - 1] = right.store_.cells.at[right.store_.size - 1] = 0;
    const std::size_t count = left.size();
    bool is_same = count == right.size();
    for (std::size_t i = 0; is_same && i != count; ++i) is_same = left[i] == right[i];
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

constexpr condition_list expr::conditions() const noexcept {
  return detail::symbolic_access::make<condition_list>(stored());
}
}  // namespace dimlit
