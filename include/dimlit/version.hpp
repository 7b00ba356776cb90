#pragma once

// Macros, so that the preprocessor can test them.
// NOLINTBEGIN(modernize-macro-to-enum)
#define DIMLIT_VERSION_MAJOR 0
#define DIMLIT_VERSION_MINOR 2
#define DIMLIT_VERSION_PATCH 0
// NOLINTEND(modernize-macro-to-enum)
#define DIMLIT_VERSION "0.2.0"
