// Prints how many nodes of a graph can be inferred, and the nanoseconds that takes: symbolic_inference graph shape
#include <fstream>

#include "../../docs/examples/onnx_shapes.hpp"
#include "timing.hpp"

int main(int count, char** words) {
  if (count != 3) return 2;
  std::ifstream file{words[1]};
  std::vector<onnx::node> graph = onnx::read_graph(file);
  const dimlit::dyn_symbolic input = dimlit::parse_symbolic(words[2]);
  std::vector<dimlit::dyn_symbolic> known;
  known.reserve(graph.size());
  auto infer_all = [&](std::size_t /*call*/) {
    known.clear();
    for (const onnx::node& next : graph) known.push_back(onnx::infer(next, known, input));
    keep(known.back());
  };
  try {
    infer_all(0);
  } catch (const dimlit::shape_error&) {
    graph.resize(known.size());
  }
  double best = 1e18;
  for (int round = 0; round != 30; ++round) best = std::min(best, nanoseconds_per_call(3, infer_all));
  std::printf("%zu %.0f\n", graph.size(), best);
}
