#include "chains.hpp"

void chains::run_later_chains(trial& state) { run_chains<17, 18>(state); }
