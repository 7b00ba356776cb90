#pragma once
#include <dimlit/dimensions/concepts.hpp>
#include <dimlit/errors/compile_error.hpp>
#include <dimlit/errors/sentence.hpp>
#include <type_traits>

// The kinds of operand, and the sentence for a call that gets the wrong one.
namespace dimlit::detail {
/// A set of kinds. Numbers, text and lists have none, since a function's signature sorts those.
using kinds = unsigned;

namespace kind {
inline constexpr kinds layout = 1U << 0;
inline constexpr kinds typed_shape = 1U << 1;
inline constexpr kinds dyn_shape = 1U << 2;
inline constexpr kinds typed_symbolic = 1U << 3;
inline constexpr kinds dyn_symbolic = 1U << 4;
inline constexpr kinds typed_mapping = 1U << 5;
inline constexpr kinds dyn_mapping = 1U << 6;
inline constexpr kinds typed_view = 1U << 7;  ///< Or an array.
inline constexpr kinds dyn_view = 1U << 8;
inline constexpr kinds pointer = 1U << 9;
inline constexpr kinds typed_expression = 1U << 10;  ///< What `expr_of` gives, which has a value too.
inline constexpr kinds dyn_expression = 1U << 11;    ///< An `expr`, or a list that holds expressions.
inline constexpr kinds failed = 1U << 12;            ///< What a call that did not compile has left.
inline constexpr kinds composite_view = 1U << 13;    ///< A masked view, or coordinates.
inline constexpr kinds distribution = 1U << 14;
inline constexpr kinds symbolic_mapping = 1U << 15;

inline constexpr kinds symbolic = typed_symbolic | dyn_symbolic;
inline constexpr kinds shape = typed_shape | dyn_shape | symbolic;
inline constexpr kinds mapping = typed_mapping | dyn_mapping;
inline constexpr kinds view = typed_view | dyn_view;
inline constexpr kinds mapping_or_view = mapping | view | composite_view;
inline constexpr kinds with_strides = mapping_or_view | symbolic_mapping;
inline constexpr kinds with_symbols = symbolic | symbolic_mapping;
inline constexpr kinds with_shape = shape | mapping_or_view;
inline constexpr kinds expression = typed_expression | dyn_expression;
inline constexpr kinds typed = typed_shape | typed_symbolic | typed_mapping | typed_view;
inline constexpr kinds operand = layout | with_shape | pointer | distribution | symbolic_mapping;
}  // namespace kind

template <class T>
inline constexpr kinds kind_of = 0;

// A concept, because nvcc cannot tell two specialisations apart by their `requires` clauses.
template <class T>
concept states_kind = requires { T::detail_kind; };

template <states_kind T>
inline constexpr kinds kind_of<T> = T::detail_kind;

template <class T>
inline constexpr kinds kind_of<T*> = text_like<T*> ? 0 : kind::pointer;

template <is_placeholder T>
inline constexpr kinds kind_of<T> = kind::failed;

template <class... T>
inline constexpr kinds each_kind[] = {kind_of<T>..., 0};

template <class... T>
inline constexpr kinds kinds_of = joined(each_kind<T...>, sizeof...(T));

template <class T, kinds Kinds>
concept of_kind = (kind_of<std::remove_cvref_t<T>> & Kinds) != 0;

/// A function takes operands of every kind: either to work on them, or to say in one sentence that it cannot.
template <class T>
concept any_operand = any_shape<T> || of_kind<T, kind::operand>;

template <class... T>
concept all_operands = all_of({any_operand<T>...});

// nvcc lets a kernel pass a constant from namespace scope by value, but not by reference. So there, an operand that is
// only read is taken by value. One that may be an array must be forwarded; engine/by_value.hpp copies the
// constants among those. It is a macro because g++ would spell an alias out again in every error.
#if defined(DIMLIT_DETAIL_CONSTANTS_GO_BY_VALUE)
#define DIMLIT_DETAIL_IN(type) type

template <class T>
concept forwarded_operand =
    any_operand<T> && !(std::is_const_v<std::remove_reference_t<T>> && std::is_empty_v<std::remove_reference_t<T>>);
#else
#define DIMLIT_DETAIL_IN(type) const type&  // NOLINT(bugprone-macro-parentheses): it is a type

template <class T>
concept forwarded_operand = any_operand<T>;
#endif

/// An operand of none of these kinds.
template <class T, kinds Wanted>
concept other_than = of_kind<T, (kind::operand | kind::failed) & ~Wanted>;

/// Reads as `a mapping or a typed view`.
struct wanted_kinds {
  kinds wanted;

