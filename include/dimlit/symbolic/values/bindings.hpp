#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/errors/raise.hpp>
#include <dimlit/symbolic/expr.hpp>
#include <optional>

namespace dimlit {
namespace detail {
struct bindings_access;
}

/// A value for each of some symbols, as `solve` finds them. It renders as `batch=2, seq=77`.
class bindings {
 public:
  using detail_symbolic_tag = void;

  [[nodiscard]] constexpr std::size_t size() const noexcept { return count_; }
  [[nodiscard]] constexpr bool contains(detail::text_ref symbol) const noexcept { return find(symbol).has_value(); }

  [[nodiscard]] constexpr std::optional<std::int64_t> find(detail::text_ref symbol) const noexcept {
    const detail::symbol_cells wanted{symbol};
    for (std::size_t i = 0; i != count_; ++i) {
      if (wanted.factor() == symbols_[i].factor()) return values_[i];
    }
    return std::nullopt;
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

  detail::symbol_cells symbols_[max_symbols]{};  ///< In alphabetical order.
  std::int64_t values_[max_symbols]{};
  std::size_t count_ = 0;
};

namespace detail {
struct bindings_access {
  /// For a new symbol, for which there is room.
  static constexpr void add(bindings& to, factor_ref symbol, std::int64_t value) noexcept {
    std::size_t place = to.count_++;
    for (; place != 0 && compare_factors(symbol, to.symbols_[place - 1].factor()) < 0; --place) {
      to.symbols_[place] = to.symbols_[place - 1];
      to.values_[place] = to.values_[place - 1];
    }
    copy_item(to.symbols_[place].at, symbol.cells);
    to.values_[place] = value;
  }

  static constexpr void for_each(const bindings& all, const auto& visit) noexcept {
    for (std::size_t i = 0; i != all.count_; ++i) visit(all.symbols_[i].factor(), all.values_[i]);
  }
};
}  // namespace detail
}  // namespace dimlit
