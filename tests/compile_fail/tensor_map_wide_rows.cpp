// kind: the extents do not match
// says: tensor_map: the tile Sw<3,3,3> o 0 o (M=8, K=128):(128, 1) has rows of 256 bytes, but a swizzle of 128
#include <dimlit/nvidia.hpp>
namespace dl = dimlit;

constexpr dl::mapping<"Sw<3,3,3> o (M=8, K=128):(128, 1)"> tile;
auto map(dl::packed_view<short, dl::shape<"M, K">> v) { return dl::nvidia::tensor_map(v, tile); }  // here
