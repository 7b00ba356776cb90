#pragma once
#include <dimlit/dimensions/kinds.hpp>

// `DIMLIT_DETAIL_BY_VALUE(f, (template parameters,), (their names))` lets an nvcc kernel pass a constant from namespace
// scope to `f` and `try_f`, which forward their operand; see `forwarded_operand`. It adds the overload that is left
// when the others have turned the constant down, and that passes on a copy. Elsewhere it adds nothing.
#if defined(DIMLIT_DETAIL_CONSTANTS_GO_BY_VALUE)
#define DIMLIT_DETAIL_BARE(...) __VA_ARGS__

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are not expressions
#define DIMLIT_DETAIL_COPYING_OVERLOAD(name, parameters, arguments, condition)             \
  template <DIMLIT_DETAIL_BARE parameters class... Given>                                  \
    requires(condition && ((detail::any_operand<Given> && std::is_empty_v<Given>) || ...)) \
  DIMLIT_DETAIL_INLINE constexpr auto name(Given... given) {                               \
    return dimlit::name<DIMLIT_DETAIL_BARE arguments>(static_cast<Given&&>(given)...);     \
  }
// NOLINTEND(bugprone-macro-parentheses)
#else
#define DIMLIT_DETAIL_COPYING_OVERLOAD(...)
#endif

#define DIMLIT_DETAIL_BY_VALUE_IF(name, parameters, arguments, condition) \
  DIMLIT_DETAIL_COPYING_OVERLOAD(name, parameters, arguments, condition)  \
  DIMLIT_DETAIL_COPYING_OVERLOAD(try_##name, parameters, arguments, condition)

#define DIMLIT_DETAIL_BY_VALUE(name, parameters, arguments) DIMLIT_DETAIL_BY_VALUE_IF(name, parameters, arguments, true)
