#pragma once
#include <cstddef>
#include <cstdint>

// Every builtin, attribute and compiler test that dimlit uses. Porting it to a new compiler starts and ends here.

// Which compiler, and which of its passes.

// A compiler without GNU's extensions gets the standard form of each, or Microsoft's. The tests force that on others.
#if !defined(__GNUC__) && !defined(__clang__) && !defined(DIMLIT_DETAIL_STANDARD_FORMS)
#define DIMLIT_DETAIL_STANDARD_FORMS
#endif
#if !defined(DIMLIT_DETAIL_STANDARD_FORMS)
#define DIMLIT_DETAIL_GNU_FORMS
#endif
#if defined(DIMLIT_DETAIL_GNU_FORMS) && defined(__clang__) && !defined(__NVCC__)
#define DIMLIT_DETAIL_CLANG_FORMS
#endif
// Microsoft's ABI spells a template argument out byte by byte, spare capacity included. nvcc keeps each byte as
// a constant of its own.
#if defined(DIMLIT_DETAIL_GNU_FORMS) && !defined(_MSC_VER) && !defined(__NVCC__)
#define DIMLIT_DETAIL_SPARE_CAPACITY_IS_FREE
#endif

#if defined(__NVCC__)
// It prints source back out for the host compiler, and cannot print every template argument.
#define DIMLIT_DETAIL_REPRINTS_SOURCE
#endif
#if defined(__CUDACC__)
#define DIMLIT_DETAIL_CUDA
#endif
#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
#define DIMLIT_DETAIL_DEVICE_PASS
#endif

#if defined(DIMLIT_DETAIL_STANDARD_FORMS) && !defined(__CUDACC_RTC__)
#include <atomic>
#endif
#if defined(DIMLIT_DETAIL_STANDARD_FORMS)
#include <bit>
#include <cstdlib>
#include <cstring>
#endif

// Inlining.

// nvcc optimises device code unless it is given -G, whatever it tells the host compiler.
#if defined(DIMLIT_DETAIL_DEVICE_PASS) ? !defined(__CUDACC_DEBUG__) : defined(__OPTIMIZE__)
#define DIMLIT_DETAIL_OPTIMISED
#endif

// A debug build would only grow by it. MSVC ignores it there by itself. The three are for a constexpr function, a
// lambda, and a function that is neither.
#if (defined(DIMLIT_DETAIL_GNU_FORMS) || defined(__CUDACC_RTC__)) && defined(DIMLIT_DETAIL_OPTIMISED)
#define DIMLIT_DETAIL_INLINE __attribute__((always_inline))
#define DIMLIT_DETAIL_INLINE_LAMBDA __attribute__((always_inline))
#define DIMLIT_DETAIL_INLINE_PLAIN __attribute__((always_inline)) inline
#elif defined(DIMLIT_DETAIL_STANDARD_FORMS) && defined(_MSC_VER)
#define DIMLIT_DETAIL_INLINE __forceinline
#define DIMLIT_DETAIL_INLINE_LAMBDA
#define DIMLIT_DETAIL_INLINE_PLAIN __forceinline
#else
#define DIMLIT_DETAIL_INLINE
#define DIMLIT_DETAIL_INLINE_LAMBDA
#define DIMLIT_DETAIL_INLINE_PLAIN inline
#endif

// For a function on the way to an element that does less work than a call of it would. A debug build inlines it too.
#if defined(DIMLIT_DETAIL_GNU_FORMS)
#define DIMLIT_DETAIL_THIN __attribute__((always_inline))
#define DIMLIT_DETAIL_THIN_LAMBDA __attribute__((always_inline))
#else
#define DIMLIT_DETAIL_THIN DIMLIT_DETAIL_INLINE
#define DIMLIT_DETAIL_THIN_LAMBDA
#endif

// hipcc turns function calls off, and its back end fails on those that are forced on it.
#if defined(DIMLIT_DETAIL_GNU_FORMS) && !defined(__HIP_DEVICE_COMPILE__)
#define DIMLIT_DETAIL_OUTLINE __attribute__((noinline))
#define DIMLIT_DETAIL_COLD __attribute__((cold, noinline))
#elif defined(DIMLIT_DETAIL_STANDARD_FORMS) && defined(_MSC_VER)
#define DIMLIT_DETAIL_OUTLINE __declspec(noinline)
#define DIMLIT_DETAIL_COLD __declspec(noinline)
#else
#define DIMLIT_DETAIL_OUTLINE
#define DIMLIT_DETAIL_COLD
#endif

