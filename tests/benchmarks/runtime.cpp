// Times what a runtime does with one graph: runtime graph. With one more argument it prints the model's
// arithmetic, which runtime.py writes out in C++ as the peer of `evaluate`.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <dimlit/ostream.hpp>
#include <iostream>
#include <memory_resource>
#include <random>
#include <string>
#include <vector>

#include "../../docs/examples/plan_model/arena.hpp"
#include "support/counted_memory.hpp"
#include "timing.hpp"

namespace dl = dimlit;

namespace {
constexpr std::size_t shapes_in_table = 100'000;

double best_of(int rounds, std::size_t calls, auto job) {
  double best = 1e18;
  for (int round = 0; round != rounds; ++round) best = std::min(best, nanoseconds_per_call(calls, job));
  return best;
}

/// Requests that meet the model's conditions.
std::vector<dl::bindings> requests_for(const plan::model& model) {
  std::vector<dl::bindings> all;
  std::mt19937 random{1};  // NOLINT(bugprone-random-generator-seed): every run is to be the same
  for (int tries = 0; all.size() != 8; ++tries) {
    dl::bindings next;
    for (const auto& name : model.needs.symbol_names()) next.set(name, 2 + random() % 63);
    if (dl::try_bind(model.needs, next)) all.push_back(next);
    if (tries == 1'000'000) std::abort();
  }
  return all;
}

/// One line for each symbol, condition and distinct shape, in Python's syntax.
[[maybe_unused]] void print_arithmetic(const plan::model& model, const dl::shape_table& table) {
  for (const auto& name : model.needs.symbol_names()) std::cout << "symbol " << name << "\n";
  for (const dl::condition& next : model.needs.conditions()) std::cout << "condition " << next << "\n";
  for (std::uint32_t id = 0; id != table.size(); ++id) {
    for (const dl::expr& extent : table[dl::shape_id{id}].exprs()) std::cout << "extent " << extent << "\n";
  }
}
}  // namespace

/// False if a condition fails.
bool by_hand(const std::int64_t* symbols, std::int64_t* extents);

int main(int count, char** arguments) try {
  const plan::graph graph = plan::read_graph(arguments[1]);
  const plan::model model = plan::infer(graph, 4096);
  dl::shape_table table;
  std::vector<dl::shape_id> ids;
  for (const auto& tensors : model.tensors) {
    for (const plan::tensor& next : tensors) ids.push_back(table.add(model.table[next.layout].shape()));
  }
  if (count > 2) return print_arithmetic(model, table), 0;

  const auto nodes = static_cast<double>(graph.nodes.size());
  const int rounds = graph.nodes.size() > 1000 ? 7 : 101;
  std::printf("nodes\t%zu\ndistinct\t%zu\n", graph.nodes.size(), table.size());
  std::printf("infer\t%f\n", best_of(rounds, 1, [&](std::size_t /*call*/) { keep(plan::infer(graph, 4096)); }) / nodes);
  std::printf("plan\t%f\n",
              best_of(rounds, 1, [&](std::size_t /*call*/) { keep(plan::plan_arena(graph, model)); }) / nodes);

  std::vector<dl::dyn_symbolic> distinct;
  for (std::uint32_t id = 0; id != table.size(); ++id) distinct.push_back(table[dl::shape_id{id}]);
  const auto shape_of = [&](std::size_t place) -> const auto& {
    return distinct[static_cast<std::size_t>(ids[place % ids.size()])];
  };
  counted_memory memory;
  {
    dl::shape_table filled{&memory};
    std::pmr::vector<dl::shape_id> kept(shapes_in_table, &memory);
    std::printf("add\t%f\n",
                best_of(5, shapes_in_table, [&](std::size_t call) { kept[call] = filled.add(shape_of(call)); }));
    std::printf("bytes\t%zu\n", memory.most_bytes);
  }

  const std::vector<dl::bindings> requests = requests_for(model);
  std::vector<std::vector<std::int64_t>> symbols;
  for (const dl::bindings& request : requests) {
    symbols.emplace_back();
    for (const auto& [name, value] : request) symbols.back().push_back(value);
  }
  dl::shape_values values{table, &memory};
  std::vector<std::int64_t> extents(table.size() * dl::dyn_symbolic::capacity());
  values.evaluate(requests[1]);
  const std::int64_t* expected = extents.data();
  if (!by_hand(symbols[1].data(), extents.data())) return 1;
  for (std::uint32_t id = 0; id != table.size(); ++id) {
    for (const std::int64_t extent : values[dl::shape_id{id}]) {
      if (extent != *expected++) return 1;
    }
  }
  const std::size_t allocations = memory.allocations;
  const auto evaluate = [&](std::size_t call) {
    values.evaluate(requests[call % 8]);
    keep(values);
  };
  const auto written_out = [&](std::size_t call) { keep(by_hand(symbols[call % 8].data(), extents.data())); };
  double ours = 1e18;
  double theirs = 1e18;
  for (int round = 0; round != 101; ++round) {
    ours = std::min(ours, best_of(1, 2000, evaluate));
    theirs = std::min(theirs, best_of(1, 2000, written_out));
  }
  std::printf("evaluate\t%f\nby hand\t%f\nallocations\t%zu\n", ours, theirs, memory.allocations - allocations);
  const double bind =
      best_of(rounds, ids.size(), [&](std::size_t call) { keep(dl::bind(shape_of(call), requests[1])); });
  std::printf("bind\t%f\n", bind * static_cast<double>(ids.size()));
} catch (const std::exception& failure) {
  std::puts(failure.what());
  return 1;
}
