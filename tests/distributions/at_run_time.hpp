#pragma once
#include <dimlit/nvidia.hpp>
#include <string>
#include <string_view>

// A distribution is a type, so to try thousands, the tests run its rules directly.
namespace at_run_time {
namespace dl = dimlit;
using dl::detail::factor_table;
using dl::detail::text_ref;

template <class Rule>
auto ruled(const auto&... arguments) {
  using number = dl::detail::roomy_interval<64>;
  using answer = dl::detail::extra_of<Rule, number>;
  dl::detail::dimension_table<16> scratch;
  dl::detail::shape_builder shape = scratch.builder();
  answer found{};
  dl::error failure{dl::errc::syntax, ""};
  const bool has_passed = dl::detail::evaluate_on_intervals<Rule, number>(shape, found, {}, failure, arguments...);
  return has_passed ? dl::result<answer>{found} : dl::result<answer>{failure};
}

inline text_ref as_text(std::string_view text) { return {text.data(), text.size()}; }
inline dl::detail::axis_ref axis(std::string_view name) { return name; }
inline factor_table table_of(const std::string& text) {
  return ruled<dl::detail::distribution_text_rule>(as_text(text)).value();
}

inline std::string text_of(const factor_table& table) {
  std::string text(dl::max_text_size, ' ');
  dl::detail::bounded_sink sink{text.data(), text.size()};
  dl::detail::render_distribution(sink, table);
  text.resize(sink.finish());
  return text;
}
}  // namespace at_run_time
