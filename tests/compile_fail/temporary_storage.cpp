// kind: an argument is invalid
// says: view: the storage is a temporary, which the view would outlive; give it a name
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

const dl::view bad{std::array<float, 4>{}, dl::shape<"4">{}};  // here
