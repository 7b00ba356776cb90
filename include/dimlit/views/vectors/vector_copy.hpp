#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/views/composite/composite_call.hpp>
#include <dimlit/views/copy.hpp>
#include <dimlit/views/vectors/pack.hpp>
#include <dimlit/views/vectors/runs.hpp>
#include <type_traits>

// `copy` for views that are aligned or masked, and with a function that moves each vector.
namespace dimlit {
namespace detail {
template <class Value>
struct fill_value {
  using detail_fill_tag = void;
  Value value;
};

/// So many bytes, in the fewest registers.
template <std::size_t Bytes>
using raw_bytes = type_if<(Bytes >= 4), pack<std::uint32_t, larger<std::size_t>(Bytes / 4, 1)>,
                          type_if<Bytes == 2, pack<std::uint16_t, 1>, pack<std::uint8_t, 1>>>;

template <class View>
inline constexpr bool has_typed_parts = of_kind<View, kind::typed_view>;
template <class T, std::size_t Places, class... Mappings>
inline constexpr bool has_typed_parts<composite_view<T, Places, Mappings...>> = (typed_mapping<Mappings> && ...);

template <class View>
using value_of_view = std::remove_cv_t<typename View::element_type>;

/// Where an element is, or would be.
template <class View>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto address_of(const View& v, const auto& index) {
  return v.data() + v.mapping()(index);
}

DIMLIT_DETAIL_CALLS_EITHER_SIDE
template <int Width, class Mover, class Source, class Target>
DIMLIT_DETAIL_HOST_DEVICE DIMLIT_DETAIL_INLINE constexpr void move_run(Mover& mover, Source source, Target target,
                                                                       int inside) {
  mover(source, target, std::integral_constant<int, Width>{}, inside);
}

/// Whether the last dimensions of two typed shapes are the same one.
template <class From, class To>
[[nodiscard]] constexpr bool end_alike() noexcept {
  return To::rank() != 0 &&
         match_layouts(access::pattern<From>(), access::pattern<To>()).source[larger<std::size_t>(To::rank(), 1) - 1] +
                 1U ==
             To::rank();
}

template <class From, class To>
struct typed_runs {
  using from_runs = runs_of<From>;
  using to_runs = runs_of<To>;
  /// The loops follow a static shape, if there is one.
  using looped = type_if<std::is_empty_v<typename From::shape_type>, From, To>;
  using shape_type = typename looped::shape_type;

  static constexpr bool converts = !std::is_same_v<std::remove_const_t<elements_of<From>>, elements_of<To>>;
  static constexpr std::int64_t most = end_alike<typename From::shape_type, typename To::shape_type>()
                                           ? smaller(from_runs::longest, to_runs::longest)
                                           : 1;
  static constexpr int shared_width =
      static_cast<int>(smaller(most, smaller(proved_width<From>(true), proved_width<To>(true))));
  /// A copy that converts reads one element at a time.
  static constexpr int width = !converts ? shared_width
                               : has_pointer<To> && std::is_default_constructible_v<value_of_view<To>>
                                   ? static_cast<int>(smaller(most, proved_width<To>(true)))
                                   : 1;

  DIMLIT_DETAIL_INLINE static constexpr shape_type shape([[maybe_unused]] const From& from,
                                                         [[maybe_unused]] const To& to) noexcept {
    if constexpr (std::is_same_v<looped, To>) {
      return to.shape();
    } else {
      return from.shape();
    }
  }

  /// Calls `visit(index, length)` for each run. Only a `?` extent can make one shorter than `Width`.
  template <int Width>
  DIMLIT_DETAIL_INLINE static constexpr void for_each_run(const From& from, const To& to, const auto& visit) {
    const shape_type whole = shape(from, to);
    auto with_length = [&](const auto& index) DIMLIT_DETAIL_INLINE_LAMBDA {
      if constexpr (Width == 1 || std::is_empty_v<shape_type>) {
        visit(index, Width);
      } else {
        constexpr std::size_t last = shape_type::rank() - 1;
        const auto left = whole.template get<last>() - index.template get<last>();
        visit(index, left < Width ? static_cast<int>(left) : Width);
      }
    };
    detail::loop_nest<unrolling_for<shape_type, Width>, Width>(whole, with_length);
  }

