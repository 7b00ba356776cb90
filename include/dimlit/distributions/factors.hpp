#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/dimensions/shape_ref.hpp>
#include <dimlit/engine/checks.hpp>
#include <dimlit/mappings/modes/modes.hpp>

// A distribution is a list of factors. Each is one digit of an index of the tile, and one digit of the thread's number
// or of an index of its values.
namespace dimlit {
/// The most dimensions in a distribution's tile, and among its values.
inline constexpr std::size_t max_distribution_rank = 8;

namespace detail {
inline constexpr std::size_t max_factors = max_mapping_modes;

/// The `axis` of a factor that is in no dimension of the tile, so that its threads hold the same elements.
inline constexpr std::size_t copies = max_distribution_rank;

/// The `holder` of a factor of the thread's number. Those of the values follow.
inline constexpr std::size_t the_thread = 0;

template <std::size_t Capacity>
struct dimension_list {
  std::int64_t extents[Capacity]{};
  name_key keys[Capacity]{};
  name_word words[Capacity]{};
  std::size_t rank = 0;

  [[nodiscard]] constexpr shape_ref ref() const noexcept { return {extents, keys, words, rank}; }
  [[nodiscard]] constexpr name_ref name(std::size_t place) const noexcept { return {keys[place], words[place].chars}; }
  [[nodiscard]] constexpr std::size_t find(const name_ref& wanted) const noexcept {
    return wanted ? ref().find(wanted) : not_found;
  }
  [[nodiscard]] constexpr std::int64_t size() const noexcept { return ref().known_product(); }

  /// There must be room. A name that is taken is left off, and the answer is false.
  constexpr bool push(std::int64_t extent, const name_ref& given) noexcept {
    return shape_builder{extents, keys, words, Capacity, rank++, false, UINT64_MAX}.push(extent, given);
  }
};

struct tile_factor {
  std::int64_t extent = 1;
  std::size_t axis = copies;
  std::int64_t step = 1;  ///< How far one of its steps moves along the axis.
  std::size_t holder = the_thread;
  std::int64_t weight = 1;  ///< How far one moves the thread's number, or the value's index.

  [[nodiscard]] constexpr std::int64_t digit_of_index(std::int64_t index) const noexcept {
    return index / step % extent;
  }
};

struct factor_table {
  dimension_list<max_distribution_rank> tile;
  dimension_list<max_distribution_rank + 1> holders;  ///< The thread, and then the values' dimensions.
  dimension_list<max_factors> names;
  tile_factor factors[max_factors];  ///< By holder, and for each the slowest first.

  [[nodiscard]] constexpr std::size_t count() const noexcept { return names.rank; }
  [[nodiscard]] constexpr const tile_factor* begin() const noexcept { return factors; }
  [[nodiscard]] constexpr const tile_factor* end() const noexcept { return factors + names.rank; }
  [[nodiscard]] constexpr std::int64_t threads() const noexcept { return holders.extents[the_thread]; }

  [[nodiscard]] constexpr shape_ref values() const noexcept {
    return {holders.extents + 1, holders.keys + 1, holders.words + 1, holders.rank - 1};
  }

  /// How many indices of a dimension one thread holds in one tile, leaving out those from `step` up.
  [[nodiscard]] constexpr std::int64_t held_along(std::size_t axis, std::int64_t step = INT64_MAX) const noexcept {
    std::int64_t held = 1;
    for (const tile_factor& next : *this) {
      if (next.holder != the_thread && next.axis == axis && next.step < step) held *= next.extent;
    }
    return held;
  }

  /// How far a step of a value's factor moves among all the values, in row-major order.
  [[nodiscard]] constexpr std::int64_t weight_among_values(const tile_factor& of) const noexcept {
    return of.weight * shape_ref{holders.extents + of.holder + 1, {}, {}, holders.rank - of.holder - 1}.known_product();
  }

  /// The factors of a dimension, the slowest first. `places` has room for them all.
  constexpr std::size_t sort_along(std::size_t axis, std::size_t* places) const noexcept {
    std::size_t found = 0;
    for (std::size_t i = 0; i != count(); ++i) {
      if (factors[i].axis != axis) continue;
      std::size_t place = found++;
      for (; place != 0 && is_faster(factors[places[place - 1]], factors[i]); --place)
        places[place] = places[place - 1];
      places[place] = i;
    }
    return found;
  }

