#pragma once
#include <dimlit/text/attributes.hpp>
#include <dimlit/text/error.hpp>
#include <exception>

// On bare metal, stdio would bring malloc into the image.
#if !defined(__cpp_exceptions) && (defined(__unix__) || defined(__APPLE__) || defined(_WIN32))
#define DIMLIT_DETAIL_HAS_STDERR
#endif
#if defined(DIMLIT_DETAIL_HAS_STDERR) || defined(__CUDACC__)
#include <cstdio>
#endif

namespace dimlit {
/// What a failed check throws.
class shape_error : public std::exception {
 public:
  explicit shape_error(const dimlit::error& cause) noexcept : cause_(cause) {}
  [[nodiscard]] const char* what() const noexcept override { return cause_.c_str(); }
  [[nodiscard]] errc code() const noexcept { return cause_.code(); }
  [[nodiscard]] const dimlit::error& error() const noexcept { return cause_; }

 private:
  dimlit::error cause_;
};

/// Called in place of throwing where exceptions are off. If it returns, the program traps.
using failure_handler = void (*)(const error&);

namespace detail {
// Accessed with the atomic builtins, because <atomic> takes longer to compile than all of dimlit/shape.hpp.
inline failure_handler installed_handler = nullptr;

[[noreturn]] DIMLIT_DETAIL_COLD DIMLIT_DETAIL_HOST_DEVICE inline void raise_error(const error& failure) {
#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
#if defined(DIMLIT_DEVICE_FAILURE_HANDLER)
  DIMLIT_DEVICE_FAILURE_HANDLER(failure.c_str());
#elif defined(__CUDA_ARCH__)
  printf("dimlit: %s\n", failure.c_str());
#else
  static_cast<void>(failure);
#endif
#if defined(__CUDA_ARCH__)
  __trap();
  __builtin_unreachable();
#else
  __builtin_trap();
#endif
#elif defined(__cpp_exceptions)
  throw shape_error{failure};
#else
  if (const failure_handler handler = __atomic_load_n(&installed_handler, __ATOMIC_ACQUIRE)) {
    handler(failure);
  } else {
#if defined(DIMLIT_DETAIL_HAS_STDERR)
    // One write, so that the lines of two threads do not mix.
    fixed_string<error::max_message_size + 9> line{"dimlit: "};
    line.detail_append(failure.message());
    line.detail_append("\n");
    static_cast<void>(std::fputs(line.c_str(), stderr));
#endif
  }
  __builtin_trap();
#endif
}
}  // namespace detail

/// Replaces the handler and returns the previous one. A null pointer stands for the default. Safe from any thread.
inline failure_handler set_failure_handler(failure_handler handler) noexcept {
  return __atomic_exchange_n(&detail::installed_handler, handler, __ATOMIC_ACQ_REL);
}
}  // namespace dimlit
