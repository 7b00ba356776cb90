#include <array>
#include <complex>
#include <dimlit/dlpack.hpp>
#include <support/testing.hpp>

namespace {
enum class nibble : std::uint8_t {};
enum class nibble_pair : std::uint8_t {};
}  // namespace

template <>
inline constexpr DLDataType dl::dlpack_dtype<nibble>{kDLInt, 4, 1};
template <>
inline constexpr DLDataType dl::dlpack_dtype<nibble_pair>{kDLInt, 4, 2};

TEST_CASE("from_dlpack checks a tensor") {
  alignas(16) float data[14] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13};
  std::int64_t extents[] = {4, 3};
  std::int64_t strides[] = {1, 4};
  DLTensor tensor{data, {kDLCPU, 0}, 2, {kDLFloat, 32, 1}, extents, nullptr, 8};
  const auto import = [&] { return dl::try_from_dlpack<float, "N, C=3">(tensor); };

  SECTION("null strides are packed, and the offset is in bytes") { CHECK((*import())(2, 1) == 9); }
  SECTION("strides are in elements") {
    tensor.strides = strides;
    CHECK(dl::from_dlpack<const float, "N, C=3", int>(DLManagedTensor{tensor, nullptr, nullptr})(2, 1) == 8);
    strides[0] = INT64_MAX / 4;
    CHECK(fails_with(import(), dl::errc::overflow));
  }
  SECTION("rank") {
    tensor.ndim = -1;
    CHECK(outcome(import()) == "from_dlpack: (N=?, C=3) has 2 dimensions but the tensor has -1");
  }
  SECTION("extents") {
    extents[1] = 2;
    CHECK(outcome(import()) == "from_dlpack: (N=4, C=2) does not match (N=?, C=3)");
    extents[0] = -1;
    extents[1] = 3;
    CHECK(fails_with(import(), dl::errc::negative_extent));
    tensor.shape = nullptr;
    CHECK(outcome(import()) == "from_dlpack: the tensor's shape is a null pointer");
  }
  SECTION("element type and lanes") {
    CHECK(RAISED(dl::from_dlpack<std::int32_t, "N, C">(tensor)) == "from_dlpack: the tensor holds float32, not int32");
    tensor.dtype.lanes = 4;
    CHECK(outcome(import()) == "from_dlpack: the tensor holds float32 in 4 lanes, not float32");
    CHECK(dl::try_from_dlpack<std::array<float, 4>, "N, C">(tensor).has_value());
    tensor.dtype = {kDLComplex, 64, 1};
    CHECK(dl::from_dlpack<std::complex<float>, "N, C">(tensor).data() == static_cast<void*>(data + 2));
  }
  SECTION("device") {
    tensor.device.device_type = kDLCUDA;
    CHECK(outcome(import()) == "from_dlpack: the tensor is on device type 2, not 1");
    CHECK(dl::try_from_dlpack<float, "N, C">(tensor, kDLCUDA).has_value());
    tensor.device.device_type = kDLCUDAHost;
    CHECK(import().has_value());
    tensor.device.device_type = kDLOpenCL;
    CHECK(fails_with(dl::try_from_dlpack<float, "N, C">(tensor, kDLOpenCL), dl::errc::wrong_tensor));
  }
  SECTION("data") {
    tensor.byte_offset = 2;
    CHECK(outcome(import()) == "from_dlpack: the data at byte offset 2 is not aligned to 4 bytes");
    tensor.byte_offset = UINT64_MAX;
    CHECK(fails_with(import(), dl::errc::overflow));
    tensor.data = nullptr;
    CHECK(outcome(import()) == "from_dlpack: the data of (N=4, C=3) is a null pointer");
    extents[0] = 0;
    CHECK(import()->size() == 0);
  }
