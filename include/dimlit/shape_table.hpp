#pragma once

// Many symbolic shapes in little memory, and all their extents for one request. Unlike the core, it allocates.

// First, because a compile error lists every include on the way to them.
#include <dimlit/support/compiler.hpp>
//
#include <dimlit/engine/operand.hpp>
#include <dimlit/errors/compile_error.hpp>
#include <dimlit/shapes/subscript.hpp>
//
#include <dimlit/symbolic.hpp>
#include <dimlit/symbolic/tables/shape_values.hpp>
