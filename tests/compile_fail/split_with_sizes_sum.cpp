// kind: the extents do not match
// says: split_with_sizes: the sizes add up to 5, which is not C=4 of (C=4)
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

constexpr auto bad = dl::split_with_sizes<"C", 2, 3>(dl::shape<"C=4">{});  // here
