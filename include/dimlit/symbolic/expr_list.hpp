#pragma once

#include <cstddef>
#include <dimlit/support/index_iterator.hpp>
#include <dimlit/symbolic/expr.hpp>

namespace dimlit {
/// The extents of a symbolic shape or the strides of a mapping, with its conditions, in the room of one `expr`.
/// It goes wherever a list of expressions does.
class expr_list {
 public:
  using detail_symbolic_tag = void;
  using detail_expressions_tag = void;
  using value_type = expr;
  using iterator = detail::index_iterator<expr_list>;

  [[nodiscard]] constexpr std::size_t size() const noexcept { return rank_; }
  [[nodiscard]] constexpr bool empty() const noexcept { return rank_ == 0; }
  [[nodiscard]] constexpr iterator begin() const noexcept DIMLIT_DETAIL_BORROWS { return {this, 0}; }
  [[nodiscard]] constexpr iterator end() const noexcept DIMLIT_DETAIL_BORROWS { return {this, rank_}; }

  [[nodiscard]] constexpr expr operator[](std::size_t index) const {
    detail::check_list_index("expression", index, rank_);
    if (!are_strides_ && store_.cells.at[index] != dynamic) return store_.cells.at[index];
    return detail::symbolic_access::make<expr>(stored(), stored_sum(index));
  }

 private:
  friend detail::symbolic_access;
  friend detail::symbolic_text<expr_list>;

  constexpr expr_list(const detail::symbolic_table& table, bool are_strides) noexcept
      : store_(table.store), rank_(table.names.rank), are_strides_(are_strides) {}

  [[nodiscard]] constexpr detail::stored_shape stored() const noexcept { return {store_.cells.at, rank_}; }

  [[nodiscard]] constexpr detail::sum_ref stored_sum(std::size_t index) const noexcept {
    return are_strides_ ? store_.trailer(rank_)[index] : stored().sum(index);
  }

  [[nodiscard]] constexpr detail::sum_ref sum_in(detail::workspace& work, std::size_t index) const noexcept {
    const bool is_number = !are_strides_ && store_.cells.at[index] != dynamic;
    return is_number ? work.sums.constant(store_.cells.at[index]) : stored_sum(index);
  }

  template <style Style>
  constexpr void put(detail::bounded_sink& sink) const noexcept {
    detail::put_constant<Style.open>(sink);
    for (std::size_t index = 0; index != rank_; ++index) {
      if (index != 0) detail::put_constant<Style.separator>(sink);
      are_strides_ ? detail::sum_writer{sink}.put_sum(stored_sum(index)) : put_extent(sink, stored(), index);
    }
    if (rank_ == 1) detail::put_constant<Style.after_only>(sink);
    detail::put_constant<Style.close>(sink);
  }

  detail::cell_store store_;
  std::size_t rank_;
  bool are_strides_;
};

namespace detail {
/// A contiguous range of `expr`s, or an `expr_list`.
template <class Range>
concept expr_range = std::is_same_v<Range, expr_list> || (requires(const Range& range) { std::size(range); } &&
                                                          std::is_same_v<element_of<Range>, dimlit::expr>);

template <expr_range Range>
constexpr void assume_each(workspace& work, const Range& values) noexcept {
  if constexpr (std::is_same_v<Range, expr_list>) {
    work.conditions.assume(symbolic_access::stored(values));
  } else {
    for (const expr& value : values) work.conditions.assume(symbolic_access::stored(value));
  }
}

/// It lasts no longer than the range.
template <expr_range Range>
[[nodiscard]] constexpr sum_ref nth_sum(workspace& work, const Range& values, std::size_t index) noexcept {
  if constexpr (std::is_same_v<Range, expr_list>) {
    return symbolic_access::sum_in(work, values, index);
  } else {
    return symbolic_access::sum_in(work, std::data(values)[index]);
  }
}
}  // namespace detail
}  // namespace dimlit
