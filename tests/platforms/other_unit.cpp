#include "other_unit.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstdio>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// The macros of <windows.h> that are known to break headers.
#define min(a, b) (((a) < (b)) ? (a) : (b))
#define max(a, b) (((a) > (b)) ? (a) : (b))
#define near
#define far
#define small char
#define IN
#define OUT
#define ERROR 0
#include <dimlit/draw.hpp>
#include <dimlit/dyn_view.hpp>
#include <dimlit/symbolic.hpp>

const char* text_in_other_unit() { return dimlit::text<dimlit::shape<"N, C=3">>.c_str(); }
void fail_in_other_unit() { static_cast<void>(dimlit::shape<"N, C=3">{-max(1, 2)}); }
