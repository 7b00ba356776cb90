#pragma once

// Mappings as literals and at run time, format tags, the algebra of mappings, and bank conflicts.

// First, because a compile error lists every include on the way to them.
#include <dimlit/support/compiler.hpp>
//
#include <dimlit/engine/operand.hpp>
#include <dimlit/errors/compile_error.hpp>
#include <dimlit/shapes/subscript.hpp>
//
#include <dimlit/dimlit.hpp>
#include <dimlit/mappings/algebra/coalesce.hpp>
#include <dimlit/mappings/algebra/complement.hpp>
#include <dimlit/mappings/algebra/compose.hpp>
#include <dimlit/mappings/algebra/conflict_free.hpp>
#include <dimlit/mappings/algebra/divide.hpp>
#include <dimlit/mappings/algebra/equivalent.hpp>
#include <dimlit/mappings/algebra/inverses.hpp>
#include <dimlit/mappings/algebra/product.hpp>
#include <dimlit/mappings/formats/tagged.hpp>
#include <dimlit/mappings/text/literals.hpp>
#include <dimlit/views/dyn_view.hpp>
