#pragma once
#include <cstdint>

// As much of the driver as makes a tensor map, on a host. It refuses what the real cuda.h says that it must.
// NOLINTBEGIN(readability-identifier-naming, performance-enum-size): the names and types are CUDA's
using cuuint32_t = std::uint32_t;
using cuuint64_t = std::uint64_t;

enum CUresult { CUDA_SUCCESS, CUDA_ERROR_INVALID_VALUE };
enum CUtensorMapDataType { CU_TENSOR_MAP_DATA_TYPE_FLOAT16 = 6, CU_TENSOR_MAP_DATA_TYPE_BFLOAT16 = 9 };
enum CUtensorMapInterleave { CU_TENSOR_MAP_INTERLEAVE_NONE };
enum CUtensorMapL2promotion { CU_TENSOR_MAP_L2_PROMOTION_NONE };
enum CUtensorMapFloatOOBfill { CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE, CU_TENSOR_MAP_FLOAT_OOB_FILL_NAN_REQUEST_ZERO_FMA };
enum CUtensorMapSwizzle {
  CU_TENSOR_MAP_SWIZZLE_NONE,
  CU_TENSOR_MAP_SWIZZLE_32B,
  CU_TENSOR_MAP_SWIZZLE_64B,
  CU_TENSOR_MAP_SWIZZLE_128B,
};

struct CUtensorMap {
  unsigned char* address;
  cuuint64_t element_bytes;
  cuuint32_t rank;
  cuuint64_t extents[5];
  cuuint64_t strides[5];
  cuuint32_t box[5];
  cuuint64_t swizzle_bytes;  ///< 16 for none.
};

inline CUresult cuTensorMapEncodeTiled(CUtensorMap* map, CUtensorMapDataType type, cuuint32_t rank, void* address,
                                       const cuuint64_t* extents, const cuuint64_t* strides, const cuuint32_t* box,
                                       const cuuint32_t* steps, CUtensorMapInterleave /*interleave*/,
                                       CUtensorMapSwizzle swizzle, CUtensorMapL2promotion /*promotion*/,
                                       CUtensorMapFloatOOBfill /*fill*/) {
  if (rank == 0 || rank > 5 || reinterpret_cast<std::uintptr_t>(address) % 16 != 0) return CUDA_ERROR_INVALID_VALUE;
  const cuuint64_t sizes[] = {1, 2, 4, 4, 8, 8, 2, 4, 8, 2};
  *map = {static_cast<unsigned char*>(address), sizes[type], rank, {}, {}, {}, cuuint64_t{16} << swizzle};
  const cuuint64_t row = box[0] * sizes[type];
  bool is_valid = row % 16 == 0 && (swizzle == CU_TENSOR_MAP_SWIZZLE_NONE || row <= map->swizzle_bytes);
  for (cuuint32_t i = 0; i != rank; ++i) {
    map->extents[i] = extents[i];
    map->strides[i] = i == 0 ? sizes[type] : strides[i - 1];
    map->box[i] = box[i];
    is_valid = is_valid && extents[i] != 0 && extents[i] <= cuuint64_t{1} << 32 && box[i] != 0 && box[i] <= 256 &&
               steps[i] == 1 && (i == 0 || (strides[i - 1] % 16 == 0 && strides[i - 1] < cuuint64_t{1} << 40));
  }
  return is_valid ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}
// NOLINTEND(readability-identifier-naming, performance-enum-size)
