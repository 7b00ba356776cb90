// A shared library for numpy_exports.py.
#include <cstring>
#include <dimlit/dlpack.hpp>
#include <optional>

namespace dl = dimlit;

namespace {
/// Packs the tensor's elements into `out` and returns their number, or writes a message there and returns -1.
template <dl::fixed_string Shape, class Managed>
std::int64_t read(const Managed* managed, void* out) {
  const auto tensor = dl::try_from_dlpack<const float, Shape>(*managed);
  if (!tensor) {
    std::memcpy(out, tensor.error().c_str(), tensor.error().message().size() + 1);
    return -1;
  }
  dl::copy(*tensor, dl::view{static_cast<float*>(out), tensor->shape()});
  return tensor->size();
}

template <class Managed>
std::int64_t read_any(const Managed* managed, void* out) {
  return managed->dl_tensor.ndim == 0 ? read<"">(managed, out) : read<"N, H, C=3">(managed, out);
}
}  // namespace

extern "C" std::int64_t read_legacy(const DLManagedTensor* managed, void* out) { return read_any(managed, out); }
extern "C" std::int64_t read_versioned(const DLManagedTensorVersioned* managed, void* out) {
  return read_any(managed, out);
}

/// arange(6).reshape(2, 3).T[::-1], read-only.
extern "C" const DLManagedTensorVersioned* export_view() {
  static const float data[] = {0, 1, 2, 3, 4, 5};
  static const auto exported =
      dl::to_dlpack(dl::slice<"W", -1, INT64_MIN, -1>(dl::permute<"WH">(dl::view{data, dl::shape<"H=2, W=3">{}})));
  static const DLManagedTensorVersioned managed = exported.versioned();
  return &managed;
}

/// Imports a matrix and exports its transpose, which lasts until the next call. Null if it is refused.
extern "C" const DLManagedTensorVersioned* transpose(const DLManagedTensorVersioned* managed, bool is_writable) {
  static std::optional<dl::dlpack_tensor<2>> exported;
  static DLManagedTensorVersioned versioned;
  const auto export_transpose = [](const auto& matrix) {
    return &(versioned = exported.emplace(dl::to_dlpack(dl::permute<"WH">(matrix))).versioned());
  };
  return (is_writable ? dl::try_from_dlpack<float, "HW">(*managed).transform(export_transpose)
                      : dl::try_from_dlpack<const float, "HW">(*managed).transform(export_transpose))
      .value_or(nullptr);
}
