#pragma once
// Infers a whole graph from its inputs.
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <unordered_map>
#include <vector>

#include "operators.hpp"

namespace plan {
struct model {
  dl::shape_table table;
  std::vector<std::vector<tensor>> tensors;  ///< Of each node. Each has all the conditions of `needs`.
  std::vector<buffer> buffers;
  equal_symbols symbols;
  dl::dyn_symbolic declared;                    ///< It has no dimensions, and the inputs' ranges as its conditions.
  dl::dyn_symbolic needs;                       ///< The same, with all that the operators ask.
  std::map<std::string, std::string> exported;  ///< For each of the exporter's symbols, one of ours.
};

/// Each size that is no number gets a symbol of its own, such as `tokens.0`, with the range that the exporter declares.
/// `most` is for one whose range has no end.
inline void read_input(call& c, const graph& whole, std::int64_t most, model& made) {
  std::vector<dl::expr> sizes;
  for (std::size_t axis = 0; axis != c.about.sizes.size(); ++axis) {
    dl::expr& size = sizes.emplace_back(c.about.sizes[axis]);
    if (size.is_constant()) continue;
    std::string ranges;
    for (const auto& name : size.symbol_names()) {
      const auto range = whole.ranges.find(name.c_str());
      if (range == whole.ranges.end()) throw std::runtime_error(std::string{name.view()} + " has no range");
      ranges += range->second + ",";
    }
    const dl::expr declared{c.about.sizes[axis] + " where " + ranges};
    const std::string own = c.about.name + "." + std::to_string(axis);
    size = dl::expr{dl::message(own, " where ", dl::lower_bound(declared).value_or(0), " <= ", own,
                                " <= ", dl::upper_bound(declared).value_or(most))};
    c.known.symbols.declare(own);
    if (axis < c.about.symbols.size()) made.exported.emplace(c.about.symbols[axis], own);
  }
  c.made.tensors.push_back({c.known.table.add(dl::symbolic_packed(dl::dyn_symbolic{sizes})), {}});
}

/// Gives every tensor the symbols that are left, and all the conditions, which may simplify it.
inline void settle(const graph& whole, inferred& known, model& made) {
  std::unordered_map<dl::mapping_id, dl::mapping_id> updated;
  dl::shape_table distinct;
  std::map<dl::mapping_id, dl::mapping_id> settled;
  for (std::size_t place = 0; place != whole.nodes.size(); ++place) {
    for (const tensor& next : known.values[place].tensors) {
      if (updated.contains(next.layout)) continue;
      dl::dyn_symbolic_mapping layout = known.table[next.layout];
      known.symbols.update(layout);
      updated[next.layout] = distinct.add(layout);
      if (!settled.try_emplace(updated[next.layout]).second) continue;
      within(whole.nodes[place].name, [&] { made.needs = dl::with_conditions(made.needs, layout); });
      if (whole.nodes[place].op == "input") made.declared = dl::with_conditions(made.declared, layout);
    }
  }
  for (dl::condition& next : known.assertions) {
    known.symbols.update(next);
    made.needs = dl::with_conditions(made.needs, next);
  }
  for (auto& [id, last] : settled) last = made.table.add(dl::with_conditions(distinct[id], made.needs));
  for (value& next : known.values) {
    for (tensor& one : next.tensors) one.layout = settled[updated[one.layout]];
    made.tensors.push_back(std::move(next.tensors));
  }
  made.buffers = std::move(known.buffers);
  made.symbols = std::move(known.symbols);
}

inline model infer(const graph& whole, std::int64_t most) {
  model made;
  inferred known;
  known.values.reserve(whole.nodes.size());
  for (const node& next : whole.nodes) {
    call c{next, known};
    within(next.name, [&] {
      if (next.op != "input") return operators::rule_for(next.op)(c);
      if (!next.element_bytes.empty()) read_input(c, whole, most, made);
    });
    known.values.push_back(std::move(c.made));
  }
  settle(whole, known, made);
  return made;
}

/// One of the exporter's guards, in our symbols. There is none if it has a symbol that is no input's.
inline std::optional<dl::condition> in_own_symbols(const model& found, const std::string& guard) {
  dl::condition own = dl::parse_condition(guard);
  for (const auto& name : own.symbol_names()) {
    const auto ours = found.exported.find(name.c_str());
    if (ours == found.exported.end()) return std::nullopt;
    own = dl::substitute(own, name, any_size(found.symbols.standing_for(ours->second)));
  }
  return own;
}
}  // namespace plan