#if defined(DLPACK_MAJOR_VERSION)
  SECTION("version and flags") {
    DLManagedTensorVersioned managed{{1, 0}, nullptr, nullptr, DLPACK_FLAG_BITMASK_READ_ONLY, tensor};
    CHECK(dl::try_from_dlpack<const float, "N, C">(managed).has_value());
    CHECK(fails_with(dl::try_from_dlpack<float, "N, C">(managed), dl::errc::wrong_tensor));
    managed.version.major = 2;
    CHECK(RAISED(dl::from_dlpack<const float, "N, C">(managed)) ==
          "from_dlpack: the tensor has major version 2, not 1");
  }
#endif
}

TEST_CASE("to_dlpack always writes strides") {
  const std::int16_t data[6] = {0, 1, 2, 3, 4, 5};
  const auto exported = dl::to_dlpack(dl::view{data, dl::shape<"H=2, W=3">{}});
  const DLTensor tensor = exported.tensor();
  REQUIRE(tensor.strides != nullptr);
  CHECK((tensor.ndim == 2 && tensor.shape[1] == 3 && tensor.strides[0] == 3 && tensor.strides[1] == 1));
  CHECK((tensor.dtype.code == kDLInt && tensor.dtype.bits == 16 && tensor.data == data));
  CHECK(dl::from_dlpack<const std::int16_t, "H, W">(exported)(1, 2) == 5);
  const auto empty = dl::to_dlpack(dl::view{data, dl::shape<"0">{}});
  CHECK(empty.tensor().data == nullptr);
#if defined(DLPACK_MAJOR_VERSION)
  CHECK(exported.versioned().flags == DLPACK_FLAG_BITMASK_READ_ONLY);
#endif
}

TEST_CASE("an element of less than a byte must be padded or fill its type") {
  std::uint8_t bytes[8]{};
  std::int64_t extent = 8;
  DLTensor tensor{bytes, {kDLCPU, 0}, 1, {kDLInt, 4, 1}, &extent, nullptr, 0};
  CHECK(outcome(dl::try_from_dlpack<nibble, "N">(tensor)) ==
        "from_dlpack: the tensor packs elements of 4 bits, but the element type has 8; use one whose lanes fill it");
  nibble padded[8]{};
  const auto exported = dl::to_dlpack(dl::view{padded, dl::shape<"8">{}});
  CHECK(dl::from_dlpack<nibble, "N">(exported).size() == 8);
#if defined(DLPACK_FLAG_BITMASK_IS_SUBBYTE_TYPE_PADDED)
  DLManagedTensorVersioned versioned = exported.versioned();
  CHECK(versioned.flags == DLPACK_FLAG_BITMASK_IS_SUBBYTE_TYPE_PADDED);
  CHECK(dl::try_from_dlpack<nibble, "N">(versioned).has_value());
  versioned.flags = 0;
  CHECK(!dl::try_from_dlpack<nibble, "N">(versioned));
#endif
  tensor.dtype.lanes = 2;
  CHECK(dl::try_from_dlpack<nibble_pair, "N">(tensor).has_value());
  CHECK(!dl::try_from_dlpack<std::array<nibble, 2>, "N">(tensor));
  std::array<nibble, 2> pairs[4]{};
  const auto padded_pairs = dl::to_dlpack(dl::view{pairs, dl::shape<"4">{}});
  CHECK(dl::try_from_dlpack<std::array<nibble, 2>, "N">(padded_pairs).has_value());
  CHECK(outcome(dl::try_from_dlpack<nibble_pair, "N">(padded_pairs)) ==
        "from_dlpack: the tensor pads each lane to a byte, so the element type needs 2 bytes, not 1");
}

TEST_CASE("the stride of an extent of 1 spans the rest on the way out, and need not fit on the way in") {
  float data[128]{};
  const auto exported = dl::to_dlpack(dl::unsqueeze<0>(dl::view{data, dl::pitched<0, 8>(dl::shape<"4, 5">{})}));
  CHECK(exported.tensor().strides[0] == 32);
  std::int64_t extents[] = {1, 2, 64};
  std::int64_t strides[] = {std::int64_t{1} << 32, 64, 1};
  const DLTensor tensor{data, {kDLCPU, 0}, 3, {kDLFloat, 32, 1}, extents, strides, 0};
  CHECK(&dl::from_dlpack<float, "?, ?, ?", int>(tensor)(0, 1, 5) == data + 69);
  extents[0] = 2;
  CHECK(fails_with(dl::try_from_dlpack<float, "?, ?, ?", int>(tensor), dl::errc::overflow));
}

