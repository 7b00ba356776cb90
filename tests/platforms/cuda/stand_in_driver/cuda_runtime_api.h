#pragma once
#include <cuda.h>

#include <cstdint>
#include <string_view>

// As much of CUDA's runtime as finds the stand-in's driver.
// NOLINTBEGIN(readability-identifier-naming): the names are CUDA's
enum cudaError_t : std::uint8_t { cudaSuccess, cudaErrorInsufficientDriver };
inline constexpr int cudaEnableDefault = 0;
inline bool has_driver = true;

inline const char* cudaGetErrorString(cudaError_t /*code*/) { return "no driver"; }

inline cudaError_t cudaGetDriverEntryPointByVersion(std::string_view name, void** found, int /*version*/, int /*flags*/,
                                                    void* /*status*/) {
  if (!has_driver) return cudaErrorInsufficientDriver;
  *found = name == "cuTensorMapEncodeTiled" ? reinterpret_cast<void*>(&cuTensorMapEncodeTiled) : nullptr;
  return cudaSuccess;
}
// NOLINTEND(readability-identifier-naming)
