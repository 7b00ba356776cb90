#pragma once
#include <cstdint>
#include <dimlit/errors/sentence.hpp>

namespace dimlit::detail {
/// Why work on expressions had to stop.
struct symbolic_fault {
  errc code{};
  const char* cause = "";
  std::int64_t limit = 0;
  bool ran_out_of_cells = false;  ///< It stays set even where the fault is passed over.

  constexpr explicit operator bool() const noexcept { return code != no_error; }

  /// Only the first counts.
  constexpr void report(errc kind, const char* words, std::int64_t most = 0) noexcept {
    if (code == no_error) *this = {kind, words, most, ran_out_of_cells};
  }

  constexpr void print(auto out) const noexcept {
    out << cause;
    if (limit != 0) out << "; the limit is " << limit;
  }
};
}  // namespace dimlit::detail
