#pragma once
// Reads a graph that PyTorch has exported, as tests/symbolic/record_torch.py writes it. Of the sizes that PyTorch has
// found, it keeps only those of the inputs.
#include <cstddef>
#include <cstdint>
#include <dimlit/symbolic.hpp>
#include <fstream>
#include <map>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <string>
#include <unordered_map>
#include <vector>

namespace plan {
namespace dl = dimlit;
using nlohmann::json;

struct node {
  std::string name;
  std::string op;                 ///< `input`, `output`, or what it calls.
  json args = json::array();      ///< Another node's value is `{"node": its place}`.
  json options = json::object();  ///< Python's keyword arguments.
  std::vector<std::size_t> uses;
  std::vector<std::int64_t> element_bytes;  ///< Of each tensor that it gives.
  std::vector<std::string> sizes;           ///< Of an input, in the exporter's symbols.
  std::vector<std::string> symbols;         ///< The same, before the exporter found some to be equal.
};

struct graph {
  std::vector<node> nodes;
  std::map<std::string, std::string> ranges;  ///< As conditions.
  std::vector<std::string> guards;
};

/// Runs a step, and says where it was if it fails.
auto within(const std::string& place, const auto& step) {
  try {
    return step();
  } catch (const json::exception& failure) {
    const std::string text = failure.what();
    throw std::runtime_error(place + ": " + text.substr(text.find("] ") + 2));
  } catch (const std::exception& failure) {
    throw std::runtime_error(place + ": " + failure.what());
  }
}

inline std::int64_t bytes_of(const json& tensor) {
  static const std::map<std::string, std::int64_t> sizes{
      {"torch.bool", 1},     {"torch.int8", 1},    {"torch.uint8", 1}, {"torch.int16", 2},   {"torch.float16", 2},
      {"torch.bfloat16", 2}, {"torch.float32", 4}, {"torch.int32", 4}, {"torch.float64", 8}, {"torch.int64", 8}};
  const std::string type = tensor.value("dtype", "torch.float32");
  if (!sizes.contains(type)) throw std::runtime_error("the element type " + type + " is unknown");
  return sizes.at(type);
}

using places = std::unordered_map<std::string, std::size_t>;

/// An argument is a value, or a list of them.
inline void link_arguments(node& made, const places& earlier) {
  const auto link = [&](json& given) {
    if (!given.is_object()) return;
    const std::string name = given.at("node");
    if (!earlier.contains(name)) throw std::runtime_error("it uses " + name + ", which no earlier node gives");
    given["node"] = made.uses.emplace_back(earlier.at(name));
  };
  for (json& given : made.args.get_ref<json::array_t&>()) {
    link(given);
    for (std::size_t i = 0; given.is_array() && i != given.size(); ++i) link(given[i]);
  }
}

inline node read_node(json& given, const places& earlier) {
  node made;
  made.name = given.at("name");
  const std::string kind = given.at("kind");
  made.op = kind == "placeholder" ? "input" : kind == "output" ? kind : given.at("op").get<std::string>();
  made.args = std::move(given.at("args"));
  if (given.contains("kwargs")) made.options = std::move(given["kwargs"]);
  link_arguments(made, earlier);
  const json& value = given.at("value");
  if (value.contains("sizes")) made.element_bytes = {bytes_of(value)};
  for (std::size_t i = 0; value.is_array() && i != value.size(); ++i) made.element_bytes.push_back(bytes_of(value[i]));
  if (made.op == "input" && !value.is_null()) {
    value.at("sizes").get_to(made.sizes);
    made.symbols = given.value("symbols", made.sizes);
  }
  return made;
}

inline graph read_graph(const std::string& path) {
  return within(path, [&] {
    std::ifstream file{path};
    if (!file) throw std::runtime_error("it cannot be opened");
    json whole = json::parse(file);
    graph read;
    whole.at("guards").get_to(read.guards);
    for (const auto& [symbol, ends] : whole.at("ranges").get_ref<json::object_t&>()) {
      read.ranges[symbol] = ends.at(0).get<std::string>() + " <= " + symbol + " <= " + ends.at(1).get<std::string>();
    }
    places earlier;
    for (json& given : whole.at("nodes").get_ref<json::array_t&>()) {
      const std::size_t place = read.nodes.size();
      read.nodes.push_back(within("node " + std::to_string(place), [&] { return read_node(given, earlier); }));
      earlier[read.nodes.back().name] = place;
    }
    return read;
  });
}
}  // namespace plan
