// Built with -fno-exceptions -fno-rtti, and linked from two translation units: a failure goes to the handler, and
// nothing allocates.
#include <cstdio>
#include <cstdlib>
#include <dimlit/dimlit.hpp>
#include <new>

#include "other_unit.hpp"

namespace dl = dimlit;

void* operator new(std::size_t /*size*/) { std::_Exit(3); }
void operator delete(void* /*block*/) noexcept {}
void operator delete(void* /*block*/, std::size_t /*size*/) noexcept {}

int main(int argument_count, char** /*arguments*/) {
  const auto patches =
      dl::rearrange(dl::parse("[batch, 32, 32, 3]"), "n (h p) (w q) c -> n (h w) (p q c)", "p=16, q=16");
  if (dl::to_string(patches) != "(n=?, 4, 768)" || dl::try_matmul(patches, patches)) return 1;
  if (text_in_other_unit() != dl::text<dl::shape<"N, C=3">>.c_str()) return 2;
  if (argument_count == 1) {
    dl::set_failure_handler(
        [](const dl::error& failure) { std::_Exit(failure.code() == dl::errc::negative_extent ? 0 : 4); });
  }
  fail_in_other_unit();
  return 5;
}
