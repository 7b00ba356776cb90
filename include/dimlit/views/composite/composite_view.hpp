#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/mappings/operations/subscript.hpp>
#include <dimlit/views/vectors/aligned.hpp>
#include <dimlit/views/view.hpp>
#include <utility>

// A view that has several mappings of one shape, each of which every view call changes alike.
//
// The first are its places. A view of memory has one, which gives the offset. Coordinates have one for each dimension
// that they were made from, which gives that part of the index.
// The rest are its edges. An edge gives a dimension's index less its true extent, so an element exists where every edge
// is negative. The handle never moves, since a missing element may lie outside the storage.
namespace dimlit {
template <class T, std::size_t Places, class... Mappings>
class composite_view;

namespace detail {
/// The elements of coordinates. They are in no memory, so this is their handle too.
template <class Index, class Layout>
struct whole_indices {
  DIMLIT_DETAIL_HOST_DEVICE const basic_index<Index, Layout> operator[](
      std::ptrdiff_t offset) const;  // NOLINT(readability-const-return-type): it cannot be assigned
};

template <class Index, class Layout>
struct elements<whole_indices<Index, Layout>> {
  static constexpr std::size_t alignment = 0;
  using plain = whole_indices<Index, Layout>;
  using data = whole_indices<Index, Layout>;
  using type = const basic_index<Index, Layout>;
};

template <class T>
inline constexpr bool gives_indices = false;
template <class Index, class Layout>
inline constexpr bool gives_indices<whole_indices<Index, Layout>> = true;

namespace bases {
template <std::size_t Place, class Mapping>
struct listed_mapping {
  Mapping value;
};

template <class Places, class... Mappings>
struct mapping_list;

template <std::size_t... Place, class... Mappings>
struct mapping_list<std::index_sequence<Place...>, Mappings...> : listed_mapping<Place, Mappings>... {};
}  // namespace bases

template <std::size_t Place, class Mapping>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr const Mapping& nth_mapping(
    const bases::listed_mapping<Place, Mapping>& listed) noexcept {
  return listed.value;
}

[[nodiscard]] constexpr bool only_rises(const mapping_ref& m) noexcept {
  bool rises = false;
  for (const mode* next = m.modes; next != m.modes + m.mode_count; ++next) {
    if (next->extent != 1 && next->stride < 0) return false;
    rises = rises || (next->extent != 1 && next->stride > 0);
  }
  return rises;
}

/// Whether an edge's type shows that its offsets rise from its origin, and never fall below it.
template <class Edge>
inline constexpr bool is_rising = false;
template <typed_mapping Edge>
inline constexpr bool is_rising<const Edge&> = only_rises(mapping_access<Edge>::pattern());

/// Whether an element that `may_exist` by the other edges lies before a rising one. The room is the same for many
/// elements, so each takes one comparison and no branch. A compiler would undo that if the difference were signed.
template <class Edge>
[[nodiscard]] DIMLIT_DETAIL_WRAPS DIMLIT_DETAIL_INLINE constexpr bool is_before(const Edge& edge, const auto& apply,
                                                                                bool may_exist) {
  using index = typename Edge::index_type;
  using natural = std::make_unsigned_t<index>;
  const auto room = static_cast<index>(-edge.origin() & -index{may_exist});
  return static_cast<index>(static_cast<natural>(apply(edge)) - static_cast<natural>(edge.origin())) < room;
}

/// How indexing a missing element fails; see errors/failure.hpp.
template <class S>
struct missing_failure {
  static constexpr int checks = 1;

  static constexpr error explain(const S& shape) noexcept { return word(access::ref(shape)); }

  static constexpr error explain_types(int /*check*/) noexcept {
    if constexpr (typed<S>) {
      return word(access::pattern<S>());
    } else {
      return word("a shape");
    }
  }

 private:
  static constexpr error word(const auto& shape) noexcept {
    return say<S>(error{errc::out_of_bounds}) << "the index is past the edge of a masked view of " << shape;
  }
};

template <class T, std::size_t Places, class First, class... Rest>
struct argument<composite_view<T, Places, First, Rest...>> : argument<First> {
  using composite = composite_view<T, Places, First, Rest...>;

  static constexpr auto lower(const composite& value) noexcept {
    return argument<First>::lower(nth_mapping<0>(value.detail_mappings));
  }

  DIMLIT_DETAIL_INLINE static constexpr void load(const composite& value, std::int64_t*& inputs) noexcept {
    argument<First>::load(nth_mapping<0>(value.detail_mappings), inputs);
  }
};
}  // namespace detail

/// The type of a masked view, and of coordinates. Its template arguments are not part of the interface.
template <class T, std::size_t Places, class First, class... Rest>
class composite_view<T, Places, First, Rest...> {
  using data_type = typename detail::elements<T>::data;
  using edges = std::make_index_sequence<1 + sizeof...(Rest) - Places>;

 public:
  using element_type = typename detail::elements<T>::type;
  using mapping_type = detail::type_if<detail::gives_indices<T>, void, First>;
  using shape_type = typename First::shape_type;
  using index_type = typename First::index_type;
  using detail_edges = edges;
  static constexpr std::size_t detail_places = Places;
  static constexpr detail::kinds detail_kind = detail::kind::composite_view;

