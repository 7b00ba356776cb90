#pragma once
#include <cstddef>
#include <dimlit/errors/result.hpp>
#include <dimlit/shapes/dyn_shape.hpp>
#include <dimlit/syntax/read_shape.hpp>

namespace dimlit {
/// `parse`, returning its error in place of raising it.
template <std::size_t Capacity = detail::default_capacity>
constexpr result<basic_dyn_shape<Capacity>> try_parse(detail::text_ref text) noexcept {
  result<basic_dyn_shape<Capacity>> parsed;
  auto& table = detail::access::table(*parsed);
  detail::shape_builder out = table.builder();
  const detail::text_fault fault =
      detail::read_shape<detail::deferred<void, decltype(parsed)>>(text.data, text.size, detail::grammar::shape, out);
  table.names.commit(out);
  if (fault.cause != nullptr)
    parsed = error{detail::say<decltype(parsed)>(error{fault.code}) << detail::fault_in_text{fault, text}};
  return parsed;
}

/// Reads a shape in dimlit's own grammar, in any style it renders, or as another tool printed it.
template <std::size_t Capacity = detail::default_capacity>
[[nodiscard]] constexpr basic_dyn_shape<Capacity> parse(detail::text_ref text) {
  return try_parse<Capacity>(text).value();
}
}  // namespace dimlit
