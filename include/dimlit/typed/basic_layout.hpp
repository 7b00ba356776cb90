#pragma once
#include <cstddef>
#include <dimlit/runtime/concepts.hpp>
#include <dimlit/runtime/dyn_layout.hpp>
#include <dimlit/runtime/lookup.hpp>
#include <dimlit/runtime/shape_ref.hpp>
#include <dimlit/typed/subscript.hpp>
#include <initializer_list>
#include <optional>
#include <string_view>

// A layout's type spells its names. If none is longer than a letter, that is one character a dimension; otherwise a
// comma ends each name. `_` stands for no name.
namespace dimlit {
template <char... Spelling>
class basic_layout;

namespace detail {
[[nodiscard]] constexpr std::size_t count_commas(std::initializer_list<char> spelling) noexcept {
  std::size_t count = 0;
  for (const char c : spelling) count += c == ',' ? 1 : 0;
  return count;
}

template <std::size_t Rank, bool HasWords>
struct constant_names {
  name_key keys[Rank + 1]{};
  name_word words[HasWords ? Rank : 1]{};

  constexpr constant_names(std::initializer_list<char> spelling) noexcept {
    std::int64_t ignored[Rank + 1]{};
    shape_builder out{ignored, keys, words, Rank};
    for (const char* first = spelling.begin(); first != spelling.end();) {
      std::size_t size = 1;
      while (HasWords && first[size] != ',') ++size;
      out.push(0, size == 1 && *first == '_' ? name_ref{} : to_name(first, size));
      first += HasWords ? size + 1 : 1;
    }
  }
};

template <std::size_t Rank, bool HasWords, char... Spelling>
DIMLIT_DETAIL_CONSTANT constant_names<Rank, HasWords> spelled_names{std::initializer_list<char>{Spelling...}};

// Bases have a namespace of their own, to keep the rest of `detail` out of users' argument-dependent lookups.
namespace bases {
/// The members that depend on names alone. A layout and its indices share them.
template <char... Spelling>
class named {
  static constexpr std::size_t commas = count_commas({Spelling...});
  static constexpr std::size_t dimensions = commas != 0 ? commas : sizeof...(Spelling);

 public:
  using layout_type = basic_layout<Spelling...>;

  [[nodiscard]] static constexpr std::size_t rank() noexcept { return dimensions; }
  [[nodiscard]] static constexpr bool contains(text_ref text) noexcept { return detail_find(text) != not_found; }

  [[nodiscard]] static constexpr auto index_of(text_ref text) noexcept {
    return find_axis<deferred<std::size_t, named>>(detail_names(), text);
  }

  /// Empty for a dimension with no name.
  [[nodiscard]] static constexpr std::string_view name(number position) {
    return detail_names().name(axis_of(layout_type{}, position)).text().view();
  }

  [[nodiscard]] static constexpr shape_ref detail_names() noexcept {
    const auto &names = spelled_names < dimensions, commas != 0, Spelling... > ;
    return {nullptr, names.keys, names.words, dimensions, commas != 0, true};
  }

  [[nodiscard]] static constexpr std::size_t detail_find(text_ref text) noexcept {
    return detail_names().find(to_name(text));
  }

  /// `too_large` if the name is absent. For the compiler, to which comparing each letter is quicker than one call.
  [[nodiscard]] static constexpr number detail_position(const char* text) noexcept {
    if constexpr (commas == 0) {
      std::int64_t axis = 0;
      if (((Spelling == *text || ++axis == 0) || ...) && *text != '_' && text[1] == '\0') return axis;
      return std::uint64_t{UINT64_MAX};
    } else {
      const std::size_t axis = detail_find(text);
      return axis == not_found ? std::uint64_t{UINT64_MAX} : axis;
    }
  }
};
}  // namespace bases
}  // namespace detail

/// The type of `layout<"...">`. Its template arguments are not part of the interface.
template <char... Spelling>
class basic_layout : public detail::bases::named<Spelling...> {
 public:
  using detail_layout_tag = void;
  using detail_base = detail::bases::named<Spelling...>;

  [[nodiscard]] constexpr std::size_t at(detail::text_ref text) const { return detail::axis_of(*this, text); }

  [[nodiscard]] constexpr auto find(detail::text_ref text) const noexcept { return this->index_of(text); }

  [[nodiscard]] constexpr std::size_t operator[](detail::subscript<basic_layout> name) const noexcept {
    return static_cast<std::size_t>(name.position.value);
  }

  template <detail::integer_like Position>
  [[nodiscard]] constexpr std::string_view operator[](Position position) const {
    return this->name(position);
  }
};
}  // namespace dimlit
