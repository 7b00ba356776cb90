#pragma once
#include <cstddef>
#include <dimlit/mappings/results/gives_submapping.hpp>
#include <dimlit/rules/rename.hpp>

namespace dimlit::detail {
struct rename_mapping_rule : gives_submapping {
  static constexpr const char* name = "rename";

  template <class Number>
  static constexpr void apply(rule_context<Number>& context, mode_list<Number>& out, const mapping_ref& mapping,
                              const mode_list<Number>& modes, text_ref pairs) noexcept {
    rename_rule::apply(context, mapping, pairs);
    out.push_all(modes);
    out.is_packed = mapping.is_packed;
  }
};
}  // namespace dimlit::detail
