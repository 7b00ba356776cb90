// kind: a limit is exceeded
// says: too many characters in the name 'a_name_of_thirty_two_characters_' at column 1
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

using Bad = dl::shape<"a_name_of_thirty_two_characters_">;  // here
constexpr Bad bad{8};
static_assert(bad.rank() == 9 && bad["Z"] == 1 && dl::to_string(dl::permute<"AB">(bad)) == "?");
