#pragma once
// Distributions: which thread holds which element.
// First, because a compile error lists every include on the way to them.
#include <dimlit/support/compiler.hpp>
//
#include <dimlit/engine/operand.hpp>
#include <dimlit/errors/compile_error.hpp>
#include <dimlit/shapes/subscript.hpp>
//
#include <dimlit/algebra.hpp>
#include <dimlit/distributions/derive.hpp>
#include <dimlit/distributions/distribute.hpp>
#include <dimlit/distributions/lanes_sharing.hpp>
#include <dimlit/distributions/literals.hpp>
#include <dimlit/distributions/memory/coalesced.hpp>
#include <dimlit/distributions/memory/proofs.hpp>
#include <dimlit/distributions/memory/shared_tile.hpp>
#include <dimlit/distributions/moves.hpp>
#include <dimlit/distributions/partition.hpp>
#include <dimlit/distributions/redistribute.hpp>
#include <dimlit/edges.hpp>
#include <dimlit/vectors.hpp>
