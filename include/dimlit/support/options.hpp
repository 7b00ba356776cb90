#pragma once

// The only header that reads these options, so that the others still compile once <dimlit/importer.hpp> has forbidden
// their names. It holds nothing but directives, for the same header's sake.
#if defined(DIMLIT_CHECK_BOUNDS)
#define DIMLIT_DETAIL_CHECKS_BOUNDS
#endif
#if defined(DIMLIT_STRICT_PARTITION)
#define DIMLIT_DETAIL_STRICT_PARTITION
#endif
