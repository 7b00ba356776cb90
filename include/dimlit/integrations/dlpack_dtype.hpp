#pragma once
#include <dlpack/dlpack.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <dimlit/support/compiler.hpp>
#include <dimlit/support/integer.hpp>
#include <dimlit/views/vectors/sub_byte.hpp>
#include <type_traits>

namespace dimlit {
/// The DLPack type of `T`. Specialise it for types that C++ lacks, such as bfloat16.
template <class T>
inline constexpr auto dlpack_dtype = nullptr;

template <detail::integer T>
inline constexpr DLDataType dlpack_dtype<T>{std::is_signed_v<T> ? kDLInt : kDLUInt, sizeof(T) * 8, 1};

template <>
inline constexpr DLDataType dlpack_dtype<float>{kDLFloat, 32, 1};
template <>
inline constexpr DLDataType dlpack_dtype<double>{kDLFloat, 64, 1};
template <>
inline constexpr DLDataType dlpack_dtype<bool>{6, 8, 1};  // kDLBool, which DLPack 0.6 lacks.

#if defined(DIMLIT_DETAIL_HAS_FLOAT16)
// A partial specialisation, so that a program's own still wins.
template <class T>
  requires std::is_same_v<T, detail::float16>
inline constexpr DLDataType dlpack_dtype<T>{kDLFloat, 16, 1};
#endif

/// std::complex and its like.
template <class T>
  requires std::is_floating_point_v<typename T::value_type> && (sizeof(T) <= 16) && requires(T z) { z.imag(); }
inline constexpr DLDataType dlpack_dtype<T>{kDLComplex, sizeof(T) * 8, 1};

template <int Bits, class Value>
inline constexpr DLDataType dlpack_dtype<bits_of<Bits, Value>>{std::is_signed_v<Value> ? kDLInt : kDLUInt, Bits, 1};

/// An array is one element of several lanes.
template <class T, std::size_t Lanes>
inline constexpr DLDataType dlpack_dtype<std::array<T, Lanes>>{dlpack_dtype<T>.code, dlpack_dtype<T>.bits,
                                                               dlpack_dtype<T>.lanes* Lanes};

namespace detail {
template <class T>
concept dlpack_element = std::is_same_v<decltype(dlpack_dtype<std::remove_cv_t<T>>), const DLDataType>;

// DLPack's flags, which its older headers lack.
inline constexpr std::uint64_t dlpack_read_only = 1;
inline constexpr std::uint64_t dlpack_padded = 4;

/// Whether a `T` is as large as its bits and lanes, so that it needs no padding.
template <class T>
inline constexpr bool fills_element = std::size_t{dlpack_dtype<T>.bits} * dlpack_dtype<T>.lanes == elements<T>::bits;

/// Whether a `T` has a byte for each lane of less than a byte.
template <class T>
inline constexpr bool is_padded_element = dlpack_dtype<T>.bits < 8 && 8U * dlpack_dtype<T>.lanes == elements<T>::bits;

template <class T>
inline constexpr std::uint64_t dlpack_flags =
    (std::is_const_v<T> ? dlpack_read_only : 0) | (is_padded_element<std::remove_cv_t<T>> ? dlpack_padded : 0);

/// A DLManagedTensor has no flags. One of ours has the address of `flag_marks[flags]` as its context instead.
inline char flag_marks[8];

/// Reads as a number of bytes, or as `4 bits`.
struct size_text {
  std::size_t bits;

  constexpr void print(auto out) const noexcept { bits % 8 == 0 ? out << bits / 8 : out << counted{bits, "bit"}; }
};

struct dtype_text {
  DLDataType type;

  constexpr void print(auto out) const noexcept {
    const char* const families[] = {"int", "uint", "float", "handle", "bfloat", "complex", "bool"};
    if (type.code < std::size(families)) {
      out << families[type.code] << type.bits;
    } else {
      out << "type code " << type.code << " with " << type.bits << " bits";
    }
    if (type.lanes != 1) out << " in " << type.lanes << " lanes";
  }
};
}  // namespace detail
}  // namespace dimlit
