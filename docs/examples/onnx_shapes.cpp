// Infers the shapes of an ONNX network as expressions of its input's sizes:
//   onnx_shapes [graph [input shape [values]]]
// tests/symbolic/onnx_networks.py writes a model as such a graph. Values such as `batch=2, height=96` are bound.
#include "onnx_shapes.hpp"

#include <dimlit/ostream.hpp>
#include <fstream>
#include <iostream>

namespace {
namespace dl = dimlit;

const char* const small_network = R"(
Input image
Constant w1 shape=16,3,3,3
Conv conv1 image w1 strides=2,2 pads=1,1,1,1
MaxPool pool1 conv1 kernel_shape=3,3 strides=2,2
Constant w2 shape=16,16,3,3
Conv conv2 pool1 w2 pads=1,1,1,1
Concat both pool1 conv2 axis=1
GlobalAveragePool means both
Reshape flat means shape=1,32
)";

void report(const std::vector<onnx::node>& graph, const dl::dyn_symbolic& input, const char* values) {
  std::vector<dl::dyn_symbolic> known;
  dl::dyn_symbolic demands = input;
  for (const onnx::node& next : graph) {
    try {
      known.push_back(onnx::infer(next, known, input));
    } catch (const std::exception& failure) {
      std::cout << "stopped at " << next.op << " " << next.output << ": " << failure.what() << "\n";
      break;
    }
    const dl::dyn_symbolic& shape = known.back();
    demands = dl::with_conditions(demands, shape);
    std::cout << next.output << " ";
    if (values != nullptr) {
      std::cout << dl::try_bind(shape, values) << "\n";
      continue;
    }
    for (std::size_t axis = 0; axis != shape.rank(); ++axis) std::cout << (axis == 0 ? "(" : ", ") << shape[axis];
    std::cout << ")\n";
  }
  std::cout << "input " << demands << "\n";
}
}  // namespace

int main(int count, char** words) try {
  std::istringstream built_in{small_network};
  std::ifstream file{count > 1 ? words[1] : ""};
  if (count > 1 && !file) throw std::runtime_error{std::string{"cannot read "} + words[1]};
  report(onnx::read_graph(count > 1 ? file : static_cast<std::istream&>(built_in)),
         dl::parse_symbolic(count > 2 ? words[2] : "batch, 3, height, width"), count > 3 ? words[3] : nullptr);
} catch (const std::exception& failure) {
  std::cerr << failure.what() << "\n";
  return 1;
}