#if defined(DIMLIT_DETAIL_HAS_FLOAT16)
TEST_CASE("_Float16 has a DLPack type") {
  __extension__ using half = _Float16;
  half data[2]{};
  std::int64_t extent = 2;
  CHECK(dl::from_dlpack<half>(DLTensor{data, {kDLCPU, 0}, 1, {kDLFloat, 16, 1}, &extent, nullptr, 0}).data() == data);
}
#endif

TEST_CASE("read-only data does not come back writable") {
  float data[2]{};
  const auto fixed_data = dl::to_dlpack(dl::packed_view<const float, dl::shape<"2">>{data, dl::shape<"2">{}});
  const char* const refusal = "from_dlpack: the tensor is read-only, so the element type must be const";
  CHECK(outcome(dl::try_from_dlpack<float, "N">(fixed_data)) == refusal);
  CHECK(outcome(dl::try_from_dlpack<float, "N">(fixed_data.managed())) == refusal);
  CHECK(dl::try_from_dlpack<const float, "N">(fixed_data.managed()).has_value());
  const auto writable = dl::to_dlpack(dl::view{data, dl::shape<"2">{}});
  CHECK(dl::from_dlpack<float, "N">(writable.managed()).data() == data);
}

TEST_CASE("a tensor of any rank becomes a dyn_view") {
  dl::array<float, dl::shape<"2, 3">> cells{0, 1, 2, 3, 4, 5};
  const auto exported = dl::to_dlpack(dl::transpose(cells));
  const dl::dyn_view<const float> any = dl::from_dlpack<const float>(exported);
  CHECK((any.shape() == dl::dyn_shape{3, 2} && any(2, 1) == 5 &&
         dl::from_dlpack<float>(dl::to_dlpack(cells))(0, 2) == 2));
  CHECK(fails_with(dl::try_from_dlpack<double>(exported), dl::errc::wrong_tensor));
  DLTensor tensor = exported.tensor();
  tensor.strides = nullptr;
  CHECK(dl::from_dlpack<float>(tensor)(1, 1) == 3);
  tensor.shape[0] = dl::dynamic;
  CHECK(outcome(dl::try_from_dlpack<float>(tensor)) == "from_dlpack: the tensor has a negative extent");
  tensor.ndim = -1;
  CHECK(outcome(dl::try_from_dlpack<float>(tensor)) == "from_dlpack: the tensor has -1 dimensions");
  std::vector<std::int64_t> ones(17, 1);
  tensor.ndim = 17;
  tensor.shape = ones.data();
  CHECK(fails_with(dl::try_from_dlpack<float>(tensor), dl::errc::limit_exceeded));
}

TEST_CASE("elements of less than a byte are imported lowest bits first") {
  std::uint8_t bytes[] = {0x00, 0x2F, 0x18, 0x73};
  std::int64_t extents[] = {2, 3};
  const DLTensor tensor{bytes, {kDLCPU, 0}, 2, {kDLInt, 4, 1}, extents, nullptr, 1};
  const auto weights = dl::from_dlpack<const dl::bits_of<4, int>, "N, K">(tensor);
  CHECK((weights(0, 0) == -1 && weights(0, 2) == -8 && weights(1, 2) == 7));
  dl::from_dlpack<dl::bits_of<4, int>>(tensor)(1, 0) = -2;
  CHECK(bytes[2] == 0xE8);
  CHECK(outcome(dl::try_from_dlpack<dl::bits_of<4>>(tensor)) == "from_dlpack: the tensor holds int4, not uint4");
}
