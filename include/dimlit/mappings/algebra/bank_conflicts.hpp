#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/mappings/algebra/flatten.hpp>

namespace dimlit {
namespace detail {
inline constexpr std::int64_t bank_count = 32;
inline constexpr std::int64_t bank_bytes = 4;
inline constexpr std::int64_t max_access_bytes = 16;
inline constexpr std::int64_t max_accesses = 1 << 22;

/// What one thread reads at once.
struct access_width {
  std::int64_t element_bytes;
  std::int64_t vector;

  [[nodiscard]] constexpr std::int64_t bytes() const noexcept { return element_bytes * vector; }

  /// No instruction loads a width that is no power of two, so nvcc loads it in parts as wide as an element's alignment.
  [[nodiscard]] constexpr bool is_split() const noexcept { return (bytes() & (bytes() - 1)) != 0; }
  [[nodiscard]] constexpr std::int64_t load_bytes() const noexcept {
    return is_split() ? element_bytes & -element_bytes : bytes();
  }

  /// How many elements must lie together.
  [[nodiscard]] constexpr std::int64_t run() const noexcept { return is_split() ? 1 : vector; }

  [[nodiscard]] constexpr std::int64_t threads() const noexcept {
    return load_bytes() <= 4 ? 32 : load_bytes() <= 8 ? 16 : 8;
  }
};

template <class Number>
constexpr access_width read_width(rule_context<Number>& context, const input_number& element_bytes,
                                  const input_number& vector) noexcept {
  const access_width width{at_least(context, "the size of an element", context.value(element_bytes), 1).value(),
                           at_least(context, "the vector length", context.value(vector), 1).value()};
  if (saturating_multiply(width.element_bytes, width.vector) <= max_access_bytes) return width;
  context.fail(errc::limit_exceeded) << width.vector << " elements of " << width.element_bytes
                                     << " bytes are too wide an access; the limit is " << max_access_bytes << " bytes";
  return {1, 1};
}

/// Whether conflicts can be counted, and nothing has failed.
template <class Number>
[[nodiscard]] constexpr bool is_countable(const short_list<Number>& access) noexcept {
  if (!require_known(access)) return false;
  if (size_of_axes(access, 0, access.rank).value() > max_accesses) {
    access.context.fail(errc::limit_exceeded)
        << shown(access) << " has too many accesses; the limit is " << max_accesses;
  }
  return !access.context.failed();
}

/// Whether each vector is aligned, and whole under the swizzle, as a load needs.
template <class Number>
[[nodiscard]] constexpr bool has_whole_vectors(const short_list<Number>& access, access_width width) noexcept {
  const std::int64_t run = width.run();
  bool is_sure = access.origin.value() % run == 0 && (!access.swizzle.is_on() || run >> access.swizzle.base <= 1);
  for (const mode_of<Number>& next : access) is_sure = is_sure && (next.extent.is(1) || next.stride.value() % run == 0);
  const std::int64_t count = is_sure ? 0 : size_of_axes(access, 0, access.rank).value();
  for (std::int64_t index = 0; index != count; ++index) {
    const std::int64_t plain = access.origin.value() + known_offset(access, 0, access.rank, index);
    const std::int64_t first = access.swizzle(plain);
    bool is_whole = first % run == 0 && plain <= INT64_MAX - run;
    for (std::int64_t i = 1; is_whole && i != run; ++i) is_whole = access.swizzle(plain + i) == first + i;
    if (is_whole) continue;
    access.context.fail(errc::invalid_argument)
        << "the vector of " << run << " at offset " << first << " of " << shown(access)
        << (first % run != 0 ? " is not aligned" : " is split by the swizzle") << ", so it cannot be loaded at once";
    return false;
  }
  return true;
}

/// The threads that are served together, as their distances from the lowest of them.
struct thread_group {
  std::int64_t distances[bank_count]{};
  std::int64_t count = 0;
  std::int64_t bits = 0;  ///< Those that any distance has.

  /// The extra passes that it needs when its lowest thread is at `base`.
  [[nodiscard]] constexpr int conflicts(std::int64_t base, const xor_swizzle& swizzle,
                                        access_width width) const noexcept {
    if (!width.is_split() && has_a_bank_each(base, swizzle, width)) return 0;
    int most = 0;
    for (std::int64_t byte = 0; byte != width.bytes(); byte += width.load_bytes()) {
      most = larger(most, conflicts_of_load(base, swizzle, width, byte));
    }
    return most;
  }

  /// The usual answer for a good swizzle, in a loop that calls nothing, since the compiler may run it for a whole tile.
  [[nodiscard]] DIMLIT_DETAIL_WRAPS constexpr bool has_a_bank_each(std::int64_t base, const xor_swizzle& swizzle,
                                                                   access_width width) const noexcept {
    const std::uint64_t mask = ((std::uint64_t{1} << swizzle.bits) - 1) << swizzle.base;
    const auto bytes = static_cast<std::uint64_t>(width.element_bytes);
    const int down = larger(swizzle.shift, 0);
    const int up = larger(-swizzle.shift, 0);
    std::uint64_t banks = 0;
    for (const std::int64_t* next = distances; next != distances + count; ++next) {
      const auto offset = static_cast<std::uint64_t>(base + *next);
      const std::uint64_t bank = std::uint64_t{1}
                                 << ((offset ^ (offset >> down & mask) << up) * bytes / bank_bytes % bank_count);
      if ((banks & bank) != 0) return false;
      banks |= bank;
    }
    return true;
  }

