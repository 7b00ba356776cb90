#include <dimlit/nvidia.hpp>
#include <support/testing.hpp>
