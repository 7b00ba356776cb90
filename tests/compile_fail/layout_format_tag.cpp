// kind: the text has a syntax error
// says: found the format tag 'NCHW16c' at column 1 of "NCHW16c", which is no list of names
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

auto bad = dl::relayout<"NCHW16c">(dl::shape<"N=1, C=1">{});  // here
