#pragma once
#include <cstdint>
#include <dimlit/dimensions/shape_ref.hpp>
#include <dimlit/engine/operations.hpp>

namespace dimlit::detail {
/// One number of a program: a constant, an input, or what an operation gives.
struct node {
  operation what;
  int operands[4];  ///< Earlier nodes; those that the operation ignores repeat the first.
  std::int64_t least;
  std::int64_t most;
  bool is_narrow = false;  ///< It and its operands fit 32 bits, as does the index type.
};

/// The arithmetic and checks that a rule could not do for want of a number, in the order that it asked for them.
struct program {
  static constexpr int max_outputs = 5 * max_rank;

  node* nodes;  ///< The inputs come first.
  int capacity;
  bool has_narrow_index;
  int size = 0;  ///< Above `capacity` if it overflowed.
  int inputs = 0;
  int checks = 0;
  int outputs[max_outputs]{};  ///< The nodes that the result stores.
  int output_count = 0;

  constexpr int add(const node& next) noexcept {
    if (size < capacity) nodes[size] = next;
    return size++ < capacity ? size - 1 : 0;
  }

  /// `group` is the first input of the same shape, or `no_node`.
  constexpr int add_input(std::int64_t least, std::int64_t most, int group = no_node) noexcept {
    ++inputs;
    return add({operation::input, {group}, least, most});
  }
};

/// An operation on the slots of an array.
struct step {
  operation what;
  int result, a, b, c, d;
  bool is_narrow = false;
};

/// A program without the nodes that no check or output needs. Its slots are the inputs, the constants, the steps
/// and the outputs.
template <int Capacity>
struct pruned_program {
  std::int64_t constants[Capacity];  ///< By slot; 0 for any other slot.
  step steps[Capacity];
  int first_output;
  int slots;
  int step_count;
  int checks;
};

template <int Capacity>
constexpr void prune(const program& whole, pruned_program<Capacity>& pruned) noexcept {
  bool is_needed[Capacity]{};
  for (int i = 0; i != whole.output_count; ++i) is_needed[whole.outputs[i]] = true;
  for (int i = whole.size; i-- != whole.inputs;) {
    const node& next = whole.nodes[i];
    is_needed[i] = is_needed[i] || is_check(next.what);
    if (!is_needed[i] || next.what == operation::constant) continue;
    for (const int operand : next.operands) is_needed[operand] = true;
  }

  pruned.checks = whole.checks;
  int slot[Capacity];
  for (int i = 0; i != whole.size; ++i) {
    if (i < whole.inputs) {
      slot[i] = pruned.slots++;
    } else if (is_needed[i] && whole.nodes[i].what == operation::constant) {
      pruned.constants[slot[i] = pruned.slots++] = whole.nodes[i].least;
    }
  }
  for (int i = whole.inputs; i != whole.size; ++i) {
    if (!is_needed[i] || whole.nodes[i].what == operation::constant) continue;
    const int* const from = whole.nodes[i].operands;
    slot[i] = pruned.slots++;
    pruned.steps[pruned.step_count++] = {whole.nodes[i].what, slot[i],       slot[from[0]],           slot[from[1]],
                                         slot[from[2]],       slot[from[3]], whole.nodes[i].is_narrow};
  }
  pruned.first_output = pruned.slots;
  for (int i = 0; i != whole.output_count; ++i) {
    const int from = slot[whole.outputs[i]];
    pruned.steps[pruned.step_count++] = {operation::copy, pruned.slots++, from, from, from, from};
  }
}
}  // namespace dimlit::detail
