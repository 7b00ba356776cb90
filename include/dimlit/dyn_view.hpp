#pragma once

// Views whose rank, names and strides are chosen at run time.

// First, because a compile error lists every include on the way to them.
#include <dimlit/support/compiler.hpp>
//
#include <dimlit/errors/compile_error.hpp>
#include <dimlit/shapes/subscript.hpp>
//
#include <dimlit/dimlit.hpp>
#include <dimlit/views/dyn_view.hpp>
