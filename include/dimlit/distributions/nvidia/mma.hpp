#pragma once
#include <dimlit/distributions/instruction.hpp>
#include <dimlit/distributions/literals.hpp>
#include <dimlit/syntax/formatted.hpp>

// A lane's number is 4*group + member. A `pair` is the elements in one register of 32 bits, or one wider element, and a
// `chunk` is the pairs of a group's four members.
namespace dimlit {
namespace detail {
[[nodiscard]] constexpr int pair_of(int bits) noexcept { return bits > 0 && bits < 32 ? 32 / bits : 1; }

[[nodiscard]] constexpr bool is_dense_mma(int m, int n, int k, int bits) noexcept {
  const int chunk = 4 * pair_of(bits);
  const bool is_size = bits == 4 || bits == 8 || bits == 16 || bits == 32 || bits == 64;
  return is_size && n == 8 &&
         (m == 16 ? k == chunk || k == 2 * chunk || (bits == 64 && k == 16) : m == 8 && k == 4 && bits == 64);
}

template <int M, int N, int K, int Bits>
constexpr error explain_mma() {
  return say<constant<M>>(error{errc::invalid_argument})
         << "mma: there is no dense mma.sync of m" << M << "n" << N << "k" << K << " for elements of " << Bits
         << " bits; it is m16n8 with 128 or 256 bits along K, or for doubles m8n8k4, m16n8k4, m16n8k8 or m16n8k16";
}

template <int M, int N, int K, int Bits, bool = is_dense_mma(M, N, K, Bits)>
struct mma_operands {
  using type = typename refusal<explain_mma<M, N, K, Bits>>::refused_type;
};

template <int M, int N, int K, int Bits>
struct mma_operands<M, N, K, Bits, true> {
  static constexpr int pair = pair_of(Bits);
  static constexpr int chunk = K / (4 * pair);
  using a = distribution<
      formatted<"M=(half={} group=8), K=(chunk={} member=4 pair={}) -> lane=(group member), chunk, half, pair", M / 8,
                chunk, pair>>;
  using b = distribution<
      formatted<"N=(group=8), K=(chunk={} member=4 pair={}) -> lane=(group member), chunk, pair", chunk, pair>>;
  using c =
      distribution<formatted<"M=(half={} group=8), N=(member=4 pair=2) -> lane=(group member), half, pair", M / 8>>;
  using type = basic_instruction<a, c, b>;
};

template <int N, int Bits>
constexpr error explain_wgmma() {
  return say<constant<N>>(error{errc::invalid_argument})
         << "wgmma: N is " << N << " and an element has " << Bits
         << " bits, but N must be a multiple of 8 up to 256, and the bits 8, 16 or 32";
}

template <int N, int Bits, bool = (N > 0 && N <= 256 && N % 8 == 0 && (Bits == 8 || Bits == 16 || Bits == 32))>
struct wgmma_operands {
  using type = typename refusal<explain_wgmma<N, Bits>>::refused_type;
};

template <int N, int Bits>
struct wgmma_operands<N, Bits, true> {
  using a = distribution<formatted<
      "M=(warp=4 half=2 group=8), K=(chunk=2 member=4 pair={}) -> thread=(warp group member), chunk, half, pair",
      pair_of(Bits)>>;
  using c = distribution<formatted<
      "M=(warp=4 half=2 group=8), N=(chunk={} member=4 pair=2) -> thread=(warp group member), chunk, half, pair",
      N / 8>>;
  using type = basic_instruction<a, c>;
};

/// As `checked_type`, with operands that absorb later uses.
DIMLIT_DETAIL_HOST_DEVICE basic_instruction<placeholder, placeholder, placeholder> checked_instruction(const void*);

namespace bases {
template <class Instruction>
  requires requires { Instruction::c; }
DIMLIT_DETAIL_HOST_DEVICE Instruction checked_instruction(Instruction*);
}  // namespace bases
}  // namespace detail

namespace nvidia {
/// The distributions `a`, `b` and `c` of a dense `mma.sync`, of `(M, K)`, `(N, K)` and `(M, N)`. Their values are in
/// the order of the instruction's registers.
template <int M, int N, int K, int Bits = 16>
using mma = decltype(checked_instruction(static_cast<typename detail::mma_operands<M, N, K, Bits>::type*>(nullptr)));

/// The distributions `a` and `c` of a `wgmma` of 64 by `N`, among 128 threads.
template <int N, int Bits = 16>
using wgmma = decltype(checked_instruction(static_cast<typename detail::wgmma_operands<N, Bits>::type*>(nullptr)));
}  // namespace nvidia
}  // namespace dimlit
