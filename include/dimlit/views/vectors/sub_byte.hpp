#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/shapes/size_bytes.hpp>
#include <dimlit/views/handle.hpp>
#include <type_traits>

namespace dimlit {
namespace detail {
template <int Bits, class Value>
concept sub_byte_format = (Bits == 1 || Bits == 2 || Bits == 4 || Bits == 6) && integer<Value>;

template <class T>
concept byte_like =
    std::is_same_v<std::remove_const_t<T>, unsigned char> || std::is_same_v<std::remove_const_t<T>, signed char> ||
    std::is_same_v<std::remove_const_t<T>, char> || std::is_same_v<std::remove_const_t<T>, std::byte>;

template <int Bits, class Value, class Byte>
struct bit_pointer;

/// What `[]` gives where the bytes may be written.
template <int Bits, class Value>
class bit_reference {
 public:
  DIMLIT_DETAIL_INLINE constexpr explicit bit_reference(bit_pointer<Bits, Value, std::uint8_t> place) noexcept
      : place_(place) {}
  bit_reference(const bit_reference&) = default;

  DIMLIT_DETAIL_INLINE constexpr operator Value() const noexcept { return place_.read(); }

  // NOLINTBEGIN(misc-unconventional-assign-operator, bugprone-unhandled-self-assignment): they assign the element
  DIMLIT_DETAIL_INLINE constexpr const bit_reference& operator=(Value value) const noexcept {
    place_.write(value);
    return *this;
  }

  DIMLIT_DETAIL_INLINE constexpr const bit_reference& operator=(const bit_reference& other) const noexcept {
    return *this = Value{other};
  }
  // NOLINTEND(misc-unconventional-assign-operator, bugprone-unhandled-self-assignment)

 private:
  bit_pointer<Bits, Value, std::uint8_t> place_;
};

/// The handle of elements that are smaller than a byte, lowest bits first.
template <int Bits, class Value, class Byte>
struct bit_pointer {
  Byte* byte = nullptr;
  int bit = 0;  ///< From 0 to 7.

  template <class Constant>
    requires std::is_same_v<Constant, const Byte>
  DIMLIT_DETAIL_INLINE constexpr operator bit_pointer<Bits, Value, Constant>() const noexcept {
    return {byte, bit};
  }

  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr bit_pointer operator+(std::ptrdiff_t offset) const noexcept {
    // Eight elements are whole bytes, so no product overflows.
    const int bits = bit + static_cast<int>(offset & 7) * Bits;
    return {byte + ((offset >> 3) * Bits + (bits >> 3)), bits & 7};
  }

  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto operator[](std::ptrdiff_t offset) const noexcept {
    if constexpr (std::is_const_v<Byte>) {
      return (*this + offset).read();
    } else {
      return bit_reference<Bits, Value>{*this + offset};
    }
  }

  [[nodiscard]] constexpr bool operator==(const bit_pointer&) const noexcept = default;

  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr Value read() const noexcept {
    const int field = (byte[0] | (spills() ? byte[1] << 8 : 0)) >> bit & mask;
    constexpr int sign = std::is_signed_v<Value> ? 1 << (Bits - 1) : 0;
    return static_cast<Value>((field ^ sign) - sign);
  }

  /// It keeps the value's lowest bits.
  DIMLIT_DETAIL_INLINE constexpr void write(Value value) const noexcept {
    const int field = static_cast<int>(value & mask) << bit;
    const int kept = ~(mask << bit);
    byte[0] = static_cast<Byte>((byte[0] & kept) | field);
    if (spills()) byte[1] = static_cast<Byte>((byte[1] & kept >> 8) | field >> 8);
  }

  static constexpr int mask = (1 << Bits) - 1;

