// Built with DIMLIT_CHECK_BOUNDS.
#include "host_stand_in.hpp"
//
#include "example_kernels.hpp"

int main() {
  kernel_checks checks;
  checks.small_sizes();
  return checks.failures;
}
