#include <algorithm>
#include <fstream>
#include <random>
#include <support/testing.hpp>

#include "cases.hpp"

namespace {
void for_each_case(auto visit) {
  std::ifstream file{DIMLIT_TESTS_FOLDER "/reference/cases.txt"};
  std::size_t count = 0;
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with('#')) continue;
    CAPTURE(line);
    visit(reference_case{line});
    ++count;
  }
  REQUIRE(count > 10'000);
}
}  // namespace

TEST_CASE("the run-time engine agrees with NumPy, einops, xarray, ONNX, PyTorch and MLIR") {
  for_each_case([](const reference_case& known) {
    const auto result = known.run(known.operands);
    CAPTURE(result);
    if (known.expected == "error" || !result) {
      CHECK(result.has_value() == (known.expected != "error"));
    } else {
      CHECK(*result == dl::parse(known.expected));
    }
  });
}

TEST_CASE("hiding an extent never turns a valid case into an error or changes a known extent") {
  std::mt19937 random{7};
  for_each_case([&](const reference_case& known) {
    if (known.expected == "error") return;
    std::vector<dl::dyn_shape> hidden;
    for (const dl::dyn_shape& operand : known.operands) {
      std::vector<std::int64_t> extents;
      for (const std::int64_t extent : operand.extents()) extents.push_back(random() % 3 == 0 ? dl::dynamic : extent);
      hidden.emplace_back(operand.layout(), extents);
    }
    const auto result = known.run(hidden);
    CAPTURE(hidden, result);
    const dl::dyn_shape expected = dl::parse(known.expected);
    CHECK((result && result->layout() == expected.layout() && dl::compatible(*result, expected)));
  });
}

TEST_CASE("windows give ONNX's answer in every layout") {
  std::mt19937 random{9};
  for_each_case([&](const reference_case& known) {
    const bool is_windowed = known.rule == "pool" || known.rule.starts_with("conv");
    if (!is_windowed || known.operands[0].contains("N")) return;
    const std::string spatial = std::string{"DHW"}.substr(5 - known.operands[0].rank());
    // Lists follow the input's spatial order, so only N and C move in it.
    std::string image_order = spatial;
    for (const char name : {'N', 'C'}) image_order.insert(random() % (image_order.size() + 1), 1, name);
    std::vector<dl::dyn_shape> named{dl::permute(dl::with_names(known.operands[0], "NC" + spatial), image_order)};
    if (known.rule != "pool") {
      const std::string onnx_order = (known.rule == "conv" ? "OI" : "IO") + spatial;
      std::string order = onnx_order;
      std::shuffle(order.begin(), order.end(), random);
      named.push_back(dl::permute(dl::with_names(known.operands[1], onnx_order), order));
    }
    const auto result = known.run(named);
    CHECK((known.expected == "error"
               ? !result
               : result == dl::permute(dl::with_names(dl::parse(known.expected), "NC" + spatial), image_order)));
  });
}