  DIMLIT_DETAIL_INLINE static constexpr void call_for_each(const From& from, const To& to, auto& mover) {
    for_each_run<shared_width>(from, to, [&](const auto& index, int length) DIMLIT_DETAIL_INLINE_LAMBDA {
      const int inside = to_runs::inside(to, index, from_runs::inside(from, index, length));
      detail::move_run<shared_width>(mover, detail::address_of(from, index), detail::address_of(to, index), inside);
    });
  }

  DIMLIT_DETAIL_INLINE static constexpr void copy(const From& from, const To& to, const auto& fill) {
    if constexpr (width == 1) {
      copy_elements<unrolling_for<shape_type>>(from, to, fill);
    } else if (DIMLIT_DETAIL_IS_CONSTANT_EVALUATED()) {
      copy_elements<unrolling::none>(from, to, fill);
    } else if constexpr (tests_edges_once) {
      if (!from_runs::are_whole(from) || !to_runs::are_whole(to)) return copy_elements<unrolling::none>(from, to, fill);
      for_each_run<width>(from, to, [&](const auto& index, int /*length*/) DIMLIT_DETAIL_INLINE_LAMBDA {
        if (!to_runs::inside_uncut(to, index)) return;
        from_runs::inside_uncut(from, index) ? move_vector(from, to, index) : fill_vector(to, index, fill);
      });
    } else {
      for_each_run<width>(from, to, [&](auto index, int length) DIMLIT_DETAIL_INLINE_LAMBDA {
        const int wanted = to_runs::inside(to, index, length);
        const int present = from_runs::inside(from, index, wanted);
        if (present == width) return move_vector(from, to, index);
        DIMLIT_DETAIL_UNROLL_ALL
        for (int i = 0; i != width; ++i, ++index.values[shape_type::rank() - 1]) {
          if (i < wanted) put(from, to, index, i < present, fill);
        }
      });
    }
  }

 private:
  /// A mapping that stores a number is not of registers, which a loop would push onto a GPU's stack.
  template <class View>
  static constexpr bool is_in_memory = !std::is_empty_v<typename View::mapping_type>;

  /// Then the runs at an edge take a short loop, and the others no test but their row's.
  static constexpr bool tests_edges_once = [] {
    if constexpr (own_mapping<typename From::mapping_type>) {
      return std::is_empty_v<shape_type> && (from_runs::may_be_cut || to_runs::may_be_cut) &&
             from_runs::knows_its_reach && to_runs::knows_its_reach && is_in_memory<From> && is_in_memory<To>;
    } else {
      return false;
    }
  }();

  DIMLIT_DETAIL_INLINE static constexpr void put(const From& from, const To& to, const auto& index,
                                                 [[maybe_unused]] bool is_present, [[maybe_unused]] const auto& fill) {
    if constexpr (!from_runs::is_masked) {
      to(index) = from(index);
    } else if constexpr (std::is_trivially_copyable_v<value_of_view<To>> &&
                         std::is_default_constructible_v<value_of_view<To>>) {
      // One store, which a GPU's threads make together.
      value_of_view<To> made{};
      is_present ? static_cast<void>(made = from(index)) : static_cast<void>(made = fill);
      to(index) = made;
    } else {
      is_present ? static_cast<void>(to(index) = from(index)) : static_cast<void>(to(index) = fill);
    }
  }

  template <unrolling Unrolls>
  DIMLIT_DETAIL_INLINE static constexpr void copy_elements(const From& from, const To& to, const auto& fill) {
    auto visit = [&](const auto& index) DIMLIT_DETAIL_INLINE_LAMBDA {
      if (to.inside(index)) put(from, to, index, from.inside(index), fill);
    };
    detail::loop_nest<Unrolls, 1>(shape(from, to), visit);
  }