 private:
  /// One of extent 1 shares its step with the next slower one.
  static constexpr bool is_faster(const tile_factor& a, const tile_factor& b) noexcept {
    return a.step != b.step ? a.step < b.step : a.extent < b.extent;
  }
};

/// Whether a shape can be a distribution's tile, and nothing has failed.
constexpr bool require_tile(auto& context, const shape_ref& tile) noexcept {
  bool is_named = tile.rank != 0;
  for (std::size_t axis = 0; axis != tile.rank; ++axis)
    is_named = is_named && tile.extents[axis] > 0 && tile.name(axis);
  if (!is_named)
    context.fail(errc::invalid_argument) << "the tile " << tile << " must have names, and static extents of at least 1";
  return !context.failed();
}

/// Builds a table from its tile, and then from each holder with its factors.
template <class Context>
class factor_builder {
 public:
  factor_table made;

  constexpr explicit factor_builder(Context& context) noexcept : context_(context) {}

  constexpr void add_dimension(std::int64_t extent, const name_ref& name) noexcept {
    if (made.tile.rank == max_distribution_rank) return refuse_size("dimensions", max_distribution_rank);
    if (!made.tile.push(extent, name)) refuse_repeated(context_, name);
  }

  constexpr void open_holder(const name_ref& name) noexcept {
    if (made.holders.rank > max_distribution_rank) return refuse_size("values", max_distribution_rank);
    if (!made.holders.push(1, name)) refuse_repeated(context_, name);
  }

  /// Adds the fastest factor so far of the open holder. A factor's name only helps a reader, so one that is taken or
  /// missing gets a number.
  constexpr void add_factor(const name_ref& name, std::int64_t extent, std::size_t axis, std::int64_t step) noexcept {
    if (made.count() == max_factors) return refuse_size("factors", max_factors);
    if (!checked_multiply(size_, extent, size_) || size_ > INT32_MAX) {
      context_.fail(errc::overflow) << "the threads would hold too many elements; the limit is " << INT32_MAX;
    }
    if (context_.failed()) return;
    const std::size_t holder = made.holders.rank - 1;
    for (tile_factor& slower : made.factors)
      slower.weight *= &slower < made.end() && slower.holder == holder ? extent : 1;
    made.holders.extents[holder] *= extent;
    made.factors[made.count()] = {extent, axis, axis == copies ? 1 : step, holder, 1};
    push_free_name(extent, name);
  }

  constexpr void copy_factor(const factor_table& from, std::size_t place) noexcept {
    add_factor(from.names.name(place), from.factors[place].extent, from.factors[place].axis, from.factors[place].step);
  }

  /// Adds the factors of one of `from`'s holders to the open one.
  constexpr void copy_factors(const factor_table& from, std::size_t holder) noexcept {
    for (std::size_t place = 0; place != from.count(); ++place) {
      if (from.factors[place].holder == holder) copy_factor(from, place);
    }
  }

  constexpr void copy_holders(const factor_table& from, std::size_t first, std::size_t end) noexcept {
    for (std::size_t holder = first; holder != end; ++holder) {
      open_holder(from.holders.name(holder));
      copy_factors(from, holder);
    }
  }

 private:
  constexpr void refuse_size(const char* what, std::size_t limit) noexcept {
    context_.fail(errc::limit_exceeded) << "a distribution has too many " << what << "; the limit is " << limit;
  }

  constexpr void push_free_name(std::int64_t extent, const name_ref& wanted) noexcept {
    const text_ref stem = wanted ? wanted.text() : text_ref{"f", 1};
    char chars[max_name_size + 1]{};
    name_ref name = wanted;
    for (int suffix = 1; !name || made.names.find(name) != not_found; ++suffix) {
      bounded_sink sink{chars, max_name_size};
      sink.put(stem.data, smaller(stem.size, max_name_size - 2));
      put_number(sink, suffix);
      name = to_name(chars, sink.finish());
    }
    made.names.push(extent, name);
  }

  Context& context_;
  std::int64_t size_ = 1;
};

template <class Context>
factor_builder(Context&) -> factor_builder<Context>;
}  // namespace detail
}  // namespace dimlit