  /// `conflicts`, for the load that starts at this byte of each thread's access.
  [[nodiscard]] DIMLIT_DETAIL_WRAPS constexpr int conflicts_of_load(std::int64_t base, const xor_swizzle& swizzle,
                                                                    access_width width,
                                                                    std::int64_t byte) const noexcept {
    // For each bank, a linked list of its distinct words.
    std::uint64_t words[bank_count + 1]{};
    std::uint8_t earlier[bank_count + 1]{};
    std::uint8_t latest[bank_count]{};
    std::uint8_t used = 0;
    int most = 0;
    const auto bytes = static_cast<std::uint64_t>(width.load_bytes());
    const auto element_bytes = static_cast<std::uint64_t>(width.element_bytes);
    const auto element = static_cast<std::uint64_t>(byte / width.element_bytes);
    const auto within = static_cast<std::uint64_t>(byte % width.element_bytes);
    for (std::int64_t thread = 0; thread != count; ++thread) {
      const auto plain = static_cast<std::int64_t>(static_cast<std::uint64_t>(base + distances[thread]) + element);
      const std::uint64_t first =
          static_cast<std::uint64_t>(swizzle.bits != 0 ? swizzle(plain) : plain) * element_bytes + within;
      for (std::uint64_t at = 0; at < bytes; at += bank_bytes) {
        const std::uint64_t word = (first + at) / bank_bytes;
        std::uint8_t& head = latest[word % bank_count];
        int others = 0;
        std::uint8_t place = head;
        for (; place != 0 && words[place] != word; place = earlier[place]) ++others;
        if (place != 0) continue;
        words[++used] = word;
        earlier[used] = head;
        head = used;
        if (others > most) most = others;
      }
    }
    return most;
  }
};

/// The most extra passes that any group needs; or once it is known to be `enough`, that or more. It stops
/// after `sample` groups.
template <class Number>
[[nodiscard]] constexpr int count_conflicts(const short_list<Number>& access, const xor_swizzle& swizzle,
                                            access_width width, int enough = bank_count,
                                            std::int64_t sample = INT64_MAX) noexcept {
  const auto thread_rank = smaller<std::size_t>(access.rank, 1);
  const std::int64_t threads = size_of_axes(access, 0, thread_rank).value();
  const std::int64_t accesses = size_of_axes(access, thread_rank, access.rank).value();
  const bool keeps_vectors = !width.is_split() && width.vector >> swizzle.base <= 1;
  thread_group group;
  unsigned seen = 0;
  int most = 0;
  for (std::int64_t start = 0; start < threads && accesses != 0; start += width.threads()) {
    const std::int64_t count = smaller(width.threads(), threads - start);
    std::int64_t offsets[bank_count]{};
    std::int64_t lowest = INT64_MAX;
    for (std::int64_t i = 0; i != count; ++i) {
      offsets[i] = known_offset(access, 0, thread_rank, start + i);
      if (offsets[i] < lowest) lowest = offsets[i];
    }
    if (count != group.count) seen = 0;
    group.count = count;
    group.bits = 0;
    for (std::int64_t i = 0; i != count; ++i) {
      if (group.distances[i] != offsets[i] - lowest) seen = 0;
      group.bits |= group.distances[i] = offsets[i] - lowest;
    }
    for (std::int64_t i = 0; i != accesses; ++i) {
      const std::int64_t base = access.origin.value() + lowest + known_offset(access, thread_rank, access.rank, i);
      // Moving a group by whole words only renames the banks. So does XOR, which is what a swizzled group is moved by
      // if the base shares no bit with it. Each such kind of base is counted once.
      const bool is_xor = keeps_vectors && (base & group.bits) == 0 && (base | group.bits) % width.vector == 0;
      const unsigned variety = !swizzle.is_on() ? 1U << (base & (bank_bytes - 1)) : is_xor ? 1 : 0;
      if ((seen & variety) != 0) continue;
      seen |= variety;
      most = larger(most, group.conflicts(base, swizzle, width));
      if (most >= enough || --sample == 0) return most;
    }
  }
  return most;
}

struct bank_conflicts_rule : gives_answer<int> {
  static constexpr const char* name = "bank_conflicts";

  template <class Number>
  static constexpr int apply(rule_context<Number>& context, const mapping_ref& mapping,
                             const input_number& element_bytes, const input_number& vector) noexcept {
    const short_list<Number> access{context, mapping};
    const access_width width = read_width(context, element_bytes, vector);
    return is_countable(access) && has_whole_vectors(access, width) ? count_conflicts(access, access.swizzle, width)
                                                                    : 0;
  }
};
}  // namespace detail

/// The most extra passes that NVIDIA's shared memory needs to serve a group of threads. The first dimension of `access`
/// is the thread, and the others count its accesses, each of `vector` elements.
template <detail::any_operand Mapping, detail::integer_like Bytes,
          detail::integer_like Vector = detail::fixed_number<1>>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto bank_conflicts(DIMLIT_DETAIL_IN(Mapping) access, Bytes element_bytes,
                                                                 Vector vector = {}) {
  return detail::run<detail::bank_conflicts_rule>({}, access, element_bytes, vector);
}

/// `bank_conflicts`, returning its error in place of raising it.
template <detail::any_operand Mapping, detail::integer_like Bytes,
          detail::integer_like Vector = detail::fixed_number<1>>
constexpr auto try_bank_conflicts(DIMLIT_DETAIL_IN(Mapping) access, Bytes element_bytes, Vector vector = {}) {
  return detail::try_run<detail::bank_conflicts_rule>(access, element_bytes, vector);
}
}  // namespace dimlit
