// kind: to_map needs names for keys
// says: to_map needs names for keys; use with_names or to_tuple
#include <dimlit/hana.hpp>
namespace dl = dimlit;
namespace hana = boost::hana;

auto bad = hana::to_map(dl::shape<"2, 3">{});  // here
