// Shape inference for the operators of ONNX's image networks.
#pragma once
#include <dimlit/symbolic.hpp>
#include <istream>
#include <map>
#include <sstream>
#include <string>
#include <vector>

namespace onnx {
namespace dl = dimlit;

/// A line such as `Conv y x w strides=2,2`: the operator, its output, its inputs and its attributes.
struct node {
  std::string op;
  std::string output;
  std::vector<std::size_t> inputs;  ///< The places of the nodes that give them.
  std::map<std::string, std::vector<std::int64_t>, std::less<>> attributes;

  [[nodiscard]] std::span<const std::int64_t> operator[](std::string_view name) const {
    const auto found = attributes.find(name);
    return found == attributes.end() ? std::span<const std::int64_t>{} : found->second;
  }

  [[nodiscard]] std::int64_t number(std::string_view name, std::int64_t usual) const {
    return (*this)[name].empty() ? usual : (*this)[name][0];
  }
};

inline std::vector<node> read_graph(std::istream& in) {
  std::vector<node> graph;
  std::map<std::string, std::size_t> places;
  for (std::string line; std::getline(in, line);) {
    std::istringstream words{line};
    node next;
    if (!(words >> next.op >> next.output)) continue;
    for (std::string word; words >> word;) {
      const std::size_t equals = word.find('=');
      if (equals == std::string::npos) {
        if (!places.contains(word)) throw std::runtime_error{next.output + " reads " + word + ", which no node gave"};
        next.inputs.push_back(places[word]);
        continue;
      }
      std::istringstream numbers{word.substr(equals + 1)};
      std::vector<std::int64_t>& list = next.attributes[word.substr(0, equals)];
      for (std::string number; std::getline(numbers, number, ',');) list.push_back(std::stoll(number));
    }
    places[next.output] = graph.size();
    graph.push_back(next);
  }
  return graph;
}

inline dl::window window_of(const node& n) {
  const auto pads = n["pads"];
  return {.size = n["kernel_shape"],
          .stride = n["strides"],
          .dilation = n["dilations"],
          .pad_before = pads.first(pads.size() / 2),
          .pad_after = pads.last(pads.size() / 2),
          .rounding = n.number("ceil_mode", 0) != 0 ? dl::rounding::ceil : dl::rounding::floor,
          .groups = n.number("group", 1)};
}

/// The shape of a node's output, given those of the nodes before it.
inline dl::dyn_symbolic infer(const node& n, const std::vector<dl::dyn_symbolic>& known,
                              const dl::dyn_symbolic& input) {
  const std::string_view op = n.op;
  if (op == "Input") return input;
  if (op == "Constant") return dl::dyn_shape{n["shape"]};
  const auto in = [&](std::size_t i) -> const dl::dyn_symbolic& { return known[n.inputs.at(i)]; };
  if (op == "Relu" || op == "BatchNormalization" || op == "LRN" || op == "Dropout" || op == "Softmax") return in(0);
  if (op == "Conv") return dl::conv(in(0), in(1), window_of(n));
  if (op == "MaxPool" || op == "AveragePool") return dl::pool(in(0), window_of(n));
  if (op == "GlobalAveragePool") return dl::reduce(in(0), {2, 3}, dl::keep);
  if (op == "Transpose") return dl::transpose(in(0), n["perm"]);
  if (op == "Gemm") return dl::matmul(in(0), n.number("transB", 0) != 0 ? dl::transpose(in(1)) : in(1));
  dl::dyn_symbolic out = in(0);
  if (op == "Reshape") {
    std::vector<dl::expr> target;
    for (const std::int64_t extent : n["shape"]) target.push_back(extent == 0 ? out[target.size()] : extent);
    return dl::reshape(out, target);
  }
  if (op == "Unsqueeze") {
    for (const std::int64_t axis : n["axes"]) out = dl::unsqueeze(out, axis);
    return out;
  }
  if (op != "Concat" && op != "Add" && op != "Mul" && op != "Sum") throw std::runtime_error{"unknown operator"};
  for (std::size_t i = 1; i != n.inputs.size(); ++i) {
    out = op == "Concat" ? dl::concat(n.number("axis", 0), out, in(i)) : dl::broadcast(out, in(i));
  }
  return out;
}
}  // namespace onnx
