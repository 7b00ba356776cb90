#pragma once

// For the compiler's `-include`, in a file that says `import dimlit;`. A module cannot see an importer's macros, so
// this refuses an option that the module was not built with. It holds nothing but directives, since a module unit of
// the user's own may follow.
#include <dimlit/support/options.hpp>
#include <dimlit/version.hpp>

#if defined(DIMLIT_CHECK_BOUNDS) && !defined(DIMLIT_MODULE_HAS_CHECK_BOUNDS)
#error \
    "dimlit: the module was built without DIMLIT_CHECK_BOUNDS, so an importer cannot define it; build the module with it"
#elif !defined(DIMLIT_MODULE_HAS_CHECK_BOUNDS)
#pragma GCC poison DIMLIT_CHECK_BOUNDS  // An importer cannot define this; build the module with it.
#endif

#if defined(DIMLIT_STRICT_PARTITION) && !defined(DIMLIT_MODULE_HAS_STRICT_PARTITION)
#error \
    "dimlit: the module was built without DIMLIT_STRICT_PARTITION, so an importer cannot define it; build the module with it"
#elif !defined(DIMLIT_MODULE_HAS_STRICT_PARTITION)
#pragma GCC poison DIMLIT_STRICT_PARTITION  // An importer cannot define this; build the module with it.
#endif
