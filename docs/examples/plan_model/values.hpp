#pragma once
// What inference knows of each node. Layouts and numbers are ids of a table, since each would otherwise take 8 KB.
#include <cstddef>
#include <dimlit/shape_table.hpp>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

namespace plan {
namespace dl = dimlit;

struct tensor {
  dl::mapping_id layout;
  std::optional<std::size_t> buffer;  ///< An input has none, and nor has a view of one.
};

/// The memory that a node needs for a tensor which is no view.
struct buffer {
  std::size_t node;
  std::size_t result;  ///< Which of the node's tensors.
};

struct value {
  std::vector<tensor> tensors;
  std::optional<dl::expr_id> number;
};

/// A symbol that may be 0.
inline dl::expr any_size(const std::string& symbol) { return dl::expr{symbol + " where " + symbol + " >= 0"}; }

/// Symbols that have turned out to be equal. The one that came first stands for them all, so that the others vanish,
/// and a model may have more inputs than a shape has room for symbols.
class equal_symbols {
 public:
  void declare(const std::string& symbol) { ages_.emplace(symbol, ages_.size()); }

  [[nodiscard]] bool has(const std::string& symbol) const { return ages_.contains(symbol); }

  /// Looks through a result's conditions for `a == b`.
  void learn_from(const dl::condition_list& conditions) {
    for (const dl::condition& next : conditions) {
      const dl::symbol_list names = next.symbol_names();
      if (names.size() != 2 || next != dl::equal(dl::expr{names[0]}, dl::expr{names[1]})) continue;
      const std::string a = standing_for(names[0]);
      const std::string b = standing_for(names[1]);
      if (a != b) ages_.at(a) < ages_.at(b) ? replaced_[b] = a : replaced_[a] = b;
    }
  }

  [[nodiscard]] std::string standing_for(std::string_view symbol) const {
    for (auto found = replaced_.find(symbol); found != replaced_.end(); found = replaced_.find(symbol))
      symbol = found->second;
    return std::string{symbol};
  }

  /// Puts the symbols that stand for others into a mapping, an expression or a condition. False if it had no others.
  bool update(auto& symbolic) const {
    bool has_changed = false;
    for (const auto& name : symbolic.symbol_names()) {
      if (!replaced_.contains(name.view())) continue;
      symbolic = dl::substitute(symbolic, name, any_size(standing_for(name)));
      has_changed = true;
    }
    return has_changed;
  }

  /// Each symbol that has vanished, with one that it is equal to.
  [[nodiscard]] const auto& replaced() const { return replaced_; }

 private:
  std::map<std::string, std::size_t> ages_;
  std::map<std::string, std::string, std::less<>> replaced_;
};

struct inferred {
  dl::shape_table table;
  std::vector<value> values;  ///< For each node so far.
  std::vector<buffer> buffers;
  equal_symbols symbols;
  std::unordered_set<dl::mapping_id> results;        ///< Whose conditions `symbols` has seen.
  std::map<std::size_t, dl::condition> comparisons;  ///< The values of the nodes that compare numbers.
  std::vector<dl::condition> assertions;
  std::size_t counted_sizes = 0;  ///< Sizes that depend on data.
};
}  // namespace plan
