#pragma once
// NVIDIA's instructions, as distributions, tensor maps and descriptors. It needs no CUDA header.
// First, because a compile error lists every include on the way to them.
#include <dimlit/support/compiler.hpp>
//
#include <dimlit/engine/operand.hpp>
#include <dimlit/errors/compile_error.hpp>
#include <dimlit/shapes/subscript.hpp>
//
#include <dimlit/distribution.hpp>
#include <dimlit/distributions/nvidia/ldmatrix.hpp>
#include <dimlit/distributions/nvidia/mma.hpp>
#include <dimlit/distributions/nvidia/tensor_map.hpp>
#include <dimlit/distributions/nvidia/wgmma_descriptor.hpp>
