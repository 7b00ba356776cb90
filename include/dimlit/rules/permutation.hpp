#pragma once
#include <array>
#include <cstddef>
#include <dimlit/rules/permute.hpp>

namespace dimlit {
namespace detail {
/// Gives a shape whose extents are the positions.
struct permutation_rule : gives_no_larger_shape {
  static constexpr const char* name = "permutation";
  static constexpr kinds takes = kind::layout;
  static constexpr kinds then_takes = takes;

  template <class... Layouts>
  using index_type = std::int64_t;

  static constexpr void apply(auto& context, const shape_ref& from, const shape_ref& to) noexcept {
    for_each_permuted(context, from, to, [&](std::size_t axis) { context.append({static_cast<std::int64_t>(axis)}); });
  }
};

/// A contiguous range of up to `Capacity` positions.
template <std::size_t Capacity>
class positions {
 public:
  constexpr explicit positions(const shape_ref& found) noexcept : size_(found.rank) {
    for (std::size_t i = 0; i < size_; ++i) at_[i] = static_cast<std::size_t>(found.extents[i]);
  }

  [[nodiscard]] constexpr std::size_t size() const noexcept { return size_; }
  [[nodiscard]] constexpr const std::size_t* data() const noexcept { return at_; }
  [[nodiscard]] constexpr const std::size_t* begin() const noexcept { return at_; }
  [[nodiscard]] constexpr const std::size_t* end() const noexcept { return at_ + size_; }

  [[nodiscard]] constexpr std::size_t operator[](std::size_t i) const {
    if (i >= size_) raise_error(say<positions>(error{errc::bad_axis}) << "no position " << i << " in " << *this);
    return at_[i];
  }

  template <integer_range Other>
  [[nodiscard]] constexpr bool operator==(const Other& other) const noexcept {
    bool same = size_ == std::size(other);
    for (std::size_t i = 0; same && i < size_; ++i) same = std::cmp_equal(at_[i], std::data(other)[i]);
    return same;
  }

  [[nodiscard]] constexpr bool operator==(const positions& other) const noexcept {
    return operator== <positions>(other);
  }

 private:
  std::size_t at_[Capacity]{};
  std::size_t size_;
};

template <class From, class Found>
[[nodiscard]] constexpr auto to_positions([[maybe_unused]] const Found& found) noexcept {
  if constexpr (is_placeholder<Found> || std::is_same_v<Found, result<void>>) {
    return found;
  } else if constexpr (typed<Found>) {
    std::array<std::size_t, Found::rank()> order{};
    for (std::size_t i = 0; i != order.size(); ++i) order[i] = static_cast<std::size_t>(found.extents()[i]);
    return order;
  } else if constexpr (any_shape<Found>) {
    return positions<larger(most_dimensions<From>(), 1)>{access::ref(found)};
  } else {
    return found.transform([](const auto& shape) { return detail::to_positions<From>(shape); });
  }
}
}  // namespace detail

/// For each axis of `to`, its position in `from`: a std::array for typed layouts, else a contiguous range.
template <detail::any_operand From, detail::any_operand To>
[[nodiscard]] constexpr auto permutation(DIMLIT_DETAIL_IN(From) from, DIMLIT_DETAIL_IN(To) to) {
  return detail::to_positions<From>(detail::run<detail::permutation_rule>({}, from, to));
}

/// `permutation`, returning its error in place of raising it.
template <detail::any_operand From, detail::any_operand To>
constexpr auto try_permutation(DIMLIT_DETAIL_IN(From) from, DIMLIT_DETAIL_IN(To) to) {
  return detail::to_positions<From>(detail::try_run<detail::permutation_rule>(from, to));
}
}  // namespace dimlit