// nvcc inlines all that it can, and then takes half a minute over a kernel that parses text.
#if defined(__CUDA_ARCH__)
#define DIMLIT_DETAIL_PARSER_STEP DIMLIT_DETAIL_OUTLINE
#else
#define DIMLIT_DETAIL_PARSER_STEP
#endif

// For a loop over the dimensions of a run-time shape, of which there are seldom more than four.
#if defined(DIMLIT_DETAIL_STANDARD_FORMS) || defined(__NVCC__) || defined(__OPTIMIZE_SIZE__)
#define DIMLIT_DETAIL_UNROLL
#else
#define DIMLIT_DETAIL_UNROLL _Pragma("GCC unroll 4")
#endif

// For a loop over elements. At -O2 clang vectorises one with constant strides, unless told to unroll; g++ does neither.
#if defined(__clang__)
#define DIMLIT_DETAIL_VECTORISES
#define DIMLIT_DETAIL_HOT_LOOP
#else
#define DIMLIT_DETAIL_HOT_LOOP DIMLIT_DETAIL_UNROLL
#endif

// For a loop whose body may index an array that should stay in a GPU's registers; and for one that is seldom run.
#if defined(DIMLIT_DETAIL_DEVICE_PASS)
#define DIMLIT_DETAIL_UNROLL_ALL _Pragma("unroll")
#define DIMLIT_DETAIL_UNROLL_NONE _Pragma("unroll 1")
#else
#define DIMLIT_DETAIL_UNROLL_ALL
#define DIMLIT_DETAIL_UNROLL_NONE
#endif

// Device code.

// Only functions that are not constexpr need marking: the GPU compilers take the rest as they are.
#if defined(__HIP__)
#define DIMLIT_DETAIL_HOST_DEVICE __attribute__((host)) __attribute__((device))
#elif defined(__CUDACC__)
#define DIMLIT_DETAIL_HOST_DEVICE __host__ __device__
#else
#define DIMLIT_DETAIL_HOST_DEVICE
#endif

// Before such a template, it lets nvcc call a user's function that is only for the host, or only for a device.
#if defined(__NVCC__)
#define DIMLIT_DETAIL_CALLS_EITHER_SIDE _Pragma("nv_exec_check_disable")
#else
#define DIMLIT_DETAIL_CALLS_EITHER_SIDE
#endif

// Before version 17, clang takes a deduction guide to be for host code only.
#if defined(__HIP__) && __clang_major__ < 17
#define DIMLIT_DETAIL_GUIDE DIMLIT_DETAIL_HOST_DEVICE
#else
#define DIMLIT_DETAIL_GUIDE
#endif

// nvcc lets device code take a constant's address only if the constant is in device memory.
#if defined(__NVCC__) && defined(__CUDA_ARCH__)
#define DIMLIT_DETAIL_CONSTANT __device__ constexpr
#define DIMLIT_DETAIL_CONSTANTS_GO_BY_VALUE
#else
#define DIMLIT_DETAIL_CONSTANT inline constexpr
#endif

// A pointer into shared memory, as the number that PTX takes. A host has no such space.
#if defined(__CUDA_ARCH__)
#define DIMLIT_DETAIL_SHARED_ADDRESS(pointer) __cvta_generic_to_shared(pointer)
#else
#define DIMLIT_DETAIL_SHARED_ADDRESS(pointer) reinterpret_cast<std::uintptr_t>(pointer)
#endif

// How a failure can be reported.

#if defined(__cpp_exceptions)
#define DIMLIT_DETAIL_CAN_THROW
#endif
// On bare metal, stdio would bring malloc into the image.
#if defined(__unix__) || defined(__APPLE__) || defined(_WIN32)
#define DIMLIT_DETAIL_HAS_STDERR
#endif
#if defined(__CUDA_ARCH__)
#define DIMLIT_DETAIL_DEVICE_CAN_PRINT
#define DIMLIT_DETAIL_TRAP() \
  __trap();                  \
  __builtin_unreachable()
#elif defined(DIMLIT_DETAIL_GNU_FORMS)
#define DIMLIT_DETAIL_TRAP() __builtin_trap()
#else
#define DIMLIT_DETAIL_TRAP() std::abort()
#endif

// Compile errors.

#if defined(DIMLIT_DETAIL_GNU_FORMS) && !defined(__NVCC__) && \
    (__cpp_static_assert >= 202306L || (!defined(__clang__) && __GNUC__ >= 14))
