#pragma once
#include "../../../docs/examples/ptx.cuh"

/// As separate parameters, these would make the main loop of the hand-written GEMM longer.
struct gemm_arguments {
  const half *a, *b;
  half* c;
  int rows, columns, inner, lda, ldb, ldc;
};
