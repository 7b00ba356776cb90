#pragma once
// One node, as an operator sees it: its arguments, and where its results go.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <stdexcept>
#include <string>
#include <vector>

#include "graph.hpp"
#include "values.hpp"

namespace plan {
class call {
  /// What an id stands for, without the symbols that have vanished since it was given.
  auto up_to_date(auto& id) const {
    auto found = known.table[id];
    if (known.symbols.update(found)) id = known.table.add(found);
    return found;
  }

 public:
  call(const node& called, inferred& so_far) : about(called), known(so_far) {}

  const node& about;
  inferred& known;
  value made;

  /// Null if it is left out.
  [[nodiscard]] const json& operator[](std::size_t place) const {
    static const json none;
    return place < about.args.size() ? about.args[place] : none;
  }

  /// An integer, a flag or a list of integers.
  template <class T = std::int64_t>
  [[nodiscard]] T option(std::size_t place, const T& otherwise = {}) const {
    return (*this)[place].is_null() ? otherwise : (*this)[place].get<T>();
  }

  [[nodiscard]] value& value_of(const json& given) const { return known.values.at(given.at("node")); }

  [[nodiscard]] bool is_tensor(const json& given) const {
    return given.is_object() && value_of(given).tensors.size() == 1;
  }

  [[nodiscard]] tensor& tensor_of(const json& given) const {
    if (!is_tensor(given)) throw std::runtime_error("an argument that should be a tensor is none");
    return value_of(given).tensors[0];
  }

  [[nodiscard]] dl::dyn_symbolic_mapping layout(const json& given) const { return up_to_date(tensor_of(given).layout); }

  /// Guarded, since nothing else says that two inputs have the same batch.
  [[nodiscard]] dl::dyn_symbolic shape(const json& given) const { return dl::guarded(layout(given).shape()); }

  [[nodiscard]] dl::expr number(const json& given) const {
    if (given.is_number_integer()) return given.get<std::int64_t>();
    if (given.is_object()) {
      if (std::optional<dl::expr_id>& id = value_of(given).number) return up_to_date(*id);
    }
    throw std::runtime_error("an argument that should be an integer is none");
  }

  [[nodiscard]] std::vector<dl::expr> numbers(const json& given) const {
    std::vector<dl::expr> all;
    all.reserve(given.size());
    for (const json& item : given.get_ref<const json::array_t&>()) all.push_back(number(item));
    return all;
  }

  void give(const dl::expr& result) { made.number = known.table.add(result); }
  void give(const dl::condition& result) { known.comparisons[known.values.size()] = result; }

  /// A view of the first argument.
  void give_view(const dl::dyn_symbolic_mapping& result) {
    made.tensors.push_back({add(result), tensor_of((*this)[0]).buffer});
  }

  /// A tensor with memory of its own.
  void give(const dl::dyn_symbolic_mapping& result) {
    known.buffers.push_back({known.values.size(), made.tensors.size()});
    made.tensors.push_back({add(result), known.buffers.size() - 1});
  }

  void give(const dl::dyn_symbolic& result) { give(dl::symbolic_packed(result)); }

  /// The same, with its dimensions in memory in the order that another tensor has.
  void give_like(const dl::dyn_symbolic& result, const dl::dyn_symbolic_mapping& other) {
    if (other.is_contiguous()) return give(result);
    std::vector<std::int64_t> strides;
    for (const dl::expr& stride : other.strides()) strides.push_back(dl::lower_bound(stride).value_or(0));
    if (std::ranges::count(strides, 0) != 0) return give(result);
    std::vector<std::size_t> order(other.rank());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t axis) { return std::pair{-strides[axis], axis}; });
    std::vector<std::size_t> back(order.size());
    for (std::size_t place = 0; place != order.size(); ++place) back[order[place]] = place;
    give(dl::transpose(dl::symbolic_packed(dl::transpose(result, order)), back));
  }

 private:
  dl::mapping_id add(const dl::dyn_symbolic_mapping& result) {
    const dl::mapping_id id = known.table.add(result);
    if (known.results.insert(id).second) known.symbols.learn_from(result.conditions());
    return id;
  }
};
}  // namespace plan
