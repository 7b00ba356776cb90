// kind: an argument is invalid
// says: dyn_view: the storage is a temporary, which the view would outlive; give it a name
#include <dimlit/dyn_view.hpp>
namespace dl = dimlit;

const dl::dyn_view bad{dl::array<float, dl::shape<"2, 2">>{}};  // here
