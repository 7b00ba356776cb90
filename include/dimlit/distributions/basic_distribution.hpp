#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/distributions/text.hpp>
#include <dimlit/mappings/formats/packed.hpp>
#include <dimlit/mappings/results/gives_any_mapping.hpp>

// A distribution's type holds its text, so that a compile error shows it. Every call on one runs in the compiler.
namespace dimlit {
template <auto Text>
class basic_distribution;

namespace detail {
template <class Plan>
[[nodiscard]] constexpr auto distribution_text() noexcept {
  constexpr std::size_t size = [] {
    bounded_sink counter;
    render_distribution(counter, Plan::value.extra);
    return counter.needed;
  }();
  constexpr auto whole = [] {
    literal<size> text;
    bounded_sink sink{text.chars, size};
    render_distribution(sink, Plan::value.extra);
    sink.finish();
    return text;
  }();
  return whole;
}

/// The base of a rule whose `apply` returns a `factor_table`.
struct gives_distribution : gives_nothing {
  static constexpr kinds takes = kind::distribution;
  static constexpr kinds then_takes = takes;
  static constexpr needs numbers = needs::some_numbers;
  using extra = factor_table;

  template <class... Arguments>
  using index_type = std::int64_t;

  template <class First, class... Rest>
  using untyped = First;

  template <class Rule>
  static constexpr factor_table evaluate(auto& context, const auto&... arguments) {
    return Rule::apply(context, arguments...);
  }

  template <class Plan>
  DIMLIT_DETAIL_INLINE static constexpr basic_distribution<distribution_text<Plan>()> make_constant(
      const void* /*first*/) noexcept {
    return {};
  }
};

struct distribution_text_rule : gives_distribution {
  static constexpr const char* name = "distribution";

  template <class Context>
  static constexpr factor_table apply(Context& context, text_ref text) noexcept {
    return distribution_reader<Context>{context, text}.table();
  }
};

template <auto Text>
using read_distribution = constant_call<distribution_text_rule, constant<Text>>;

template <auto Text>
struct argument<basic_distribution<Text>> : fixed_argument<argument<basic_distribution<Text>>, factor_table> {
  static constexpr factor_table get() noexcept {
    constexpr factor_table copy = read_distribution<Text>::value.extra;
    return copy;
  }
};

/// Its tile, or its values.
template <bool IsTile>
struct distribution_shape_rule : gives_no_larger_shape {
  static constexpr const char* name = "distribution";
  static constexpr kinds takes = kind::distribution;

  template <class... Arguments>
  using index_type = std::int64_t;

  static constexpr void apply(auto& context, const factor_table& table) noexcept {
    const shape_ref shape = IsTile ? table.tile.ref() : table.values();
    context.append(shape, 0, shape.rank);
  }
};

/// How far a step of a factor moves the tile's flat index, which counts with the first dimension fastest.
[[nodiscard]] constexpr std::int64_t flat_stride(const factor_table& table, const tile_factor& of) noexcept {
  return of.axis == copies ? 0 : of.step * shape_ref{table.tile.extents, {}, {}, of.axis}.known_product();
}

struct thread_value_rule : gives_any_mapping {
  static constexpr const char* name = "distribution";
  static constexpr kinds takes = kind::distribution;

