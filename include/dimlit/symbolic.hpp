#pragma once

// Shapes and mappings whose numbers are expressions of sizes, with their conditions and bounds, `bind` and `solve`.

// First, because a compile error lists every include on the way to them.
#include <dimlit/support/compiler.hpp>
//
#include <dimlit/engine/operand.hpp>
#include <dimlit/errors/compile_error.hpp>
#include <dimlit/shapes/subscript.hpp>
//
#include <dimlit/dimlit.hpp>
#include <dimlit/symbolic/bounds.hpp>
#include <dimlit/symbolic/calls/formats.hpp>
#include <dimlit/symbolic/calls/guarded.hpp>
#include <dimlit/symbolic/calls/lists.hpp>
#include <dimlit/symbolic/values/cast.hpp>
#include <dimlit/symbolic/values/holds.hpp>
#include <dimlit/symbolic/values/substitute.hpp>
