#pragma once
// Coordinates, and masked views for tiles that pass an edge.
// First, because a compile error lists every include on the way to them.
#include <dimlit/support/compiler.hpp>
//
#include <dimlit/engine/operand.hpp>
#include <dimlit/errors/compile_error.hpp>
#include <dimlit/shapes/subscript.hpp>
//
#include <dimlit/dimlit.hpp>
#include <dimlit/views/composite/coordinates.hpp>
#include <dimlit/views/composite/round_up.hpp>
#include <dimlit/views/vectors/vector_copy.hpp>
