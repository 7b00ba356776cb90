#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/dimensions/kinds.hpp>
#include <dimlit/errors/failure.hpp>
#include <dimlit/errors/result.hpp>
#include <dimlit/syntax/phrases.hpp>

namespace dimlit {
namespace detail {
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr bool count_bytes(std::int64_t count, number element_size,
                                                              std::int64_t& bytes) noexcept {
  // A difference, because clang warns that `bytes <= ...` is always true where std::ptrdiff_t has 64 bits.
  return count != dynamic && element_size.value >= 0 && checked_multiply(count, element_size.value, bytes) &&
         largest_index<std::ptrdiff_t> - bytes >= 0;
}

/// How `size_bytes` fails; see errors/failure.hpp.
template <any_shape S>
struct bytes_failure {
  static constexpr int checks = 3;

  [[nodiscard]] static constexpr int check(const S& shape, number element_size) noexcept {
    return element_size.saturated() < 0 ? 0 : static_cast<std::int64_t>(shape.size()) == dynamic ? 1 : 2;
  }

  static constexpr error explain(const S& shape, number element_size) noexcept {
    return word(check(shape, element_size), access::ref(shape), element_size);
  }

  static constexpr error explain_types(int failed) noexcept {
    if constexpr (typed<S>) {
      return word(failed, access::pattern<S>(), "?");
    } else {
      return word(failed, "the shape", "?");
    }
  }

 private:
  static constexpr error word(int failed, const auto& shape, const auto& size) noexcept {
    if (failed == 0)
      return say<S>(error{errc::invalid_argument}) << "size_bytes: the element size " << size << " is negative";
    if (failed == 1 && kind_of<S> == kind::dyn_symbolic) {
      return {errc::unknown_extent, "size_bytes: the shape has symbols; bind them first, or multiply its size()"};
    }
    if (failed == 1) return say<S>(error{errc::unknown_extent}) << "size_bytes: " << shape << " has a ?";
    return say<S>(error{errc::overflow}) << "size_bytes: " << shape << " with elements of " << size
                                         << " bytes needs more than " << PTRDIFF_MAX
                                         << " bytes, the limit of ptrdiff_t";
  }
};

/// sub_byte.hpp gives one in bits, for which the unqualified calls below find its overloads.
template <class View>
struct element_size {
  static constexpr std::size_t value() noexcept { return sizeof(typename View::element_type); }
};
}  // namespace detail

/// `size_bytes`, returning its error in place of raising it.
template <any_shape S>
constexpr result<detail::deferred<std::size_t, S>> try_size_bytes(DIMLIT_DETAIL_IN(S) shape,
                                                                  detail::number element_size) noexcept {
  std::int64_t bytes = 0;
  if (detail::count_bytes(static_cast<std::int64_t>(shape.size()), element_size, bytes)) {
    return static_cast<std::size_t>(bytes);
  }
  return detail::error_of<detail::bytes_failure<S>>(detail::bytes_failure<S>::check(shape, element_size), shape,
                                                    element_size);
}

/// The bytes of a packed tensor, checked to fit std::ptrdiff_t.
template <any_shape S>
[[nodiscard]] constexpr std::size_t size_bytes(DIMLIT_DETAIL_IN(S) shape, detail::number element_size) {
  std::int64_t bytes = 0;
  if (!detail::count_bytes(static_cast<std::int64_t>(shape.size()), element_size, bytes)) {
    detail::raise_failure<detail::bytes_failure<S>>(detail::bytes_failure<S>::check(shape, element_size), shape,
                                                    element_size);
  }
  return static_cast<std::size_t>(bytes);
}

/// The same for the shape of a mapping or a view.
template <detail::other_than<detail::kind::shape | detail::kind::failed> Operand>
[[nodiscard]] constexpr auto size_bytes([[maybe_unused]] const Operand& given,
                                        [[maybe_unused]] detail::number element_size) {
  if constexpr (detail::of_kind<Operand, detail::kind::mapping_or_view>) {
    return dimlit::size_bytes(given.shape(), element_size);
  } else {
    return refuse(detail::wrong_operand<"size_bytes", detail::kind::with_shape, Operand>);
  }
}

/// `size_bytes`, returning its error in place of raising it.
template <detail::other_than<detail::kind::shape | detail::kind::failed> Operand>
constexpr auto try_size_bytes([[maybe_unused]] const Operand& given, [[maybe_unused]] detail::number element_size) {
  if constexpr (detail::of_kind<Operand, detail::kind::mapping_or_view>) {
    return dimlit::try_size_bytes(given.shape(), element_size);
  } else {
    return refuse(detail::wrong_operand<"size_bytes", detail::kind::with_shape, Operand>);
  }
}

/// The bytes that a view's elements take once they are packed. Other operands need an element's size.
template <detail::any_operand View>
[[nodiscard]] constexpr auto size_bytes([[maybe_unused]] DIMLIT_DETAIL_IN(View) v) {
  if constexpr (detail::view_like<View>) {
    return size_bytes(v.shape(), detail::element_size<View>::value());
  } else {
    return refuse(detail::wrong_operand<"size_bytes with no element size", detail::kind::view, View>);
  }
}

/// `size_bytes`, returning its error in place of raising it.
template <detail::any_operand View>
constexpr auto try_size_bytes([[maybe_unused]] DIMLIT_DETAIL_IN(View) v) {
  if constexpr (detail::view_like<View>) {
    return try_size_bytes(v.shape(), detail::element_size<View>::value());
  } else {
    return dimlit::size_bytes(v);
  }
}
}  // namespace dimlit
