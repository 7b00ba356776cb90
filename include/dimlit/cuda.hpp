#pragma once
// Hands a tensor map to NVIDIA's driver. It needs CUDA 12.5 or later, and links only with its runtime.
#include <dimlit/nvidia.hpp>
//
#include <cuda.h>
#include <cuda_runtime_api.h>

namespace dimlit::nvidia {
/// What `encode` takes besides the map.
struct encode_options {
  CUtensorMapL2promotion l2_promotion = CU_TENSOR_MAP_L2_PROMOTION_NONE;
  bool fills_with_nan = false;  ///< Otherwise a load gives zeros past an edge.
};

/// `encode`, returning its error in place of raising it.
inline result<CUtensorMap> try_encode(const dyn_tensor_map& map, const encode_options& options = {}) {
  static_assert(static_cast<int>(tensor_element::bfloat16) == CU_TENSOR_MAP_DATA_TYPE_BFLOAT16);
  const auto fail = [](error&& failure) { return detail::sentence{&failure} << "encode: "; };
  if (options.fills_with_nan && map.element < tensor_element::float16)
    return {fail(error{errc::invalid_argument}) << "only floating-point elements can be filled with NaN"};
  void* found = nullptr;
  if (const cudaError_t code =
          cudaGetDriverEntryPointByVersion("cuTensorMapEncodeTiled", &found, 12000, cudaEnableDefault, nullptr);
      code != cudaSuccess || found == nullptr) {
    return {fail(error{errc::wrong_tensor})
            << "found no driver that has tensor maps; CUDA's runtime says: " << cudaGetErrorString(code)};
  }
  const CUtensorMapSwizzle swizzle = map.swizzle_bytes == 128  ? CU_TENSOR_MAP_SWIZZLE_128B
                                     : map.swizzle_bytes == 64 ? CU_TENSOR_MAP_SWIZZLE_64B
                                     : map.swizzle_bytes == 32 ? CU_TENSOR_MAP_SWIZZLE_32B
                                                               : CU_TENSOR_MAP_SWIZZLE_NONE;
  const cuuint32_t steps[] = {1, 1, 1, 1, 1};
  CUtensorMap made{};
  const CUresult code = reinterpret_cast<decltype(&cuTensorMapEncodeTiled)>(found)(
      &made, static_cast<CUtensorMapDataType>(map.element), map.rank, map.address, map.extents.data(),
      map.strides.data(), map.box.data(), steps, CU_TENSOR_MAP_INTERLEAVE_NONE, swizzle, options.l2_promotion,
      options.fills_with_nan ? CU_TENSOR_MAP_FLOAT_OOB_FILL_NAN_REQUEST_ZERO_FMA : CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE);
  if (code == CUDA_SUCCESS) return made;
  return {fail(error{errc::wrong_tensor})
          << "the driver refused the tensor map with the code " << static_cast<int>(code)};
}

/// The `CUtensorMap` that a kernel takes, as a `const __grid_constant__` parameter.
[[nodiscard]] inline CUtensorMap encode(const dyn_tensor_map& map, const encode_options& options = {}) {
  return try_encode(map, options).value();
}
}  // namespace dimlit::nvidia
