#pragma once

#include <cstddef>
#include <dimlit/errors/raise.hpp>
#include <dimlit/symbolic/expressions/render.hpp>

namespace dimlit {
namespace detail {
[[nodiscard]] constexpr fixed_string<max_symbol_size> name_of(factor_ref symbol) noexcept {
  fixed_string<max_symbol_size> name;
  bounded_sink sink = sink_after(name);
  put_symbol(sink, symbol);
  set_length(name, sink.finish());
  return name;
}

/// Raises unless a list of `count` has this index.
constexpr void check_list_index(const char* noun, std::size_t index, std::size_t count) {
  if (index >= count)
    raise_error(say(error{errc::out_of_bounds}) << "there is no " << noun << " " << index << " among " << count);
}
}  // namespace detail

/// The names of some symbols, in alphabetical order.
class symbol_list {
 public:
  using value_type = fixed_string<max_symbol_size>;

  constexpr explicit symbol_list(const detail::stored_shape& shape) noexcept {
    for (const detail::symbol_ref symbol : shape.symbols()) names_[count_++] = detail::name_of(symbol.factor());
  }

  [[nodiscard]] constexpr std::size_t size() const noexcept { return count_; }
  [[nodiscard]] constexpr bool empty() const noexcept { return count_ == 0; }
  [[nodiscard]] constexpr const value_type* begin() const noexcept DIMLIT_DETAIL_BORROWS { return names_; }
  [[nodiscard]] constexpr const value_type* end() const noexcept DIMLIT_DETAIL_BORROWS { return names_ + count_; }

  [[nodiscard]] constexpr const value_type& operator[](std::size_t index) const DIMLIT_DETAIL_BORROWS {
    detail::check_list_index("symbol", index, count_);
    return names_[index];
  }

 private:
  value_type names_[max_symbols];
  std::size_t count_ = 0;
};
}  // namespace dimlit
