#pragma once
#include <dimlit/shape.hpp>

/// A layer's name and its shape's type, as a line of text that the compiler builds.
template <class S>
constexpr auto row(const auto& layer, S /*shape*/) {
  return layer + dimlit::text<S> + "\n";
}
