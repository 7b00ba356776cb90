#pragma once

// All of dimlit but its integrations.

// First, because a compile error lists every include on the way to it.
#include <dimlit/typed/refusal.hpp>
#include <dimlit/typed/subscript.hpp>
//
#include <dimlit/shape.hpp>
#include <dimlit/typed/rules/axes.hpp>
#include <dimlit/typed/rules/broadcasting.hpp>
#include <dimlit/typed/rules/custom.hpp>
#include <dimlit/typed/rules/indexing.hpp>
#include <dimlit/typed/rules/joining.hpp>
#include <dimlit/typed/rules/patterns.hpp>
#include <dimlit/typed/rules/windows.hpp>
#include <dimlit/views/broadcast_to.hpp>
#include <dimlit/views/copy.hpp>
#include <dimlit/views/dispatch.hpp>
#include <dimlit/views/for_each_index.hpp>
#include <dimlit/views/mappings.hpp>
#include <dimlit/views/permute.hpp>
#include <dimlit/views/rearrange.hpp>
#include <dimlit/views/slice.hpp>
#include <dimlit/views/tile.hpp>
#include <dimlit/views/view.hpp>
