#include "chains.hpp"

TEST_CASE("chains of view operations give the offsets of plain lists") {
  chains::trial state;
  for (int round = 0; round != 200; ++round) {
    chains::run_chains<0, 17>(state);
    chains::run_later_chains(state);
  }
  for (const int count : state.views_made) CHECK(count > 200);
}
