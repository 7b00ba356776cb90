#pragma once

// Shapes, rules, mappings and views: all of dimlit but the algebra of mappings, dyn_view, drawing and the integrations.

// First, because a compile error lists every include on the way to them.
#include <dimlit/support/compiler.hpp>
//
#include <dimlit/engine/operand.hpp>
#include <dimlit/errors/compile_error.hpp>
#include <dimlit/shapes/subscript.hpp>
//
#include <dimlit/mappings/formats/blocked.hpp>
#include <dimlit/mappings/formats/column_major.hpp>
#include <dimlit/mappings/formats/packed.hpp>
#include <dimlit/mappings/formats/pitched.hpp>
#include <dimlit/mappings/formats/strided.hpp>
#include <dimlit/mappings/operations/broadcast_to.hpp>
#include <dimlit/mappings/operations/nested.hpp>
#include <dimlit/mappings/operations/partition.hpp>
#include <dimlit/mappings/operations/permute.hpp>
#include <dimlit/mappings/operations/rearrange.hpp>
#include <dimlit/mappings/operations/rename.hpp>
#include <dimlit/mappings/operations/reshape.hpp>
#include <dimlit/mappings/operations/slice.hpp>
#include <dimlit/mappings/operations/split.hpp>
#include <dimlit/mappings/operations/split_with_sizes.hpp>
#include <dimlit/mappings/operations/subscript.hpp>
#include <dimlit/mappings/operations/tile.hpp>
#include <dimlit/mappings/operations/unfold.hpp>
#include <dimlit/mappings/operations/unswizzled.hpp>
#include <dimlit/rules/arange.hpp>
#include <dimlit/rules/array_split.hpp>
#include <dimlit/rules/broadcast.hpp>
#include <dimlit/rules/broadcast_by_name.hpp>
#include <dimlit/rules/broadcast_to.hpp>
#include <dimlit/rules/concat.hpp>
#include <dimlit/rules/conv.hpp>
#include <dimlit/rules/custom.hpp>
#include <dimlit/rules/einsum.hpp>
#include <dimlit/rules/flatten.hpp>
#include <dimlit/rules/gather.hpp>
#include <dimlit/rules/index.hpp>
#include <dimlit/rules/match.hpp>
#include <dimlit/rules/matmul.hpp>
#include <dimlit/rules/pad.hpp>
#include <dimlit/rules/pool.hpp>
#include <dimlit/rules/rearrange.hpp>
#include <dimlit/rules/reduce.hpp>
#include <dimlit/rules/repeat.hpp>
#include <dimlit/rules/reshape.hpp>
#include <dimlit/rules/resize.hpp>
#include <dimlit/rules/slice.hpp>
#include <dimlit/rules/split.hpp>
#include <dimlit/rules/squeeze.hpp>
#include <dimlit/rules/stack.hpp>
#include <dimlit/rules/take_along_axis.hpp>
#include <dimlit/rules/tile_grid.hpp>
#include <dimlit/rules/transpose.hpp>
#include <dimlit/rules/unsqueeze.hpp>
#include <dimlit/shape.hpp>
#include <dimlit/shapes/dispatch.hpp>
#include <dimlit/views/array.hpp>
#include <dimlit/views/cast.hpp>
#include <dimlit/views/copy.hpp>
#include <dimlit/views/for_each_index.hpp>
#include <dimlit/views/view.hpp>