  static constexpr void apply(auto& /*context*/, auto& out, const factor_table& table) noexcept {
    for (const bool is_thread : {true, false}) {
      for (const tile_factor* next = table.end(); next != table.begin();) {
        --next;
        if ((next->holder == the_thread) == is_thread && next->extent != 1)
          out.push(next->extent, flat_stride(table, *next));
      }
      out.close();
    }
    append_dimensions(out, names_from{});
  }
};

/// The factors without those of extent 1, and with each joined to the next where it continues it.
[[nodiscard]] constexpr factor_table coalesced_factors(const factor_table& table) noexcept {
  factor_table joined = table;
  std::size_t count = 0;
  for (const tile_factor& next : table) {
    if (next.extent == 1) continue;
    const tile_factor& slower = joined.factors[count == 0 ? 0 : count - 1];
    const bool continues = count != 0 && slower.holder == next.holder && slower.axis == next.axis &&
                           (next.axis == copies || slower.step == next.step * next.extent);
    const std::int64_t extent = continues ? slower.extent * next.extent : next.extent;
    joined.factors[continues ? count - 1 : count++] = {extent, next.axis, next.step, next.holder, next.weight};
  }
  joined.names.rank = count;
  return joined;
}

[[nodiscard]] constexpr bool same_distribution(const factor_table& left, const factor_table& right) noexcept {
  const factor_table a = coalesced_factors(left);
  const factor_table b = coalesced_factors(right);
  bool same = equal_refs(a.tile.ref(), b.tile.ref()) && equal_refs(a.values(), b.values()) && a.count() == b.count();
  for (std::size_t place = 0; same && place != a.count(); ++place) {
    const tile_factor& one = a.factors[place];
    const tile_factor& other = b.factors[place];
    same = one.extent == other.extent && one.axis == other.axis && one.step == other.step && one.holder == other.holder;
  }
  return same;
}

[[nodiscard]] constexpr bool has_copies(const factor_table& table) noexcept {
  return table.holders.size() != table.tile.size();
}
}  // namespace detail

/// Says which thread holds which element of a tile. It is the type of `distribution<"...">`, and stores nothing. Its
/// template argument is not part of the interface.
template <auto Text>
class basic_distribution : detail::bases::nothing<basic_distribution<Text>> {
  using read = detail::read_distribution<Text>;

 public:
  using index_type = std::int64_t;
  static constexpr detail::kinds detail_kind = detail::kind::distribution;

  /// The shape that the threads cover together.
  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr auto tile() noexcept {
    return detail::run<detail::distribution_shape_rule<true>>({}, basic_distribution{});
  }

  /// The shape of what each thread holds.
  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr auto values() noexcept {
    return detail::run<detail::distribution_shape_rule<false>>({}, basic_distribution{});
  }

  /// The number of threads.
  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr int threads() noexcept {
    return static_cast<int>(detail::value_of<read::value.extra.threads()>);
  }

  /// CuTe's thread-value layout: from a thread and the row-major number of a value, to the tile's flat index.
  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr auto mapping() noexcept {
    return detail::run<detail::thread_value_rule>({}, basic_distribution{});
  }

  /// The index in the tile of a thread's value, which is given by position, by name with `at`, or whole.
  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr auto element(detail::integer_like auto thread,
                                                                   const detail::index_argument auto&... value) {
    const auto digits = detail::split_flat(tile(), mapping()(thread, dimlit::packed(values())(value...)));
    basic_index<index_type, typename decltype(tile())::layout_type> index{};
    for (std::size_t axis = 0; axis != tile().rank(); ++axis) index.values[axis] = digits.at[axis];
    return index;
  }

  /// Whether no two threads hold one element, so that they can all write.
  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr bool is_injective() noexcept {
    return !detail::value_of<detail::has_copies(read::value.extra)>;
  }

  [[nodiscard]] static constexpr auto detail_text() noexcept {
    constexpr auto copy = Text;
    return copy;
  }
};

/// Whether the tiles and the values' shapes are equal, and each thread's values are the same elements.
template <auto A, auto B>
[[nodiscard]] constexpr bool operator==(basic_distribution<A> /*a*/, basic_distribution<B> /*b*/) noexcept {
  return detail::value_of<detail::same_distribution(detail::read_distribution<A>::value.extra,
                                                    detail::read_distribution<B>::value.extra)>;
}

/// A typed distribution.
template <class T>
concept any_distribution = detail::of_kind<T, detail::kind::distribution>;
}  // namespace dimlit
