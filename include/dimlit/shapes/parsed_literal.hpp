#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/shapes/described.hpp>
#include <dimlit/support/literal.hpp>
#include <dimlit/syntax/read_shape.hpp>

namespace dimlit::detail {
template <class Lazy = void>
[[nodiscard]] constexpr description describe_text(text_ref text, grammar kind, std::int64_t limit,
                                                  dimension_places* places = nullptr) noexcept {
  description parsed{};
  name_buffer names;
  shape_builder out = names.builder(parsed.extents);
  if (read_shape<Lazy>(text.data, text.size, kind, out, limit, places).cause == nullptr) parsed.take(out);
  return parsed;
}

/// For a text whose description is not valid.
template <class Lazy>
[[nodiscard]] constexpr error explain_text(text_ref text, grammar kind, std::int64_t limit) noexcept {
  std::int64_t extents[max_rank];
  name_buffer names;
  shape_builder out = names.builder(extents);
  const text_fault fault = read_shape<deferred<void, Lazy>>(text.data, text.size, kind, out, limit);
  return say<Lazy>(error{fault.code}) << fault_in_text{fault, text};
}

template <auto Text, grammar Kind, std::int64_t Limit = INT64_MAX>
struct parsed_literal {
  static constexpr description value = describe_text({Text.data(), Text.size()}, Kind, Limit);
  static constexpr error failure() { return explain_text<decltype(Text)>({Text.data(), Text.size()}, Kind, Limit); }
};

// `checked_type` gives a shape or layout its own type, and a refusal a placeholder. Argument-dependent lookup of it
// instantiates the refusal, which reports the mistake.
namespace bases {
template <class T>
DIMLIT_DETAIL_HOST_DEVICE T checked_type(T*);
}
DIMLIT_DETAIL_HOST_DEVICE placeholder checked_type(const void*);

template <auto Text, class Index>
using shape_or_refusal = typename described<parsed_literal<Text, grammar::shape, largest_index<Index>>, Index>::shape;

template <literal Text>
using layout_or_refusal = typename described<parsed_literal<Text, grammar::layout>, std::int64_t>::layout;
}  // namespace dimlit::detail
