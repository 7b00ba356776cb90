// Built with DIMLIT_CHECK_BOUNDS.
#include "stand_in_ptx.hpp"
//
#include "example_kernels.hpp"

int main() {
  kernel_checks checks;
  checks.small_sizes();
  return checks.failures;
}
