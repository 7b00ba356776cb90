#pragma once

// Shapes, layouts and their text: dimlit without the shape rules and views.

// First, because a compile error lists every include on the way to it.
#include <dimlit/typed/refusal.hpp>
#include <dimlit/typed/subscript.hpp>
//
#include <dimlit/runtime/compare.hpp>
#include <dimlit/runtime/dyn_shape.hpp>
#include <dimlit/runtime/parse.hpp>
#include <dimlit/runtime/size_bytes.hpp>
#include <dimlit/runtime/to_string.hpp>
#include <dimlit/typed/aliases.hpp>
#include <dimlit/typed/cast.hpp>
#include <dimlit/typed/get.hpp>
#include <dimlit/typed/layouts.hpp>
#include <dimlit/typed/permutation.hpp>
#include <dimlit/typed/rules/editing.hpp>
#include <dimlit/typed/rules/reordering.hpp>
#include <dimlit/typed/shaped.hpp>
#include <dimlit/typed/try_make.hpp>
#include <dimlit/version.hpp>