  template <class Vector>
  DIMLIT_DETAIL_INLINE static constexpr Vector& vector_at(const auto& v, const auto& index) {
    return *reinterpret_cast<Vector*>(detail::first_byte(detail::address_of(v, index)));
  }

  DIMLIT_DETAIL_INLINE static constexpr void move_vector(const From& from, const To& to, auto index) {
    if constexpr (converts) {
      pack<value_of_view<To>, width> made;
      auto& stored = vector_at<decltype(made)>(to, index);
      DIMLIT_DETAIL_UNROLL_ALL
      for (int i = 0; i != width; ++i, ++index.values[shape_type::rank() - 1]) made[i] = from(index);
      stored = made;
    } else {
      using vector = raw_bytes<width * elements<elements_of<To>>::bits / 8>;
      vector_at<vector>(to, index) = vector_at<const vector>(from, index);
    }
  }

  DIMLIT_DETAIL_INLINE static constexpr void fill_vector([[maybe_unused]] const To& to,
                                                         [[maybe_unused]] const auto& index,
                                                         [[maybe_unused]] const auto& fill) {
    if constexpr (from_runs::is_masked) {
      using vector = raw_bytes<width * elements<elements_of<To>>::bits / 8>;
      array<elements_of<To>, shape_of<int, basic_layout<'V'>, width>> made{};
      DIMLIT_DETAIL_UNROLL_ALL
      for (int i = 0; i != width; ++i) made.data()[i] = fill;
      vector_at<vector>(to, index) = *reinterpret_cast<const vector*>(made.elements);
    }
  }
};

/// A view's element, or whether it exists, by its number with the first dimension fastest.
template <class View>
struct flat_access {
  const View& v;

  [[nodiscard]] constexpr bool inside([[maybe_unused]] std::int64_t i) const {
    if constexpr (of_kind<View, kind::composite_view>) {
      return v.detail_inside([i](const auto& edge) { return edge.flat(i); });
    } else {
      return true;
    }
  }

  constexpr decltype(auto) operator[](std::int64_t i) const {
    if constexpr (of_kind<View, kind::composite_view>) {
      return v.detail_element([i](const auto& offsets) { return offsets.flat(i); });
    } else {
      return v.data()[v.mapping().flat(i)];
    }
  }
};

template <class From, class To>
struct vector_copy {
  DIMLIT_DETAIL_INLINE static constexpr void run(const From& from, const To& to) {
    if constexpr (of_kind<From, kind::composite_view>) {
      run(from, to, fill_value<value_of_view<To>>{});
    } else {
      run(from, to, fill_value<int>{});
    }
  }

  template <class Mover>
  DIMLIT_DETAIL_INLINE static constexpr void run(const From& from, const To& to, Mover&& mover) {
    if constexpr (!has_typed_parts<From> || !has_typed_parts<To>) {
      run_untyped(from, to, mover);
    } else if constexpr (is_fill<Mover>) {
      typed_runs<From, To>::copy(from, to, mover.value);
    } else {
      typed_runs<From, To>::call_for_each(from, to, mover);
    }
  }

 private:
  /// Only a type can prove a vector, so these move one element at a time.
  template <class Mover>
  static constexpr void run_untyped(const From& from, const To& to, Mover& mover) {
    const flat_access<From> source{from};
    const flat_access<To> target{to};
    for_each_matched(argument<From>::lower(from), argument<To>::lower(to), [&](std::int64_t i, std::int64_t place) {
      if constexpr (!is_fill<Mover>) {
        detail::move_run<1>(mover, from.data() + from.mapping().flat(i), to.data() + to.mapping().flat(place),
                            source.inside(i) && target.inside(place) ? 1 : 0);
      } else if (target.inside(place) && source.inside(i)) {
        target[place] = source[i];
      } else if constexpr (of_kind<From, kind::composite_view>) {
        if (target.inside(place)) target[place] = mover.value;
      }
    });
  }
};
}  // namespace detail

/// As the third argument of `copy`, it is written in place of each element that a masked source lacks.
template <class Value>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr detail::fill_value<Value> fill(Value value) {
  return {value};
}
}  // namespace dimlit
