// Built with DIMLIT_CHECK_BOUNDS.
#define WITH_HOPPER
#include "stand_in_hopper.hpp"
//
#include "example_kernels.hpp"

int main() {
  kernel_checks checks;
  checks.small_sizes();
  return checks.failures;
}