  constexpr void print(auto out) const noexcept {
    struct noun {
      kinds all;
      const char* word;
    };
    constexpr kinds plain_shape = kind::shape & ~kind::symbolic;
    const noun nouns[] = {
        {kind::layout, "layout"},
        (wanted & plain_shape) != 0 ? noun{plain_shape, "shape"} : noun{kind::symbolic, "symbolic shape"},
        {kind::mapping, "mapping"},
        {kind::view, "view"},
        {kind::distribution, "distribution"}};
    if ((wanted & kind::operand) == kind::shape) return static_cast<void>(out << "shapes");
    int left = 0;
    for (const noun& next : nouns) left += (wanted & next.all) != 0 ? 1 : 0;
    for (const noun& next : nouns) {
      if ((wanted & next.all) == 0) continue;
      out << ((wanted & next.all) == next.all ? "a " : "a typed ") << next.word;
      out << (--left == 0 ? "" : left == 1 ? " or " : ", ");
    }
  }
};

/// Reads as `a view; pass its shape()`.
struct given_kind {
  kinds given;
  kinds wanted;

  constexpr void print(auto out) const noexcept {
    struct row {
      kinds given;
      kinds wanted;
      const char* words;
    };
    constexpr kinds anything = ~kinds{0};
    constexpr kinds plain_shape = kind::shape & ~kind::symbolic;
    // The first row that fits.
    const row rows[] = {
        {kind::dyn_symbolic, kind::typed_symbolic, "a dyn_symbolic; bind its symbols and cast the result"},
        {kind::symbolic_mapping, kind::symbolic, "a symbolic mapping; pass its shape()"},
        {kind::symbolic_mapping, anything, "a symbolic mapping; bind its symbols first"},
        {kind::dyn_shape, kind::typed_shape, "a dyn_shape; give it a type with cast or dispatch"},
        {kind::dyn_mapping, kind::typed_mapping, "a dyn_mapping; give it a type with cast"},
        {kind::dyn_view, kind::typed_view, "a dyn_view; give it a type with cast or dispatch"},
        {kind::view, kind::mapping, "a view; pass its mapping()"},
        {kind::view | kind::composite_view, plain_shape, "a view; pass its shape()"},
        {kind::composite_view, anything, "a masked view or coordinates"},
        {kind::distribution, anything, "a distribution"},
        {kind::view, kind::layout, "a view; pass its shape().layout()"},
        {kind::view, anything, "a view"},
        {kind::mapping, plain_shape, "a mapping; pass its shape()"},
        {kind::mapping, kind::view, "a mapping; pass view{data, mapping}"},
        {kind::mapping, kind::layout, "a mapping; pass its shape().layout()"},
        {kind::mapping, anything, "a mapping"},
        {kind::shape, kind::layout, "a shape; pass its layout()"},
        {kind::shape, kind::mapping, "a shape; pass packed(shape)"},
        {kind::shape, kind::view, "a shape; pass view{data, shape}"},
        {kind::shape, anything, "a shape that has no symbols"},
        {kind::layout, kind::dyn_shape, "a layout, which is only names; pass dyn_shape{layout, extents}"},
        {kind::layout, anything, "a layout, which is only names"},
        {kind::pointer, kind::view, "a pointer; pass view{pointer, shape}"},
        {kind::pointer, anything, "a pointer"},
        {anything, anything, "an expression; bind its symbols first"}};
    const row* found = rows;
    while ((found->given & given) == 0 || (found->wanted & wanted) == 0) ++found;
    out << found->words;
  }
};

/// `Call` has the `name` of the function.
template <class Call, kinds Wanted, kinds Given>
constexpr error explain_operand() {
  return say<Call>(error{errc::invalid_argument})
         << Call::name << ": this takes " << wanted_kinds{Wanted} << ", but got " << given_kind{Given, Wanted};
}

/// As a template argument. A `literal` would be instantiated for each length, whether or not the call is ever made.
struct call_name {
  char chars[40]{};

  constexpr call_name(const char* text) noexcept {
    for (char* next = chars; *text != '\0'; ++text) *next++ = *text;
  }

  /// nvcc hands the argument to the host compiler as a list of characters.
  constexpr call_name(const char (&listed)[sizeof chars]) noexcept : call_name(+listed) {}
};

template <call_name Name>
struct call_named {
  static constexpr const char* name = Name.chars;
};

template <class Call, kinds Wanted, kinds Given>
struct wrong_kind : refusal<explain_operand<Call, Wanted, Given>> {};

template <class Call, kinds Wanted, kinds Given>
  requires((Given & kind::failed) != 0)
struct wrong_kind<Call, Wanted, Given> {
  using refused_type = placeholder;
};

/// For a function that has no rule, `refuse(wrong_operand<"name", wanted, Operands...>)` reports one of the operands
/// that it does not take. It reports nothing if an earlier mistake has left one of them.
template <call_name Name, kinds Wanted, class... Operands>
inline constexpr
    typename wrong_kind<call_named<Name>, Wanted, kinds_of<std::remove_cvref_t<Operands>...> & ~Wanted>::refused_type*
        wrong_operand = nullptr;
}  // namespace dimlit::detail