  detail::bases::mapping_list<std::index_sequence_for<First, Rest...>, First, Rest...> detail_mappings;

  DIMLIT_DETAIL_INLINE constexpr composite_view(detail::valid_tag /*tag*/, data_type data, const First& first,
                                                const Rest&... rest) noexcept
      : detail_mappings{{first}, {rest}...}, data_(data) {}

  /// The number of dimensions.
  [[nodiscard]] static constexpr std::size_t rank() noexcept
    requires detail::typed_mapping<First>
  {
    return First::rank();
  }

  /// The number of dimensions.
  [[nodiscard]] constexpr std::size_t rank() const noexcept
    requires(!detail::typed_mapping<First>)
  {
    return part<0>().rank();
  }

  /// The names and extents, with the missing elements.
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr shape_type shape() const noexcept { return part<0>().shape(); }

  /// The number of elements, with the missing ones.
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr index_type size() const noexcept { return part<0>().size(); }

  /// The address of offset 0, or the handle. View calls move the mapping's origin, and not this.
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr data_type data() const noexcept { return data_; }

  /// Where each index lies, or would lie.
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr First mapping() const noexcept
    requires(!detail::gives_indices<T>)
  {
    return part<0>();
  }

  /// Whether an element exists. The index must be in the shape.
  template <class... Indices>
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr bool inside(const Indices&... indices) const {
    return detail_inside([&](const auto& edge) DIMLIT_DETAIL_INLINE_LAMBDA { return edge(indices...); });
  }

  /// An element by position, by name with `at`, or by a whole index. It must exist.
  template <class... Indices>
  DIMLIT_DETAIL_INLINE constexpr decltype(auto) operator()(const Indices&... indices) const {
    if constexpr (detail::is_placeholder<decltype(part<0>()(indices...))>) {
      return detail::placeholder{};
    } else {
      return detail_element([&](const auto& offsets) DIMLIT_DETAIL_INLINE_LAMBDA { return offsets(indices...); });
    }
  }

  /// Drops a dimension: the first, or the one that `at` names. Of the only dimension, it gives the element.
  template <detail::one_index Index>
  DIMLIT_DETAIL_INLINE constexpr decltype(auto) operator[](Index index) const {
    if constexpr (detail::has_rank<First, 1>) {
      return (*this)(index);
    } else {
      return detail::run<detail::assumed<detail::deferred<detail::subscript_rule, Index>>>({}, *this, index);
    }
  }

  // These take a function that applies a mapping to the index.

  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr bool detail_inside(const auto& apply) const {
    return is_inside(apply, edges{});
  }

  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr decltype(auto) detail_element(const auto& apply) const {
    if constexpr (detail::checks_preconditions) {
      if (!detail_inside(apply)) detail::raise_failure<detail::missing_failure<shape_type>>(0, shape());
    }
    if constexpr (detail::gives_indices<T>) {
      return index_from(apply, std::make_index_sequence<element_type::layout_type::rank()>{});
    } else {
      return data_[apply(part<0>())];
    }
  }

 private:
  template <std::size_t Place>
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr const auto& part() const noexcept {
    return detail::nth_mapping<Place>(detail_mappings);
  }

  template <std::size_t Edge>
  static constexpr bool rises = detail::is_rising<decltype(detail::nth_mapping<Places + Edge>(detail_mappings))>;

  template <std::size_t... Edge>
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr bool is_inside([[maybe_unused]] const auto& apply,
                                                              std::index_sequence<Edge...> /*edges*/) const {
    const bool may_exist = ((rises<Edge> || apply(part<Places + Edge>()) < 0) && ...);
    if constexpr ((rises<Edge> || ...)) {
      return ((!rises<Edge> || detail::is_before(part<Places + Edge>(), apply, may_exist)) && ...);
    } else {
      return may_exist;
    }
  }

  template <std::size_t... Axis>
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto index_from([[maybe_unused]] const auto& apply,
                                                               std::index_sequence<Axis...> /*axes*/) const {
    using whole = std::remove_const_t<element_type>;
    return whole{{}, {static_cast<typename decltype(whole::values)::value_type>(apply(part<Axis>()))...}};
  }

  data_type data_;
};

namespace detail {
/// Spells the type anew, for the reason that `shape_maker` does.
template <class T, std::size_t Places, class... Mappings>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr composite_view<T, Places, Mappings...> make_composite(
    typename elements<T>::data data, const Mappings&... mappings) noexcept {
  return {valid_tag{}, data, mappings...};
}

template <class T, std::size_t Places, class... Mappings>
inline constexpr std::size_t alignment_of<composite_view<T, Places, Mappings...>> = elements<T>::alignment;
}  // namespace detail

/// A stride of a masked view, by name or position.
template <detail::axis_literal Axis, class T, std::size_t Places, class... Mappings>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto stride(const composite_view<T, Places, Mappings...>& v) {
  if constexpr (detail::gives_indices<T>) {
    return refuse(detail::wrong_operand < "stride", detail::kind::mapping | detail::kind::view, decltype(v) >);
  } else {
    return dimlit::stride<Axis>(v.mapping());
  }
}
}  // namespace dimlit
