#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/dimensions/kinds.hpp>
#include <dimlit/shapes/literals.hpp>
#include <dimlit/symbolic/values/symbol_rules.hpp>
#include <dimlit/views/view.hpp>
#include <utility>

namespace dimlit {
namespace detail {
/// A symbolic shape that the compiler has worked out.
struct symbolic_outcome {
  symbolic_table table;
  error failure{no_error};
  bool is_valid = false;
};

[[nodiscard]] constexpr symbolic_outcome read_outcome(text_ref text, std::int64_t largest) noexcept {
  symbolic_outcome read;
  read.is_valid = read.table.read(text, largest, read.failure);
  return read;
}

template <auto Text, class Index>
struct parsed_symbolic {
  static constexpr symbolic_outcome value = [] {
#if defined(DIMLIT_DETAIL_REPRINTS_SOURCE)
    const auto text = Text.unpack();
#else
    const auto text = Text;
#endif
    return read_outcome(text, largest_index<Index>);
  }();
  static constexpr error failure() { return value.failure; }
};

[[nodiscard]] constexpr std::size_t text_size_of(const symbolic_table& table) noexcept {
  bounded_sink counter;
  put_symbolic<styles::named>(counter, table.ref());
  return counter.needed;
}

template <std::size_t Size>
[[nodiscard]] constexpr auto canonical_text(const symbolic_table& table) noexcept {
  literal<Size> text;
  bounded_sink sink{text.chars, Size};
  put_symbolic<styles::named>(sink, table.ref());
  sink.finish();
  return text;
}

#if defined(DIMLIT_DETAIL_REPRINTS_SOURCE)
// nvcc prints a template argument of class type as the expression that first gave it, which may not compile.
template <char... Characters>
struct spelled_text {
  [[nodiscard]] static constexpr literal<sizeof...(Characters)> unpack() noexcept {
    const char all[] = {Characters..., '\0'};
    return all;
  }
};

template <class Source, class Index, class Places = std::make_index_sequence<text_size_of(Source::value.table)>>
struct named_by_text;

template <class Source, class Index, std::size_t... Place>
struct named_by_text<Source, Index, std::index_sequence<Place...>> {
  static constexpr auto text = canonical_text<sizeof...(Place)>(Source::value.table);

  template <char... Characters>
  using spelled = basic_symbolic<spelled_text<Characters...>{}, Index>;
  using type = spelled<text.chars[Place]...>;
};
#else
template <class Source, class Index>
struct named_by_text {
  using type = basic_symbolic<canonical_text<text_size_of(Source::value.table)>(Source::value.table), Index>;
};
#endif

/// The type for the outcome `Source::value`. It is named by the canonical text, so that a compiler shows that.
template <class Source, class Index, bool = Source::value.is_valid>
struct described_symbolic {
  using type = typename refusal<Source::failure>::refused_type;
};

template <class Source, class Index>
struct described_symbolic<Source, Index, true> : named_by_text<Source, Index> {};

template <class Source>
struct plain_description {
  static constexpr sized_description<default_capacity> value = [] {
    sized_description<default_capacity> found{};
    const shape_ref shape = Source::value.table.ref();
    name_table<default_capacity> names;
    shape_builder out = names.builder(found.extents);
    for (std::size_t axis = 0; axis != shape.rank; ++axis) out.push_from(shape.extents[axis], shape, axis);
    found.take(out);
    return found;
  }();
};

/// What the type of a symbolic shape knows. It gives the rest of the library the plain shape.
template <class Source, class Index>
struct symbolic_form {
  using plain = typename described<plain_description<Source>, Index>::shape;
  using names = typename plain::layout_type;

  static constexpr auto symbol_count = stored_shape{Source::value.table.ref()}.symbol_count();
  using integers = stored_integers<Index, symbol_count, names>;

  /// Only the cells in use, since a program that words a failure holds them.
  static constexpr auto cells = [] {
    plain_array<cell, static_cast<std::size_t>(Source::value.table.store.size)> used{};
    for (cell i = 0; i != Source::value.table.store.size; ++i) used.at[i] = Source::value.table.store.cells.at[i];
    return used;
  }();

