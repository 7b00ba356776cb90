#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/runtime/parsing/read_shape.hpp>
#include <dimlit/typed/description.hpp>
#include <dimlit/typed/literal.hpp>
#include <dimlit/typed/refusal.hpp>

namespace dimlit::detail {
/// If `fault` is not null, it receives the reason that the description is not valid.
[[nodiscard]] constexpr description describe_text(const char* text, std::size_t size, grammar kind, std::int64_t limit,
                                                  text_fault* fault = nullptr,
                                                  std::size_t* ellipsis = nullptr) noexcept {
  description parsed{};
  name_key keys[max_rank];
  name_word words[max_rank];
  shape_builder out{parsed.extents, keys, words, max_rank};
  const text_fault found = read_shape(text, size, kind, out, limit, ellipsis);
  if (found.cause == nullptr) parsed.settle(out);
  if (fault != nullptr) *fault = found;
  return parsed;
}

template <class Lazy>
[[nodiscard]] constexpr verdict judge_text(text_ref text, grammar kind, std::int64_t limit) noexcept {
  text_fault fault;
  if (describe_text(text.data, text.size, kind, limit, &fault).is_valid) return {};
  return {say<Lazy>(error{fault.code}) << fault_in_text{fault, text}};
}

template <auto Text, grammar Kind, std::int64_t Limit = INT64_MAX>
struct parsed_literal {
  static constexpr description value = describe_text(Text.chars, Text.size(), Kind, Limit);
  static constexpr verdict failure() { return judge_text<decltype(Text)>({Text.chars, Text.size()}, Kind, Limit); }
};

// `settled` gives a shape or layout its own type, and a refusal a placeholder. Looking for it reports the refusal.
namespace bases {
template <class T>
DIMLIT_DETAIL_HOST_DEVICE T settled(T*);
}
DIMLIT_DETAIL_HOST_DEVICE placeholder settled(const void*);

template <auto Text, class Index>
using shape_or_refusal = typename described<parsed_literal<Text, grammar::shape, largest_index<Index>>, Index>::shape;

template <literal Text>
using layout_or_refusal = typename described<parsed_literal<Text, grammar::layout>, std::int64_t>::layout;
}  // namespace dimlit::detail
