#pragma once
#include "../../../docs/examples/attention.cuh"

// The example is a template. These are its twins' sizes.
auto* const dimlit_attention = attention::kernel<128, 4>;
