#pragma once

// Shapes, layouts and their text: dimlit without the shape rules and views.

// First, because a compile error lists every include on the way to them.
#include <dimlit/support/compiler.hpp>
//
#include <dimlit/errors/compile_error.hpp>
#include <dimlit/shapes/subscript.hpp>
//
#include <dimlit/dimensions/compare.hpp>
#include <dimlit/dimensions/hash.hpp>
#include <dimlit/rules/append.hpp>
#include <dimlit/rules/permutation.hpp>
#include <dimlit/rules/permute.hpp>
#include <dimlit/rules/refine.hpp>
#include <dimlit/rules/relayout.hpp>
#include <dimlit/rules/rename.hpp>
#include <dimlit/rules/select.hpp>
#include <dimlit/rules/with_extents.hpp>
#include <dimlit/rules/with_names.hpp>
#include <dimlit/shapes/cast.hpp>
#include <dimlit/shapes/dyn_shape.hpp>
#include <dimlit/shapes/get.hpp>
#include <dimlit/shapes/layouts.hpp>
#include <dimlit/shapes/literals.hpp>
#include <dimlit/shapes/parse.hpp>
#include <dimlit/shapes/shaped.hpp>
#include <dimlit/shapes/size_bytes.hpp>
#include <dimlit/shapes/try_make.hpp>
#include <dimlit/syntax/formatted.hpp>
#include <dimlit/syntax/to_string.hpp>
#include <dimlit/version.hpp>
