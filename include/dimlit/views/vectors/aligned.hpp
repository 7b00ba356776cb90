#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/mappings/results/promises.hpp>
#include <dimlit/views/array.hpp>
#include <dimlit/views/cast.hpp>
#include <dimlit/views/vectors/sub_byte.hpp>

// Types that promise an aligned address.
namespace dimlit {
namespace detail {
template <std::size_t Bytes>
concept valid_alignment = Bytes != 0 && (Bytes & (Bytes - 1)) == 0 && Bytes <= 4096;

/// A pointer, or a handle to small elements.
template <class Data>
concept has_address = std::is_pointer_v<Data> || points_to_bits<Data>;

template <has_address Data>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto* first_byte(Data data) noexcept {
  if constexpr (points_to_bits<Data>) {
    return data.byte;
  } else {
    return data;
  }
}

/// How many bits lie between an address and the multiple of `bytes` before it. A constant has no address to show.
template <has_address Data>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr int bits_past(Data data, std::size_t bytes) noexcept {
  int past = 0;
  if constexpr (points_to_bits<Data>) past = data.bit;
  if (DIMLIT_DETAIL_IS_CONSTANT_EVALUATED()) return past;
  return past + 8 * static_cast<int>(reinterpret_cast<std::uintptr_t>(detail::first_byte(data)) % bytes);
}

/// Reads as `the address lies 2 bytes past a multiple of 16`.
struct misaligned {
  std::int64_t bits;  ///< `dynamic` if it is not known.
  std::int64_t bytes;

  constexpr void print(auto out) const noexcept {
    if (bits == dynamic) return static_cast<void>(out << "the address is not a multiple of " << bytes << " bytes");
    const auto past = static_cast<std::size_t>(bits);
    out << "the address lies " << (past % 8 == 0 ? counted{past / 8, "byte"} : counted{past, "bit"})
        << " past a multiple of " << bytes << " bytes";
  }
};

template <class Number>
constexpr void check_address(rule_context<Number>& context, const input_number& past, std::int64_t bytes) noexcept {
  if (Number bits = context.value(past); !context.equal(bits, 0)) {
    context.fail(errc::not_divisible) << misaligned{bits.known() ? bits.value() : dynamic, bytes};
  }
}

/// How `aligned` fails; see errors/failure.hpp.
template <std::size_t Bytes>
struct address_failure {
  static constexpr int checks = 1;

  static constexpr error explain(std::int64_t past) noexcept {
    return say<address_failure>(error{errc::not_divisible}) << "aligned: " << misaligned{past, Bytes};
  }

  static constexpr error explain_types(int /*check*/) noexcept { return explain(dynamic); }
};

/// What `aligned` gives.
template <class Data, std::size_t Bytes>
struct aligned_pointer {
  Data address;

  DIMLIT_DETAIL_INLINE constexpr aligned_pointer(valid_tag /*tag*/, Data given) noexcept : address(given) {}

  template <has_address Given>
    requires passes_as<Given, Data>
  DIMLIT_DETAIL_INLINE constexpr aligned_pointer(Given given) : address(given) {
    if (const std::int64_t past = detail::bits_past(address, Bytes); past != 0) [[unlikely]]
      raise_failure<address_failure<Bytes>>(0, past);
  }

  template <passes_as<Data> Other, std::size_t More>
    requires(More >= Bytes)
  DIMLIT_DETAIL_INLINE constexpr aligned_pointer(aligned_pointer<Other, More> other) noexcept
      : address(other.address) {}

  DIMLIT_DETAIL_INLINE constexpr operator Data() const noexcept { return address; }
};

/// `T`, with a promise of so many bytes if that says more than its size does.
template <class T, std::size_t Bytes>
using aligned_if_useful = type_if<(8 * Bytes > elements<T>::bits), aligned_to<T, Bytes>, T>;

/// The bytes that divide a distance of some multiple of elements, up to `most`.
[[nodiscard]] constexpr std::size_t aligned_bytes(std::int64_t multiple, std::size_t bits, std::size_t most) noexcept {
  return static_cast<std::size_t>(
      power_of_two_in(multiple * static_cast<std::int64_t>(bits), static_cast<std::int64_t>(8 * most)) / 8);
}

template <class View>
inline constexpr std::size_t alignment_of = elements<typename View::detail_elements>::alignment;

template <owns_elements Array>
inline constexpr std::size_t alignment_of<Array> =
    aligned_bytes(min_offset_of(Array::mapping()), elements<typename Array::detail_elements>::bits,
                  smaller<std::size_t>(alignof(Array), 16));

template <class T, std::size_t Bytes>
struct elements<aligned_to<T, Bytes>> : elements<T> {
  static constexpr std::size_t alignment = Bytes;
  using given = aligned_pointer<typename elements<T>::data, Bytes>;

  template <class Plan>
  using moved = aligned_if_useful<T, aligned_bytes(Plan::value.extra.moved_multiple, elements<T>::bits, Bytes)>;

