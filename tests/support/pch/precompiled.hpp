// What every unit test includes.
#include <support/testing.hpp>
#include <vector>
