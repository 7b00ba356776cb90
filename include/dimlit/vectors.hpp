#pragma once
// Aligned views, copies of whole vectors, and elements of other sizes.
// First, because a compile error lists every include on the way to them.
#include <dimlit/support/compiler.hpp>
//
#include <dimlit/engine/operand.hpp>
#include <dimlit/errors/compile_error.hpp>
#include <dimlit/shapes/subscript.hpp>
//
#include <dimlit/dimlit.hpp>
#include <dimlit/views/vectors/aligned.hpp>
#include <dimlit/views/vectors/pack.hpp>
#include <dimlit/views/vectors/recast.hpp>
#include <dimlit/views/vectors/sub_byte.hpp>
#include <dimlit/views/vectors/vector_copy.hpp>
#include <dimlit/views/vectors/vector_width.hpp>