  /// Whether the element ends in the next byte.
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr bool spills() const noexcept { return 8 % Bits != 0 && bit + Bits > 8; }
};
}  // namespace detail

/// Names an element of 1, 2, 4 or 6 bits wherever a `T` is asked for. A signed `Value` extends its sign.
template <int Bits, class Value = std::uint8_t>
  requires detail::sub_byte_format<Bits, Value>
struct bits_of {};

/// A size in bits, for `size_bytes`.
struct bits {
  std::int64_t count;
};

namespace detail {
template <class T, int Bits, class Value, class Byte>
struct small_elements {
  static constexpr std::size_t alignment = 0;
  static constexpr std::size_t bits = Bits;
  using plain = T;
  template <class Plan>
  using moved = T;
  using unit = Byte;
  using data = bit_pointer<Bits, Value, Byte>;
  using type = type_if<std::is_const_v<Byte>, const Value, Value>;

  struct given {
    data address;

    template <passes_as<data> Handle>
    DIMLIT_DETAIL_INLINE constexpr given(const Handle& handle) noexcept : address(handle) {}
  };
};

template <int Bits, class Value>
struct elements<bits_of<Bits, Value>> : small_elements<bits_of<Bits, Value>, Bits, Value, std::uint8_t> {};

template <int Bits, class Value>
struct elements<const bits_of<Bits, Value>>
    : small_elements<const bits_of<Bits, Value>, Bits, Value, const std::uint8_t> {};

template <int Bits, class Value, class Byte>
struct elements_at<bit_pointer<Bits, Value, Byte>> {
  using type = type_if<std::is_const_v<Byte>, const bits_of<Bits, Value>, bits_of<Bits, Value>>;
};

template <class Data>
concept points_to_bits = requires(Data data) { data.spills(); };

template <class View>
concept has_small_elements = view_like<View> && points_to_bits<decltype(std::declval<View&>().data())>;

template <has_small_elements View>
struct element_size<View> {
  static constexpr dimlit::bits value() noexcept { return {elements<elements_of<View>>::bits}; }
};

/// Whole groups of 8 elements, which take `size` bytes each, and the bytes of the rest.
template <class S>
constexpr result<std::size_t> bytes_of_bits(const S& shape, std::int64_t size) noexcept {
  const auto count = static_cast<std::int64_t>(shape.size());
  if (count == dynamic || size < 0) return dimlit::try_size_bytes(shape, size);
  std::int64_t bytes = 0;
  if (checked_multiply(count / 8, size, bytes) && checked_add(bytes, count % 8 * (size / 8), bytes) &&
      checked_add(bytes, divide_up(count % 8 * (size % 8), 8), bytes) && largest_index<std::ptrdiff_t> - bytes >= 0) {
    return static_cast<std::size_t>(bytes);
  }
  return error{errc::overflow, "size_bytes: the elements need more bytes than ptrdiff_t holds"};
}
}  // namespace detail

/// A handle to elements of 1, 2, 4 or 6 bits, lowest bits first. Two threads must not write one byte.
template <int Bits, class Value = std::uint8_t, detail::byte_like Byte>
  requires detail::sub_byte_format<Bits, Value>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto sub_byte(Byte* bytes) noexcept {
  using unit = detail::type_if<std::is_const_v<Byte>, const std::uint8_t, std::uint8_t>;
  if constexpr (std::is_same_v<Byte, unit>) {
    return detail::bit_pointer<Bits, Value, unit>{bytes};
  } else {
    return detail::bit_pointer<Bits, Value, unit>{reinterpret_cast<unit*>(bytes)};
  }
}

/// `size_bytes`, returning its error in place of raising it.
template <any_shape S>
constexpr result<std::size_t> try_size_bytes(const S& shape, bits element_size) noexcept {
  return detail::bytes_of_bits(shape, element_size.count);
}

/// The bytes of a packed tensor whose elements have so many bits, rounded up.
template <any_shape S>
[[nodiscard]] constexpr std::size_t size_bytes(const S& shape, bits element_size) {
  return detail::bytes_of_bits(shape, element_size.count).value();
}
}  // namespace dimlit
