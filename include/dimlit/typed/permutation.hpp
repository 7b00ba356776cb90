#pragma once
#include <array>
#include <cstddef>
#include <dimlit/runtime/rules/reorder.hpp>
#include <dimlit/text/result.hpp>
#include <dimlit/typed/reordering.hpp>

namespace dimlit {
namespace detail {
struct permutation_rule : permute_rule {
  static constexpr const char* name = "permutation";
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

template <class Found, std::size_t... Axis>
[[nodiscard]] constexpr std::array<std::size_t, sizeof...(Axis)> to_array(
    std::index_sequence<Axis...> /*axes*/) noexcept {
  return {value_of<static_cast<std::size_t>(Found::value.extents[Axis])>...};
}

template <class From, class To>
constexpr auto find_permutation(const From& from, const To& to) {
  constexpr std::size_t capacity = most_dimensions<From>() == 0 ? 1 : most_dimensions<From>();
  shape_table<capacity> table;
  shape_builder out = table.builder();
  error failure{errc::invalid_argument};
  using outcome = result<positions<capacity>>;
  if (!find_order<permutation_rule, shape_ref>(out, failure, access::ref(from), access::ref(to)))
    return outcome{failure};
  return outcome{positions<capacity>{out.ref()}};
}
}  // namespace detail

/// For each axis of `to`, its position in `from`: a std::array for typed layouts, else a contiguous range.
template <any_layout From, any_layout To>
[[nodiscard]] constexpr auto permutation([[maybe_unused]] const From& from, [[maybe_unused]] const To& to) {
  if constexpr (detail::is_placeholder<From> || detail::is_placeholder<To>) {
    return detail::placeholder{};
  } else if constexpr (!detail::typed<From> || !detail::typed<To>) {
    return detail::find_permutation(from, to).value();
  } else if constexpr (detail::reordering<detail::permutation_rule, From, To>::value.is_valid) {
    return detail::to_array<detail::reordering<detail::permutation_rule, From, To>>(
        std::make_index_sequence<To::rank()>{});
  } else {
    return refuse(detail::mistake<detail::reordering<detail::permutation_rule, From, To>::failure>);
  }
}

template <any_layout From, any_layout To>
constexpr auto try_permutation(const From& from, const To& to) {
  if constexpr (detail::typed<From> && detail::typed<To>) {
    if constexpr (detail::reordering<detail::permutation_rule, From, To>::value.is_valid) {
      return result{dimlit::permutation(from, to)};
    } else {
      return detail::find_permutation(from, to);
    }
  } else {
    return detail::find_permutation(from, to);
  }
}
}  // namespace dimlit
