// kind: the text has a syntax error
// says: the key 'a b' is no name
#include <dimlit/hana.hpp>
namespace dl = dimlit;
namespace hana = boost::hana;

auto bad = dl::to_layout(hana::make_tuple(hana::string_c<'a', ' ', 'b'>));  // here
