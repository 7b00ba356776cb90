#pragma once
#include <dimlit/errors/error.hpp>
#include <dimlit/support/compiler.hpp>
#include <exception>
#include <utility>

#if defined(DIMLIT_DETAIL_CUDA) || (defined(DIMLIT_DETAIL_HAS_STDERR) && !defined(DIMLIT_DETAIL_CAN_THROW))
#include <cstdio>
#endif

namespace dimlit {
/// What a failed check throws.
class shape_error : public std::exception {
 public:
  explicit shape_error(const dimlit::error& cause) noexcept : cause_(cause) {}
  [[nodiscard]] const char* what() const noexcept override { return cause_.c_str(); }
  [[nodiscard]] errc code() const noexcept { return cause_.code(); }
  [[nodiscard]] const dimlit::error& error() const noexcept DIMLIT_DETAIL_BORROWS { return cause_; }

 private:
  dimlit::error cause_;
};

/// Called in place of throwing where exceptions are off. If it returns, the program traps.
using failure_handler = void (*)(const error&);

namespace detail {
inline DIMLIT_DETAIL_ATOMIC(failure_handler) installed_handler{nullptr};

[[noreturn]] DIMLIT_DETAIL_COLD DIMLIT_DETAIL_HOST_DEVICE inline void raise_error(
    [[maybe_unused]] const error& failure) {
#if defined(DIMLIT_DETAIL_DEVICE_PASS)
#if defined(DIMLIT_DEVICE_FAILURE_HANDLER)
  DIMLIT_DEVICE_FAILURE_HANDLER(failure.c_str());
#elif defined(DIMLIT_DETAIL_DEVICE_CAN_PRINT)
  printf("dimlit: %s\n", failure.c_str());
#endif
  DIMLIT_DETAIL_TRAP();
#elif defined(DIMLIT_DETAIL_CAN_THROW)
  throw shape_error{failure};
#else
  if (const failure_handler handler = DIMLIT_DETAIL_ATOMIC_LOAD(installed_handler)) {
    handler(failure);
  } else {
#if defined(DIMLIT_DETAIL_HAS_STDERR)
    // One write, so that the lines of two threads do not mix.
    fixed_string<error::max_message_size + 9> line{"dimlit: "};
    append_text(line, failure.c_str(), failure.message().size());
    append_text(line, "\n", 1);
    static_cast<void>(std::fputs(line.c_str(), stderr));
    static_cast<void>(std::fflush(stderr));  // Windows buffers it, unless it is a console.
#endif
  }
  DIMLIT_DETAIL_TRAP();
#endif
}
/// Raises what `explain` returns, and keeps its code off the hot path.
template <class Explain>
[[noreturn]] DIMLIT_DETAIL_COLD DIMLIT_DETAIL_HOST_DEVICE void raise_explained(Explain explain) {
  raise_error(explain());
}
}  // namespace detail

/// Replaces the handler and returns the previous one. A null pointer stands for the default. Safe from any thread.
inline failure_handler set_failure_handler(failure_handler handler) noexcept {
  return DIMLIT_DETAIL_ATOMIC_EXCHANGE(detail::installed_handler, handler);
}
}  // namespace dimlit