#define DIMLIT_DETAIL_COMPUTED_ASSERTIONS
#define DIMLIT_DETAIL_ALLOW_CXX26_BEGIN \
  _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wc++26-extensions\"")
#define DIMLIT_DETAIL_ALLOW_CXX26_END _Pragma("GCC diagnostic pop")
#endif

#if defined(DIMLIT_DETAIL_GNU_FORMS) && !defined(__NVCC__)
#if __has_builtin(__builtin_constexpr_diag)
#define DIMLIT_DETAIL_CONSTEXPR_ERROR(text) __builtin_constexpr_diag(2, "", text)
#endif
#endif

#if defined(__NVCC__) || defined(__CUDACC_RTC__)
// The front end of nvcc and NVRTC prints the text that this function gets in a constant expression. That is not
// documented, so an assertion follows it. Seen with CUDA 13.0.
// NOLINTBEGIN(bugprone-std-namespace-modification,bugprone-reserved-identifier): the compiler looks for this name
namespace std {
constexpr void __report_constexpr_value(const char* /*text*/) noexcept {}
}  // namespace std
// NOLINTEND(bugprone-std-namespace-modification,bugprone-reserved-identifier)
#define DIMLIT_DETAIL_CONSTEXPR_PRINT(text) std::__report_constexpr_value(text)
#endif

#if defined(__FLT16_MANT_DIG__) && !defined(__NVCC__) && !defined(__CUDACC_RTC__) && \
    (defined(__clang__) || __GNUC__ >= 13 || defined(__x86_64__))
#define DIMLIT_DETAIL_HAS_FLOAT16
namespace dimlit::detail {
__extension__ using float16 = _Float16;
}
#endif

// Whether a pointer that may be to a constant is null. Under UBSan or -fno-delete-null-pointer-checks, g++ cannot
// compare such an address with null in a constant expression. It can compare a null one.
#if defined(__GNUC__) && !defined(__clang__) && !defined(__NVCC__) && !defined(__CUDACC_RTC__)
#define DIMLIT_DETAIL_IS_NULL(pointer) \
  ((!std::is_constant_evaluated() || __builtin_constant_p((pointer) == nullptr)) && (pointer) == nullptr)
#else
#define DIMLIT_DETAIL_IS_NULL(pointer) ((pointer) == nullptr)
#endif

// What tools can check.

#if defined(DIMLIT_DETAIL_CLANG_FORMS)
// After a member function: what it returns points into the object, so keeping that of a temporary gets a warning.
#define DIMLIT_DETAIL_BORROWS [[clang::lifetimebound]]
// Unsigned arithmetic in this function is meant to wrap.
#define DIMLIT_DETAIL_WRAPS __attribute__((no_sanitize("integer")))
#else
#define DIMLIT_DETAIL_BORROWS
#define DIMLIT_DETAIL_WRAPS
#endif

// Builtins whose standard forms cost a header or a function for each type. <atomic> alone takes longer to compile than
// all of dimlit/shape.hpp.

#if defined(DIMLIT_DETAIL_GNU_FORMS)
#define DIMLIT_DETAIL_BIT_CAST(value, ...) __builtin_bit_cast(__VA_ARGS__, value)
#define DIMLIT_DETAIL_ATOMIC(type) type
#define DIMLIT_DETAIL_ATOMIC_LOAD(place) __atomic_load_n(&(place), __ATOMIC_ACQUIRE)
#define DIMLIT_DETAIL_ATOMIC_EXCHANGE(place, value) __atomic_exchange_n(&(place), value, __ATOMIC_ACQ_REL)
#define DIMLIT_DETAIL_COPY_BYTES __builtin_memcpy
#define DIMLIT_DETAIL_TRAILING_ZEROS __builtin_ctzll
#else
#define DIMLIT_DETAIL_BIT_CAST(value, ...) std::bit_cast<__VA_ARGS__>(value)
#if defined(__CUDACC_RTC__)
// Only a host reads the failure handler, and NVRTC compiles for none.
#define DIMLIT_DETAIL_ATOMIC(type) type
#define DIMLIT_DETAIL_ATOMIC_EXCHANGE(place, value) std::exchange(place, value)
#else
#define DIMLIT_DETAIL_ATOMIC(type) std::atomic<type>
#define DIMLIT_DETAIL_ATOMIC_LOAD(place) (place).load()
#define DIMLIT_DETAIL_ATOMIC_EXCHANGE(place, value) (place).exchange(value)
#endif
#define DIMLIT_DETAIL_COPY_BYTES std::memcpy
#define DIMLIT_DETAIL_TRAILING_ZEROS std::countr_zero
#endif

