// `import dimlit;` has every header that needs no library but the standard one, except that for mdspan.
module;

// Here, the standard headers stay out of the module. The package's test checks that none is missing.
#include <algorithm>
#include <array>
#include <bit>
#include <compare>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <dimlit/support/options.hpp>
#include <exception>
#include <initializer_list>
#include <memory_resource>
#include <optional>
#include <ostream>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>
#include <version>
#if defined(__cpp_lib_format)
#include <format>
#endif
// Those of a compiler that lacks GNU's builtins.
#if !defined(__GNUC__) && !defined(__clang__)
#include <atomic>
#include <cstdlib>
#include <cstring>
#endif

export module dimlit;

#if defined(__clang__)
#pragma clang diagnostic ignored "-Wunknown-warning-option"
#pragma clang diagnostic ignored "-Winclude-angled-in-module-purview"
#endif

// As `extern "C++"`, each name is the same one that the headers declare, so that files which include them can link with
// importers.
export extern "C++" {
#include <dimlit/draw.hpp>
#include <dimlit/dyn_view.hpp>
#include <dimlit/nvidia.hpp>
#include <dimlit/ostream.hpp>
#include <dimlit/shape_table.hpp>
#if defined(__cpp_lib_format)
#include <dimlit/format.hpp>
#endif
}
