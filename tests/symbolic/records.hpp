#pragma once
// Where the laws get their cases: a seeded generator, or a recorded file.
#include <fstream>
#include <random>
#include <sstream>
#include <support/testing.hpp>
#include <vector>

#include "drawn_expression.hpp"

inline chooser seeded(unsigned seed) {
  return [random = std::mt19937{seed}](unsigned bound) mutable { return static_cast<unsigned>(random() % bound); };
}

inline std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> parts;
  std::istringstream in{text};
  for (std::string part; std::getline(in, part, separator);) parts.push_back(part);
  return parts;
}

/// Calls `visit` with the fields of each line of a recorded file.
void for_each_record(const char* name, const auto& visit) {
  std::ifstream file{std::string{DIMLIT_TESTS_FOLDER "/symbolic/"} + name};
  for (std::string line; std::getline(file, line);) {
    CAPTURE(line);
    if (!line.starts_with('#')) visit(split(line, ';'));
  }
}