  [[nodiscard]] static constexpr shape_ref expressions() noexcept {
    shape_ref shape = access::pattern<names>();
    shape.extents = cells.at;
    shape.is_layout = false;
    shape.first_node = has_expressions;
    return shape;
  }

  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr auto ref(const auto& shape) noexcept {
    return access::ref(shape.plain());
  }
  [[nodiscard]] static constexpr auto pattern(const void* /*type*/) noexcept { return access::pattern<plain>(); }

  template <style Style>
  static constexpr void render_type(bounded_sink& sink) noexcept {
    put_symbolic<Style>(sink, expressions());
  }
};

template <auto Text, class Index>
using symbolic_form_of = symbolic_form<parsed_symbolic<Text, Index>, Index>;

template <class Form>
using symbolic_base = bases::typed_names<typename Form::names, typename Form::integers::storage>;

#if defined(DIMLIT_DETAIL_REPRINTS_SOURCE)
template <nvcc_literal Text, class Index>
struct nvcc_symbolic {
  using type = decltype(checked_type(
      static_cast<typename described_symbolic<parsed_symbolic<Text, Index>, Index>::type*>(nullptr)));
};
#endif
}  // namespace detail

/// The type of `symbolic<"...">`. Its template arguments are not part of the interface. It stores one integer a symbol.
template <auto Text, class Index>
class basic_symbolic : public detail::symbolic_base<detail::symbolic_form_of<Text, Index>> {
 public:
  using detail_shape_tag = void;
  using detail_form = detail::symbolic_form_of<Text, Index>;
  using index_type = Index;
  static constexpr detail::kinds detail_kind = detail::kind::typed_symbolic;

  /// The shape with `?` for each expression.
  using plain_type = typename detail_form::plain;

  /// Only a shape with no symbols has this.
  constexpr basic_symbolic() noexcept
    requires(detail_form::symbol_count == 0)
  = default;

  /// From `at<"symbol">(value)` for each symbol, in any order. It checks the conditions, and ignores other symbols.
  template <detail::is_named_index... Values>
    requires(sizeof...(Values) != 0)
  DIMLIT_DETAIL_INLINE constexpr basic_symbolic(const Values&... given)
      : basic_symbolic(detail::run<detail::from_values_rule<basic_symbolic>>({}, given...)) {}

  /// Says that values need names.
  template <detail::integer_like... Values>
    requires(sizeof...(Values) != 0)
  constexpr explicit(sizeof...(Values) == 1) basic_symbolic(Values... /*values*/) noexcept
      : detail::symbolic_base<detail_form>{} {
    refuse(detail::mistake<detail::explain_bare_values<detail::from_values_rule<basic_symbolic>>>);
  }

  /// The same extents, with `?` in the type for each expression.
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr plain_type plain() const noexcept {
    using rule = detail::assumed<detail::extents_rule<plain_type>>;
    return detail::run<rule>({}, detail::symbols_of<basic_symbolic>{*this});
  }

  /// To the plain shape, and to any that fixes less.
  template <class S>
    requires std::is_same_v<S, plain_type> || detail::narrower_than<plain_type, S>
  DIMLIT_DETAIL_INLINE constexpr operator S() const noexcept {
    return plain();
  }

  /// What its symbols must meet.
  [[nodiscard]] static constexpr condition_list conditions() noexcept {
    return detail::symbolic_access::make<condition_list>(detail::stored_shape{detail_form::expressions()});
  }

  /// The symbols of its extents and conditions.
  [[nodiscard]] static constexpr symbol_list symbol_names() noexcept { return symbol_list{detail_form::expressions()}; }

  /// The values of the symbols.
  [[nodiscard]] constexpr bindings symbols() const noexcept {
    const detail::held_symbols held = detail::argument<detail::symbols_of<basic_symbolic>>::lower({*this});
    bindings all;
    for (const detail::symbol_ref symbol : detail::stored_shape{held.shape}.symbols()) {
      detail::bindings_access::add(all, symbol.factor(), held.values[all.size()]);
    }
    return all;
  }

