#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/mappings/algebra/banks.hpp>
#include <dimlit/mappings/algebra/flatten.hpp>

// Counting the passes that banks need. The first dimension of an `access` is the thread, and the others count its
// accesses.
namespace dimlit::detail {
/// The threads that are served together, as their distances from the lowest of them.
struct thread_group {
  std::int64_t distances[max_lanes]{};
  std::int64_t count = 0;
  std::int64_t bits = 0;  ///< Those that any distance has.

  /// The extra passes that it needs when its lowest thread is at `base`.
  [[nodiscard]] constexpr int conflicts(std::int64_t base, const xor_swizzle& swizzle,
                                        const bank_service& service) const noexcept {
    if (!service.width.is_split() && has_a_bank_each(base, swizzle, service)) return 0;
    int most = 0;
    for (std::int64_t bit = 0; bit != service.width.bits(); bit += service.width.load_bits()) {
      most = larger(most, conflicts_of_load(base, swizzle, service, bit));
    }
    return most;
  }

  /// The usual answer for a good swizzle, in a loop that calls nothing, since the compiler may run it for a whole tile.
  [[nodiscard]] DIMLIT_DETAIL_WRAPS constexpr bool has_a_bank_each(std::int64_t base, const xor_swizzle& swizzle,
                                                                   const bank_service& service) const noexcept {
    const std::uint64_t mask = ((std::uint64_t{1} << swizzle.bits) - 1) << swizzle.base;
    const auto element_bits = static_cast<std::uint64_t>(service.width.element_bits);
    const auto bank_bits = 8 * static_cast<std::uint64_t>(service.banks.bytes);
    const auto last_bank = static_cast<std::uint64_t>(service.banks.count - 1);
    const int down = larger(swizzle.shift, 0);
    const int up = larger(-swizzle.shift, 0);
    std::uint64_t used = 0;
    for (const std::int64_t* next = distances; next != distances + count; ++next) {
      const auto offset = static_cast<std::uint64_t>(base + *next);
      const std::uint64_t bank = std::uint64_t{1}
                                 << ((offset ^ (offset >> down & mask) << up) * element_bits / bank_bits & last_bank);
      if ((used & bank) != 0) return false;
      used |= bank;
    }
    return true;
  }

