// Copies an image into a mapping of our own, and shows where its pixels went.
#include "morton.hpp"

#include <cstdio>
#include <dimlit/draw.hpp>

namespace dl = dimlit;

int main() {
  const char letters[] = "abcdefghijklmnop";
  char stored[17]{};
  dl::copy(dl::view{letters, dl::shape<"Y=4, X=4">{}}, dl::view{stored, morton<2>{}});
  std::printf("%s%s\n", dl::draw(morton<2>{}).c_str(), stored);
}