// A device's debug build calls the standard function, and so keeps the branch that is meant for constants.
#if defined(DIMLIT_DETAIL_GNU_FORMS)
#define DIMLIT_DETAIL_IS_CONSTANT_EVALUATED __builtin_is_constant_evaluated
#else
#define DIMLIT_DETAIL_IS_CONSTANT_EVALUATED std::is_constant_evaluated
#endif

#if defined(DIMLIT_DETAIL_CLANG_FORMS)
// In a constant, these are many times as quick as loops. Only clang allows them there.
#define DIMLIT_DETAIL_CONSTEXPR_STRINGS
#define DIMLIT_DETAIL_COMPARE_BYTES __builtin_memcmp
#define DIMLIT_DETAIL_STRING_LENGTH __builtin_strlen
#endif

// How objects lie in memory.

// Eight characters can be handled as one integer, the first in its lowest byte.
#if !defined(DIMLIT_DETAIL_DEVICE_PASS) && UINTPTR_MAX == UINT64_MAX && \
    (defined(_WIN64) || (defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__))
#define DIMLIT_DETAIL_TEXT_IN_WORDS
#endif

// For a class through which objects of any type may be read and written. MSVC assumes that of all.
#if defined(__GNUC__) || defined(__clang__) || defined(__CUDACC_RTC__)
#define DIMLIT_DETAIL_MAY_ALIAS __attribute__((may_alias))
#else
#define DIMLIT_DETAIL_MAY_ALIAS
#endif

// For a class with several bases. Without it, Microsoft's ABI gives an empty base bytes of its own.
#if defined(_MSC_VER)
#define DIMLIT_DETAIL_EMPTY_BASES __declspec(empty_bases)
#else
#define DIMLIT_DETAIL_EMPTY_BASES
#endif

namespace dimlit::detail {
#if defined(DIMLIT_DETAIL_DEVICE_PASS)
inline constexpr bool is_device_pass = true;
#else
inline constexpr bool is_device_pass = false;
#endif

#if defined(DIMLIT_DETAIL_VECTORISES)
inline constexpr bool vectorises_loops = true;
#else
inline constexpr bool vectorises_loops = false;
#endif

/// The longest string that an error shows whole in a template argument; 0 if it would show numbers.
#if defined(DIMLIT_DETAIL_COMPUTED_ASSERTIONS) || (defined(__GNUC__) && !defined(__NVCC__) && !defined(__clang__))
inline constexpr std::size_t longest_shown_text = SIZE_MAX;
#elif defined(__NVCC__) || !defined(__clang__) || __clang_major__ < 15
inline constexpr std::size_t longest_shown_text = 0;
#else
inline constexpr std::size_t longest_shown_text = 32;
#endif

// These return false on overflow, and the result is then wrapped. nvcc lacks the builtins in device code and constant
// expressions.

[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr bool checked_add(std::int64_t a, std::int64_t b,
                                                              std::int64_t& sum) noexcept {
#if defined(DIMLIT_DETAIL_STANDARD_FORMS) || defined(__NVCC__)
  sum = static_cast<std::int64_t>(static_cast<std::uint64_t>(a) + static_cast<std::uint64_t>(b));
  return ((a ^ sum) & (b ^ sum)) >= 0;
#else
  return !__builtin_add_overflow(a, b, &sum);
#endif
}

[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr bool checked_multiply(std::int64_t a, std::int64_t b,
                                                                   std::int64_t& product) noexcept {
#if defined(DIMLIT_DETAIL_STANDARD_FORMS) || (defined(__NVCC__) && defined(_MSC_VER))
  product = static_cast<std::int64_t>(static_cast<std::uint64_t>(a) * static_cast<std::uint64_t>(b));
  // Factors of 32 bits, as nearly all are, need no division.
  if (a == static_cast<std::int32_t>(a) && b == static_cast<std::int32_t>(b)) return true;
  return a == -1 ? b != INT64_MIN : a == 0 || product / a == b;
#elif defined(__NVCC__)
  const __int128_t whole = static_cast<__int128_t>(a) * b;
  product = static_cast<std::int64_t>(whole);
  return whole == product;
#else
  return !__builtin_mul_overflow(a, b, &product);
#endif
}
}  // namespace dimlit::detail