  // The members of every typed shape.

  /// The number of dimensions.
  [[nodiscard]] static constexpr std::size_t rank() noexcept { return plain_type::rank(); }

  /// How many extents are `?`.
  [[nodiscard]] static constexpr std::size_t rank_dynamic() noexcept { return plain_type::rank_dynamic(); }

  /// The names alone.
  [[nodiscard]] static constexpr auto layout() noexcept { return plain_type::layout(); }

  /// `dynamic` for a `?`.
  [[nodiscard]] static constexpr std::int64_t static_extent(const detail::axis_ref& axis) {
    return plain_type::static_extent(axis);
  }

  /// The number of elements.
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto size() const noexcept { return plain().size(); }

  /// A std::array.
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto extents() const noexcept { return plain().extents(); }

  /// By position or by name. An absent name does not compile.
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto operator[](detail::subscript<plain_type> axis) const {
    return plain()[axis];
  }

  /// An extent by name or position. It raises if there is none.
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto at(const detail::axis_ref& axis) const { return plain().at(axis); }

  /// A name's extent, if there is one.
  [[nodiscard]] constexpr auto find(detail::text_ref text) const noexcept { return plain().find(text); }

  template <std::size_t Axis>
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto get() const noexcept {
    return plain().template get<Axis>();
  }

 private:
  friend detail::symbolic_access;
  using storage = typename detail_form::integers::storage;
  using storage::stored;

  DIMLIT_DETAIL_INLINE constexpr basic_symbolic(detail::valid_tag /*tag*/, const std::int64_t* given) noexcept
      : detail::symbolic_base<detail_form>{detail_form::integers::take(given)} {}

  /// After a mistake has been reported.
  constexpr explicit basic_symbolic(detail::placeholder /*mistake*/) noexcept : detail::symbolic_base<detail_form>{} {}

  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr const storage& values() const noexcept { return *this; }
};

#if defined(DIMLIT_DETAIL_REPRINTS_SOURCE)
/// The symbolic shape that the text describes, such as `symbolic<"B=batch, S=past + seq, D=64">`.
template <detail::nvcc_literal Text, detail::integer Index = std::int64_t>
using symbolic = typename detail::nvcc_symbolic<Text, Index>::type;
#else
/// The symbolic shape that the text describes, such as `symbolic<"B=batch, S=past + seq, D=64">`. Equal expressions
/// give one type.
template <detail::literal Text, detail::integer Index = std::int64_t>
using symbolic = decltype(checked_type(
    static_cast<typename detail::described_symbolic<detail::parsed_symbolic<Text, Index>, Index>::type*>(nullptr)));
#endif

/// What the constructor of a typed symbolic shape does, returning the error in place of raising it.
template <detail::typed_symbolic S, detail::is_named_index First, detail::is_named_index... Rest>
constexpr auto try_make(const First& first, const Rest&... rest) {
  return detail::try_run<detail::from_values_rule<std::remove_cv_t<S>>>(first, rest...);
}

namespace detail {
template <auto Text, class Index>
struct mapping_type_of<basic_symbolic<Text, Index>>
    : mapping_type_of<typename basic_symbolic<Text, Index>::plain_type> {};

template <auto Text, class Index>
struct strided_mapping<basic_symbolic<Text, Index>>
    : strided_mapping<typename basic_symbolic<Text, Index>::plain_type> {};

/// For the calls that take it as a plain shape without being routed.
template <auto Text, class Index>
struct argument<basic_symbolic<Text, Index>> : typed_argument<shape_ref, Index> {
  static constexpr auto lower(const basic_symbolic<Text, Index>& value) noexcept { return access::ref(value); }
};
}  // namespace detail
}  // namespace dimlit

template <auto Text, class Index>
struct std::tuple_size<dimlit::basic_symbolic<Text, Index>>
    : std::tuple_size<typename dimlit::basic_symbolic<Text, Index>::plain_type> {};

template <std::size_t Axis, auto Text, class Index>
struct std::tuple_element<Axis, dimlit::basic_symbolic<Text, Index>> {
  using type = Index;
};
