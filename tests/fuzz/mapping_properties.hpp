#pragma once
#include <dimlit/algebra.hpp>

#include "properties.hpp"

/// It reads back equal, and its last offset lies in its span. The sanitizers see whether getting it overflows.
inline void require_sound(const dl::result<dl::dyn_mapping>& outcome) {
  if (!outcome) return require_one_line(outcome.error());
  const dl::dyn_mapping& m = *outcome;
  require_valid(m.shape());
  REQUIRE(dl::try_parse_mapping(dl::to_string(m)) == m);
  REQUIRE(dl::equivalent(m, dl::parse_mapping(dl::to_string<dl::styles::cute>(m))));
  static_cast<void>(m.is_contiguous());
  if (m.size() == 0) return;
  const std::int64_t distance = m.flat(m.size() - 1) - m.min_offset();
  REQUIRE(distance >= 0 && distance < m.required_span_size());
}
