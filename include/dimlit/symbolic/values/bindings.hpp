#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/errors/raise.hpp>
#include <dimlit/support/index_iterator.hpp>
#include <dimlit/symbolic/expr.hpp>
#include <optional>
#include <utility>

namespace dimlit {
namespace detail {
struct bindings_access;

namespace bases {
/// The storage of `bindings`. Here `[]` takes a position.
struct symbol_values {
  symbol_cells symbols_[max_symbols]{};  ///< In alphabetical order.
  std::int64_t values_[max_symbols]{};
  std::size_t count_ = 0;

  [[nodiscard]] constexpr std::pair<fixed_string<max_symbol_size>, std::int64_t> operator[](
      std::size_t place) const noexcept {
    return {name_of(symbols_[place].factor()), values_[place]};
  }

  /// `count_` if it has no value.
  [[nodiscard]] constexpr std::size_t place_of(factor_ref symbol) const noexcept {
    std::size_t place = 0;
    while (place != count_ && symbol != symbols_[place].factor()) ++place;
    return place;
  }

  /// For a new symbol, for which there is room.
  constexpr void add(factor_ref symbol, std::int64_t value) noexcept {
    std::size_t place = count_++;
    for (; place != 0 && compare_factors(symbol, symbols_[place - 1].factor()) < 0; --place) {
      symbols_[place] = symbols_[place - 1];
      values_[place] = values_[place - 1];
    }
    copy_item(symbols_[place].at, symbol.cells);
    values_[place] = value;
  }
};
}  // namespace bases
}  // namespace detail

/// A value for each of some symbols, as `solve` finds them. It renders as `batch=2, seq=77`, and is a range of pairs in
/// alphabetical order.
class bindings : detail::bases::symbol_values {
 public:
  using detail_symbolic_tag = void;

  using value_type = std::pair<fixed_string<max_symbol_size>, std::int64_t>;
  using iterator = detail::index_iterator<detail::bases::symbol_values>;

  /// Gives a symbol its value, or a new one. It raises for text that is no symbol, and for a value that is no size.
  constexpr bindings& set(detail::text_ref symbol, detail::number value) {
    check(symbol, value);
    const detail::symbol_cells wanted{symbol};
    if (const std::size_t place = place_of(wanted.factor()); place != count_) {
      values_[place] = value.value;
    } else if (count_ != max_symbols) {
      add(wanted.factor(), value.value);
    } else {
      detail::raise_error(detail::say(error{errc::limit_exceeded})
                          << "set: there are too many symbols; the limit is " << max_symbols);
    }
    return *this;
  }

  [[nodiscard]] constexpr std::size_t size() const noexcept { return count_; }
  [[nodiscard]] constexpr bool empty() const noexcept { return count_ == 0; }
  [[nodiscard]] constexpr iterator begin() const noexcept DIMLIT_DETAIL_BORROWS { return {this, 0}; }
  [[nodiscard]] constexpr iterator end() const noexcept DIMLIT_DETAIL_BORROWS { return {this, count_}; }
  [[nodiscard]] constexpr bool contains(detail::text_ref symbol) const noexcept { return find(symbol).has_value(); }

  [[nodiscard]] constexpr std::optional<std::int64_t> find(detail::text_ref symbol) const noexcept {
    const std::size_t place = place_of(detail::symbol_cells{symbol}.factor());
    if (place == count_) return std::nullopt;
    return values_[place];
  }

  /// Raises if the symbol has no value.
  [[nodiscard]] constexpr std::int64_t operator[](detail::text_ref symbol) const {
    const std::optional<std::int64_t> found = find(symbol);
    if (found) return *found;
    detail::raise_error(detail::say(error{errc::unknown_name})
                        << "no symbol " << detail::quoted{symbol} << " among (" << all_values{*this} << ")");
  }

  [[nodiscard]] friend constexpr bool operator==(const bindings& a, const bindings& b) noexcept {
    bool is_same = a.count_ == b.count_;
    for (std::size_t i = 0; is_same && i != a.count_; ++i) {
      is_same = a.values_[i] == b.values_[i] && a.symbols_[i].factor() == b.symbols_[i].factor();
    }
    return is_same;
  }

 private:
  friend detail::bindings_access;
  friend detail::symbolic_text<bindings>;

  struct all_values {
    const bindings& of;

    constexpr void print(auto out) const noexcept {
      for (std::size_t i = 0; i != of.count_; ++i) {
        out << (i == 0 ? "" : ", ") << detail::symbol_text{of.symbols_[i].factor()} << "=" << of.values_[i];
      }
    }
  };

  template <style Style>
  constexpr void put(detail::bounded_sink& sink) const noexcept {
    for (std::size_t i = 0; i != count_; ++i) {
      if (i != 0) sink.put(", ", 2);
      detail::put_symbol(sink, symbols_[i].factor());
      sink.put('=');
      detail::put_number(sink, values_[i]);
    }
  }

  static constexpr void check(detail::text_ref symbol, detail::number value) {
    detail::scanner in{symbol.data, symbol.size};
    if (!detail::starts_name(in.peek()) || take_symbol(in).size != symbol.size || symbol.size > max_symbol_size) {
      detail::raise_error(detail::say(error{errc::syntax})
                          << "set: " << detail::quoted{symbol} << " is no symbol, which is one word of at most "
                          << max_symbol_size << " characters");
    }
    if (value.value < 0) {
      detail::raise_error(detail::say(error{value.too_large ? errc::overflow : errc::negative_extent})
                          << "set: " << symbol << " is a size, and cannot be " << value);
    }
  }
};

namespace detail {
struct bindings_access {
  static constexpr void add(bindings& to, factor_ref symbol, std::int64_t value) noexcept { to.add(symbol, value); }

  /// Those of a `valuation` that it has.
  [[nodiscard]] static constexpr bindings from(auto& values) noexcept {
    bindings found;
    for (std::size_t i = 0; i != values.size(); ++i) {
      if (values[i].has_value) found.add(values[i].symbol, values[i].value.value());
    }
    return found;
  }

  [[nodiscard]] static constexpr std::int64_t value_or(const bindings& all, factor_ref symbol, std::int64_t otherwise,
                                                       std::size_t likely_place = 0) noexcept {
    if (likely_place < all.count_ && symbol == all.symbols_[likely_place].factor()) return all.values_[likely_place];
    const std::size_t place = all.place_of(symbol);
    return place == all.count_ ? otherwise : all.values_[place];
  }

  static constexpr void for_each(const bindings& all, const auto& visit) noexcept {
    for (std::size_t i = 0; i != all.count_; ++i) visit(all.symbols_[i].factor(), all.values_[i]);
  }
};
}  // namespace detail
}  // namespace dimlit
