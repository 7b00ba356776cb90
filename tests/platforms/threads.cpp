// Built with ThreadSanitizer and no exceptions: threads share shapes, fail, and replace the handler, all at once.
#include <unistd.h>

#include <atomic>
#include <cstdlib>
#include <dimlit/dimlit.hpp>
#include <thread>

namespace dl = dimlit;

namespace {
constexpr int thread_count = 8;
std::atomic<int> handled{0};
const dl::dyn_shape shared = dl::parse("batch=2, H=4, W=6");

/// A handler must not return, so each thread ends here.
template <int Which>
[[noreturn]] void park(const dl::error& failure) {
  if (failure.message() != "no dimension 'X' in (batch=2, H=4, W=6)") std::_Exit(Which);
  ++handled;
  while (true) pause();
}

void work(int id) {
  for (int round = 0; round < 300; ++round) {
    dl::set_failure_handler(id % 2 == 0 ? park<1> : park<2>);
    const auto product = dl::einsum("bhw,bvw->bhv", shared, dl::parse(dl::to_string(shared)));
    if (dl::to_string(product) != "(b=2, h=4, v=4)" || dl::try_matmul(shared, shared)) std::_Exit(3);
    if (dl::permute<"W H batch">(dl::cast<dl::shape<"batch, H=4, W">>(shared))["W"] != 6) std::_Exit(4);
  }
  static_cast<void>(shared["X"]);
}
}  // namespace

int main() {
  for (int id = 0; id < thread_count; ++id) std::thread{work, id}.detach();
  while (handled < thread_count) std::this_thread::yield();
}
