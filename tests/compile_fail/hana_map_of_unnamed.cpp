// kind: a name is missing
// says: to_map: 2 dimensions of (2, 3) have no name to be their key; use with_names or to_tuple
#include <dimlit/hana.hpp>
namespace dl = dimlit;
namespace hana = boost::hana;

auto bad = hana::to_map(dl::shape<"2, 3">{});  // here