  /// `conflicts`, for the load that starts at this bit of each thread's access. A load is aligned, so two that meet in
  /// any bank meet in their first.
  [[nodiscard]] DIMLIT_DETAIL_WRAPS constexpr int conflicts_of_load(std::int64_t base, const xor_swizzle& swizzle,
                                                                    const bank_service& service,
                                                                    std::int64_t bit) const noexcept {
    // For each bank, a linked list of its distinct words.
    std::uint64_t words[max_lanes + 1];
    std::uint8_t earlier[max_lanes + 1];
    std::uint8_t latest[max_lanes]{};
    std::uint8_t used = 0;
    int most = 0;
    const auto bank_bytes = static_cast<std::uint64_t>(service.banks.bytes);
    const auto last_bank = static_cast<std::uint64_t>(service.banks.count - 1);
    const auto element_bits = static_cast<std::uint64_t>(service.width.element_bits);
    const auto element = static_cast<std::uint64_t>(bit) / element_bits;
    const auto within = static_cast<std::uint64_t>(bit) % element_bits;
    for (const std::int64_t* next = distances; next != distances + count; ++next) {
      const auto plain = static_cast<std::int64_t>(static_cast<std::uint64_t>(base + *next) + element);
      const auto offset = static_cast<std::uint64_t>(swizzle.bits != 0 ? swizzle(plain) : plain);
      const std::uint64_t word =
          (offset * (element_bits / 8) + (offset * (element_bits % 8) + within) / 8) / bank_bytes;
      std::uint8_t& head = latest[word & last_bank];
      int others = 0;
      std::uint8_t place = head;
      for (; place != 0 && words[place] != word; place = earlier[place]) ++others;
      if (place != 0) continue;
      words[++used] = word;
      earlier[used] = head;
      head = used;
      if (others > most) most = others;
    }
    return most;
  }
};

/// Adds `access`'s dimensions, without the accesses that are earlier ones moved by a multiple of `period`, which is a
/// power of two. So a large tile costs no more than a small one. Warps that are the first one moved count as accesses.
template <class Number>
constexpr void push_distinct(short_list<Number>& out, const short_list<Number>& access, std::int64_t period,
                             std::int64_t lanes) noexcept {
  out.origin = access.origin;
  out.swizzle = access.swizzle;
  for (std::size_t axis = 0; axis != access.rank; ++axis) {
    const mode_span<Number>& span = access.axes[axis];
    // Cutting a mode takes room for one more.
    if (span.is_padded || span.size.is(0) ||
        (axis == 0 && access.count == sizeof access.modes / sizeof *access.modes)) {
      out.push_axis(access, axis);
      continue;
    }
    for (std::size_t place = span.first; place <= span.last; ++place) {
      std::int64_t extent = access.modes[place].extent.value();
      std::int64_t stride = access.modes[place].stride.value();
      if (out.rank == 0) {
        const std::int64_t lacking = lanes / greatest_common_divisor(out.current.size.value(), lanes);
        const bool fills_warps = extent % lacking == 0;
        out.push(fills_warps ? lacking : extent, stride);
        if (fills_warps || place == span.last) out.close();
        if (!fills_warps || extent == lacking) continue;
        extent /= lacking;
        stride *= lacking;
      }
      extent = smaller(extent, period / power_of_two_in(stride, period));
      if (extent != 1) out.push_plain(extent, stride);
    }
  }
}

/// Whether adding the modes' offsets is the same as XORing them, since each sets bits of its own.
template <class Number>
[[nodiscard]] constexpr bool adds_like_xor(const short_list<Number>& access) noexcept {
  std::int64_t used = access.origin.value();
  for (const mode_of<Number>& next : access) {
    const std::int64_t stride = next.stride.value();
    if (next.extent.value() <= 1 || stride == 0) continue;
    const std::int64_t bits = stride * (next.extent.value() - 1);
    if (stride < 0 || !is_power_of_two(stride) || !is_power_of_two(next.extent.value()) || (used & bits) != 0)
      return false;
    used |= bits;
  }
  return true;
}

/// The most extra passes that any group needs; or once it is known to be `enough`, that or more. It stops
/// after `sample` groups.
template <class Number>
[[nodiscard]] constexpr int count_conflicts(const short_list<Number>& all, const xor_swizzle& swizzle,
                                            const bank_service& service, int enough = max_lanes,
                                            std::int64_t sample = INT64_MAX) noexcept {
  const access_width width = service.width;
  const std::int64_t bank_bits = 8 * std::int64_t{service.banks.bytes};
  const std::int64_t whole_words = bank_bits / power_of_two_in(width.element_bits, bank_bits);
  short_list<Number> access{all.context};
  push_distinct(access, all, larger(swizzle.period(), whole_words), service.banks.lanes);
  const auto thread_rank = smaller<std::size_t>(access.rank, 1);
  const std::int64_t threads = size_of_axes(access, 0, thread_rank).value();
  const bool keeps_vectors = !width.is_split() && width.vector >> swizzle.base <= 1;
  const std::int64_t distinct = size_of_axes(access, thread_rank, access.rank).value();
  const std::int64_t accesses = keeps_vectors && adds_like_xor(access) ? smaller<std::int64_t>(distinct, 1) : distinct;
  thread_group group;
  std::uint64_t seen = 0;
  int most = 0;
  for (std::int64_t warp = 0; warp < threads && accesses != 0; warp += service.banks.lanes) {
    for (int place = 0; place != service.banks.lanes;) {
      std::int64_t offsets[max_lanes];
      std::int64_t count = 0;
      std::int64_t lowest = INT64_MAX;
      do {
        if (warp + service.lanes[place] >= threads) continue;
        const std::int64_t offset = offsets[count++] =
            known_offset(access, 0, thread_rank, warp + service.lanes[place]);
        if (offset < lowest) lowest = offset;
      } while (!service.ends_group[place++]);
      if (count != group.count) seen = 0;
      group.count = count;
      group.bits = 0;
      for (std::int64_t i = 0; i != count; ++i) {
        if (group.distances[i] != offsets[i] - lowest) seen = 0;
        group.bits |= group.distances[i] = offsets[i] - lowest;
      }
      for (std::int64_t i = 0; i != accesses && count != 0; ++i) {
        const std::int64_t base = access.origin.value() + lowest + known_offset(access, thread_rank, access.rank, i);
        // Moving a group by whole words only renames the banks. So does XOR, which is what a swizzled group is moved
        // by if the base shares no bit with it. Each such kind of base is counted once.
        const bool is_xor = keeps_vectors && (base & group.bits) == 0 && (base | group.bits) % width.vector == 0;
        const bool is_shift = !swizzle.is_on() && whole_words <= 64;
        const std::uint64_t variety = is_shift ? std::uint64_t{1} << (base & (whole_words - 1)) : is_xor ? 1 : 0;
        if ((seen & variety) != 0) continue;
        seen |= variety;
        most = larger(most, group.conflicts(base, swizzle, service));
        if (most >= enough || --sample == 0) return most;
      }
    }
  }
  return most;
}

/// Whether `test` passes for one of the swizzles that might free NVIDIA's banks of conflicts, trying those with the
/// fewest bits first. One helps by changing bits that choose the bank, and each bit at most halves the passes.
[[nodiscard]] constexpr bool any_swizzle(access_width width, std::int64_t highest_offset, int least_bits,
                                         const auto& test) noexcept {
  constexpr memory_banks nvidia;
  const int bank_top = bit_width(std::int64_t{8} * nvidia.count * nvidia.bytes / width.element_bits - 1);
  const int lowest = bit_width(width.run() - 1);
  const int offset_bits = bit_width(highest_offset);
  for (int bits = least_bits; lowest + bits <= bank_top; ++bits) {
    for (int base = bank_top - bits; base >= lowest; --base) {
      for (int shift = bits; base + shift < offset_bits; ++shift) {
        if (test(xor_swizzle{bits, base, shift})) return true;
      }
    }
  }
  return false;
}
}  // namespace dimlit::detail