  /// Whether a view keeps this promise when it takes the mapping type `To`, which may move its handle.
  template <class View, class To>
  static constexpr bool admits =
      alignment_of<View> >= Bytes && (!may_have_origin<typename View::mapping_type> || may_have_origin<To>);
};

/// An array's view, with the array's alignment.
template <owns_elements Array>
constexpr auto aligned_view_of(Array& whole) noexcept {
  using kept = aligned_if_useful<elements_of<Array>, alignment_of<std::remove_const_t<Array>>>;
  return view<kept, typename Array::mapping_type>{valid_tag{}, whole.data(), whole.mapping()};
}

template <class S, std::uint16_t Multiple, class Axes = std::make_integer_sequence<int, static_cast<int>(S::rank())>>
struct aligned_mapping {
  using type = S;  // What a mistake has left.
};

template <class Form, std::int64_t... Extents, std::uint16_t Multiple, int... Axis>
struct aligned_mapping<basic_shape<Form, Extents...>, Multiple, std::integer_sequence<int, Axis...>> {
  static constexpr int last = static_cast<int>(sizeof...(Axis)) - 1;
  using plain = listed_modes<fixed_mode<Extents, Axis == last ? 1 : dynamic, Axis>...>;
  using promising = promising_modes<plain, 1, mode_multiples<1, Axis == last ? 1 : Multiple>...>;
  using type = basic_mapping<basic_shape<Form, Extents...>, type_if<(last > 0 && Multiple > 1), promising, plain>>;
};

/// The fewest elements that make a multiple of so many bytes.
template <class T, std::size_t Bytes>
inline constexpr auto elements_in =
    static_cast<std::uint16_t>(std::int64_t{8 * Bytes} / power_of_two_in(elements<T>::bits, 8 * Bytes));

template <class Target>
concept aligned_target = any_view_target<Target> && !view_target<Target>;

template <class Target>
struct aligned_cast_rule : view_cast_rule<Target> {
  template <class Rule>
  static constexpr auto evaluate(auto& context, const mapping_ref& source, const mapping_ref& target, bool narrows,
                                 const input_number& past) {
    const auto found = convert_rule::evaluate<Rule>(context, source, target, narrows);
    check_address(context, past, alignment_of<Target>);
    return found;
  }
};

/// `bits_past` for a view that becomes a `Target`, as a constant if its type shows that there are none.
template <class Target, class View>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto bits_past_for([[maybe_unused]] View& v) noexcept {
  using mapping = typename Target::mapping_type;
  if constexpr (elements<typename Target::detail_elements>::template admits<std::remove_const_t<View>, mapping>) {
    return fixed_number<0>{};
  } else {
    return detail::bits_past(detail::converted_data<mapping>(v), alignment_of<Target>);
  }
}

template <class View, class Target>
concept casts_elements = has_elements<View&, typename elements<typename Target::detail_elements>::plain>;
}  // namespace detail

/// The type of a view whose last stride is 1, and each of whose rows starts on a multiple of `Bytes`.
template <class T, typed_shape S, std::size_t Bytes = 16>
  requires detail::valid_alignment<Bytes>
using aligned_view =
    view<detail::aligned_to<T, Bytes>, typename detail::aligned_mapping<S, detail::elements_in<T, Bytes>>::type>;

/// Checks that an address is a multiple of `Bytes`. A view of the result promises that in its type.
template <std::size_t Bytes, detail::has_address Pointer>
  requires detail::valid_alignment<Bytes>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto aligned(Pointer pointer) {
  return detail::aligned_pointer<Pointer, Bytes>{pointer};
}

/// `aligned`, returning its error in place of raising it.
template <std::size_t Bytes, detail::has_address Pointer>
  requires detail::valid_alignment<Bytes>
constexpr auto try_aligned(Pointer pointer) {
  using made = detail::aligned_pointer<Pointer, Bytes>;
  const std::int64_t past = detail::bits_past(pointer, Bytes);
  if (past != 0) return result<made>{detail::error_of<detail::address_failure<Bytes>>(0, past)};
  return result<made>{made{detail::valid_tag{}, pointer}};
}

template <class Data, std::size_t Bytes, detail::shape_or_mapping ShapeOrMapping>
DIMLIT_DETAIL_GUIDE view(detail::aligned_pointer<Data, Bytes>, const ShapeOrMapping&)
    -> view<detail::aligned_to<typename detail::elements_at<Data>::type, Bytes>,
            typename detail::mapping_type_of<ShapeOrMapping>::type>;

/// `cast` to a type that promises alignment, which checks the address too.
template <detail::aligned_target Target, detail::any_operand View>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto cast(View&& v) {
  if constexpr (!detail::view_like<View>) {
    return refuse(detail::wrong_operand<"cast", detail::kind::view, View>);
  } else if constexpr (!detail::casts_elements<View, Target>) {
    return refuse(detail::mistake<detail::explain_elements<Target, View>>);
  } else {
    using pattern = detail::pattern_of<typename Target::mapping_type>;
    using narrows = detail::narrowing<std::remove_reference_t<View>, Target>;
    const auto& source = detail::operand(static_cast<View&&>(v));
    const auto past = detail::bits_past_for<Target>(v);
    return detail::run<detail::aligned_cast_rule<Target>>({}, source, pattern{}, narrows{}, past);
  }
}

/// `cast`, returning its error in place of raising it.
template <detail::aligned_target Target, detail::any_operand View>
constexpr auto try_cast(View&& v) {
  if constexpr (!detail::view_like<View>) {
    return refuse(detail::wrong_operand<"cast", detail::kind::view, View>);
  } else if constexpr (!detail::casts_elements<View, Target>) {
    return result<Target>{detail::explain_elements<Target, View>()};
  } else {
    using pattern = detail::pattern_of<typename Target::mapping_type>;
    using narrows = detail::narrowing<std::remove_reference_t<View>, Target>;
    const auto& source = detail::operand(static_cast<View&&>(v));
    return detail::try_run<detail::aligned_cast_rule<Target>>(source, pattern{}, narrows{},
                                                              detail::bits_past_for<Target>(v));
  }
}
}  // namespace dimlit
