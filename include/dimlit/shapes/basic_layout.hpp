#pragma once
#include <cstddef>
#include <dimlit/dimensions/concepts.hpp>
#include <dimlit/dimensions/shape_ref.hpp>
#include <dimlit/shapes/lookups.hpp>
#include <dimlit/shapes/subscript.hpp>
#include <initializer_list>

namespace dimlit {
namespace detail {
/// The names that a spelling lists; see `description`.
template <std::size_t Rank, bool HasWords>
struct constant_names {
  name_key keys[Rank + 1]{};
  name_word words[Rank + 1]{};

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

[[nodiscard]] constexpr std::size_t count_commas(std::initializer_list<char> spelling) noexcept {
  std::size_t count = 0;
  for (const char c : spelling) count += c == ',' ? 1 : 0;
  return count;
}
}  // namespace detail

/// The type of `layout<"...">`. Its template arguments are not part of the interface.
template <char... Spelling>
class basic_layout : public detail::bases::typed_names<basic_layout<Spelling...>,
                                                       detail::bases::layout_lookups<basic_layout<Spelling...>>> {
  static constexpr std::size_t commas = detail::count_commas({Spelling...});
  static constexpr std::size_t dimensions = commas != 0 ? commas : sizeof...(Spelling);

 public:
  /// The number of dimensions.
  [[nodiscard]] static constexpr std::size_t rank() noexcept { return dimensions; }

  /// A position's name, or a name's position.
  template <detail::integer_like Position>
  [[nodiscard]] constexpr std::string_view operator[](Position position) const {
    return basic_layout::name(position);
  }

  /// A position's name, or a name's position.
  [[nodiscard]] constexpr std::size_t operator[](detail::subscript<basic_layout> name) const noexcept {
    return static_cast<std::size_t>(name.position.value);
  }

 private:
  friend detail::access;

  [[nodiscard]] static constexpr detail::shape_ref ref() noexcept {
    constexpr bool has_words = commas != 0;
    const auto& names = detail::spelled_names<dimensions, has_words, Spelling...>;
    return {nullptr, names.keys, names.words, dimensions, true};
  }
};
}  // namespace dimlit
