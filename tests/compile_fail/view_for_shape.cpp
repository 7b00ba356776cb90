// kind: an argument is invalid
// says: matmul: this takes shapes, but got a view; pass its shape()
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

float data[24];
const dl::view v{data, dl::shape<"H=4, W=6">{}};
const auto bad = dl::matmul(v, dl::shape<"6, 2">{});  // here
