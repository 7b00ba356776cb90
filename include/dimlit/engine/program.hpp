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

/// A slot's number takes so many bits of a step.
inline constexpr int slot_bits = 13;
inline constexpr int max_program_size = 1 << slot_bits;

/// An operation on the slots of an array, packed into one integer. From the lowest, its bits hold the slots of four
/// operands, whether it is narrow, and the operation.
using packed_step = std::int64_t;

[[nodiscard]] constexpr packed_step to_step(const node& source, const int* slot_of) noexcept {
  packed_step packed = 2 * static_cast<int>(source.what) + (source.is_narrow ? 1 : 0);
  for (int left = 4; left != 0; --left) packed = packed << slot_bits | slot_of[source.operands[left - 1]];
  return packed;
}

template <packed_step Step>
inline constexpr operation operation_in = static_cast<operation>(Step >> (4 * slot_bits + 1));
template <packed_step Step>
inline constexpr bool is_narrow_step = (Step >> 4 * slot_bits & 1) != 0;

/// A program without the nodes that no check or output needs. Its slots are the inputs, the constants and the steps.
/// nvcc pays for each element of a constant whenever it reads any, so this has as few as it can.
template <int Capacity>
struct pruned_program {
  /// For each slot: 0 for an input, a constant, or a `packed_step`. Then the slot of each output.
  std::int64_t words[Capacity];
  int first_step;
  int steps;
  int outputs;
  int checks;
};

template <int Capacity>
constexpr void prune(const program& whole, bool keeps_checks, pruned_program<Capacity>& pruned) noexcept {
  bool is_needed[Capacity]{};
  for (int i = 0; i != whole.output_count; ++i) is_needed[whole.outputs[i]] = true;
  for (int i = whole.size; i-- != whole.inputs;) {
    const node& next = whole.nodes[i];
    is_needed[i] = is_needed[i] || (keeps_checks && is_check(next.what));
    if (!is_needed[i] || next.what == operation::constant) continue;
    for (const int operand : next.operands) is_needed[operand] = true;
  }

  int slot_of[Capacity];
  int used = 0;
  for (int i = 0; i != whole.size; ++i) {
    if (i < whole.inputs) {
      slot_of[i] = used++;
    } else if (is_needed[i] && whole.nodes[i].what == operation::constant) {
      pruned.words[slot_of[i] = used++] = whole.nodes[i].least;
    }
  }
  pruned.first_step = used;
  for (int i = whole.inputs; i != whole.size; ++i) {
    if (!is_needed[i] || whole.nodes[i].what == operation::constant) continue;
    slot_of[i] = used;
    pruned.words[used++] = to_step(whole.nodes[i], slot_of);
  }
  pruned.steps = used - pruned.first_step;
  for (int i = 0; i != whole.output_count; ++i) pruned.words[used++] = slot_of[whole.outputs[i]];
  pruned.outputs = whole.output_count;
  pruned.checks = whole.checks;
}
}  // namespace dimlit::detail
