// Does for a graph exported by PyTorch what an inference runtime must: plan_model [--all] [--most N] graph [request...]
// A request gives the inputs' shapes, and any size that depends on data: `signal=2x56,gain=2,u0=7`.
// `--all` shows every tensor, and not only the outputs. `--most` ends the ranges that have no end; it is 4096
// otherwise.
#include <cstddef>
#include <cstdint>
#include <dimlit/ostream.hpp>
#include <iostream>
#include <span>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include "plan_model/arena.hpp"

namespace {
namespace dl = dimlit;

struct planned {
  plan::graph graph;
  plan::model model;
  plan::arena arena;
  std::vector<std::size_t> shown;  ///< Nodes.
};

void print_conditions(const plan::model& model) {
  std::cout << "declared: " << model.declared.conditions() << "\n";
  for (const auto& [symbol, other] : model.symbols.replaced()) {
    std::cout << "needs " << symbol << " == " << model.symbols.standing_for(other) << "\n";
  }
  for (const dl::condition& next : model.needs.conditions()) {
    if (!dl::follows_from(next, model.declared)) std::cout << "needs " << next << "\n";
  }
}

void print_guards(const planned& p, bool shows_all) {
  std::size_t count = 0;
  for (const std::string& guard : p.graph.guards) {
    const auto own = plan::within("a guard", [&] { return plan::in_own_symbols(p.model, guard); });
    const bool follows = own && dl::follows_from(*own, p.model.needs);
    count += follows ? 1 : 0;
    if (follows && !shows_all) continue;
    std::cout << (follows ? "follows: "
                  : own   ? "is not shown to follow: "
                          : "has a symbol of no input: ")
              << guard << "\n";
  }
  std::cout << count << " of the exporter's " << p.graph.guards.size() << " guards follow\n";
}

void print_layouts(const planned& p) {
  for (const std::size_t node : p.shown) {
    for (const plan::tensor& next : p.model.tensors[node]) {
      const auto text = dl::to_string(p.model.table[next.layout]);
      std::cout << p.graph.nodes[node].name << " " << text.view().substr(0, text.view().find(" where ")) << "\n";
    }
  }
}

dl::bindings read_request(const planned& p, const std::string& request) {
  std::vector<std::pair<dl::dyn_symbolic, dl::dyn_shape>> inputs;
  std::istringstream items{request};
  for (std::string name, sizes; std::getline(items >> std::ws, name, '=') && std::getline(items, sizes, ',');) {
    const auto input = std::ranges::find(p.graph.nodes, name, &plan::node::name);
    const auto node = static_cast<std::size_t>(input - p.graph.nodes.begin());
    if (input != p.graph.nodes.end() && input->op == "input" && !p.model.tensors[node].empty()) {
      inputs.emplace_back(p.model.table[p.model.tensors[node][0].layout].shape(), dl::parse(sizes));
    } else if (p.model.symbols.has(name)) {
      inputs.emplace_back(dl::dyn_symbolic{plan::any_size(p.model.symbols.standing_for(name))}, dl::parse(sizes));
    } else {
      throw std::runtime_error("the model has no input or size " + name);
    }
  }
  return dl::solve(inputs);
}

void answer(const planned& p, dl::shape_values& values, const std::string& request) {
  std::cout << "request " << request << "\n";
  try {
    values.evaluate(read_request(p, request));
  } catch (const std::exception& failure) {
    std::cout << "  refused: " << failure.what() << "\n";
    return;
  }
  for (const std::size_t node : p.shown) {
    for (const plan::tensor& next : p.model.tensors[node]) {
      const auto [extents, strides, origin] = values[next.layout];
      std::cout << "  " << p.graph.nodes[node].name << " " << dl::to_string(extents) << ":" << dl::to_string(strides)
                << " from " << origin;
      next.buffer ? std::cout << " at byte " << p.arena.offsets[*next.buffer] << "\n" : std::cout << " of an input\n";
    }
  }
}

void run(std::span<const std::string> arguments) {
  bool shows_all = false;
  std::int64_t most = 4096;
  for (; arguments.size() > 1 && (arguments[0] == "--all" || arguments[0] == "--most");
       arguments = arguments.subspan(1)) {
    shows_all = shows_all || arguments[0] == "--all";
    if (arguments[0] == "--most") most = dl::bind(dl::expr{(arguments = arguments.subspan(1))[0]});
  }
  if (arguments.empty()) throw std::runtime_error("the arguments are [--all] [--most N] graph [request...]");
  planned p;
  p.graph = plan::read_graph(arguments[0]);
  p.model = plan::infer(p.graph, most);
  p.arena = plan::plan_arena(p.graph, p.model);
  for (std::size_t node = 0; node != p.graph.nodes.size(); ++node) {
    const plan::node& next = p.graph.nodes[node];
    if (shows_all) p.shown.push_back(node);
    if (!shows_all && next.op == "output") p.shown.insert(p.shown.end(), next.uses.begin(), next.uses.end());
  }
  print_conditions(p.model);
  print_guards(p, shows_all);
  print_layouts(p);
  std::cout << "the arena takes " << p.arena.bytes << " bytes, where its " << p.arena.offsets.size()
            << " tensors would take " << p.arena.bytes_apart << "\n";
  dl::shape_values values{p.model.table};
  for (const std::string& request : arguments.subspan(1)) answer(p, values, request);
}
}  // namespace

int main(int count, char** arguments) try {
  run(std::vector<std::string>(arguments + 1, arguments + count));
} catch (const std::exception& failure) {
  std::cout << "error: " << failure.what() << "\n";
  return 1;
}
