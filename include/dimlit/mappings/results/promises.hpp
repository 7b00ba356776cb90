#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/mappings/results/gives_mapping.hpp>

// A promise says that a `?` is a multiple of some number, as in `?{div=8}`. Only a call whose operand has a promise
// gives one, so other calls keep their plain types and do none of this work.
namespace dimlit::detail {
inline constexpr std::int64_t max_promised_multiple = 1 << 15;

template <std::uint16_t Extent, std::uint16_t Stride>
struct mode_multiples {};

/// It is the `Plain` modes too, for whatever ignores promises.
template <class Plain, std::uint16_t Origin, class... Multiples>
struct promising_modes : Plain {};

template <class S, class Plain, std::uint16_t Origin, std::uint16_t... Extent, std::uint16_t... Stride>
struct mode_table<S, promising_modes<Plain, Origin, mode_multiples<Extent, Stride>...>> : mode_table<S, Plain> {
  static constexpr bool has_promises = true;
  static constexpr std::uint16_t origin_multiple = Origin;
  static constexpr auto value = [] {
    auto all = mode_table<S, Plain>::value;
    const std::uint16_t multiples[][2] = {{Extent, Stride}..., {}};
    for (std::size_t place = 0; place != sizeof...(Extent); ++place) {
      all.at[place].extent_multiple = multiples[place][0];
      all.at[place].stride_multiple = multiples[place][1];
    }
    return all;
  }();
};

template <class Plan, std::size_t... Place>
struct described_modes<Plan, modes_form::promising, std::index_sequence<Place...>> {
  static constexpr const auto& found = Plan::value.extra;
  static constexpr modes_form plain =
      found.swizzle.is_on() || found.origin != 0 ? modes_form::displaced : modes_form::listed;
  using type =
      promising_modes<typename described_modes<Plan, plain>::type, found.origin_multiple,
                      mode_multiples<found.modes[Place].extent_multiple, found.modes[Place].stride_multiple>...>;
};

/// Gives a description the form that keeps its promises, if it has any.
template <std::size_t Capacity>
constexpr void mark_promises(mapping_description<Capacity>& found) noexcept {
  bool has_any = found.origin_multiple > 1;
  for (const mode* next = found.modes; next != found.modes + found.count; ++next) {
    has_any = has_any || next->extent_multiple > 1 || next->stride_multiple > 1;
  }
  if (has_any) found.form = modes_form::promising;
}

/// The power of two that each node of a program is sure to be a multiple of. That is 0 for a node that is sure to be 0.
template <int Capacity>
class node_multiples {
 public:
  constexpr node_multiples(const program& steps, const mapping_ref& source) noexcept {
    for (int i = 0; i != steps.inputs; ++i) at_[i] = 1;
    int extent_node = source.first_node;
    int stored_node = source.first_stored_node;
    for (const mode* next = source.modes; next != source.modes + source.mode_count; ++next) {
      if (next->stores_extent()) at_[stored_node++] = lowest_bit(next->extent_multiple);
      if (next->stride == dynamic && !source.is_packed) at_[stored_node++] = lowest_bit(next->stride_multiple);
      if (next->is_last && source.extents[next->axis] < 0)
        at_[extent_node++] = next->is_padded ? 1 : lowest_bit(next->extent_multiple);
    }
    if (source.origin == dynamic) at_[stored_node] = lowest_bit(source.origin_multiple);
    for (int i = steps.inputs; i != steps.size; ++i) at_[i] = of(steps, steps.nodes[i]);
  }

  [[nodiscard]] constexpr std::uint16_t operator[](int place) const noexcept { return promised(at_[place]); }

  [[nodiscard]] static constexpr std::uint16_t promised(std::int64_t value) noexcept {
    return static_cast<std::uint16_t>(power_of_two_in(value, max_promised_multiple));
  }

 private:
  /// Larger multiples count as this, so that no product overflows.
  static constexpr std::int64_t most = std::int64_t{1} << 30;

  static constexpr std::int64_t lowest_bit(std::int64_t value) noexcept {
    return value == 0 ? 0 : power_of_two_in(value, most);
  }

  [[nodiscard]] constexpr std::int64_t of(const program& steps, const node& next) const noexcept {
    if (next.what == operation::constant) return lowest_bit(next.least);
    const std::int64_t a = at_[next.operands[0]];
    const std::int64_t b = at_[next.operands[1]];
    const node& divisor = steps.nodes[next.operands[1]];
    const bool is_exact = divisor.what == operation::constant && divisor.least == b && b != 0 && a % b == 0;
    switch (next.what) {
      case operation::add:
      case operation::checked_add:
      case operation::subtract:
      case operation::larger:
      case operation::magnitude:
        return lowest_bit(a | b);
      case operation::multiply:
      case operation::checked_multiply:
      case operation::saturating_multiply:  // One that saturates is never used.
        return lowest_bit(a * b);
      case operation::keep_bits:
        return a;
      case operation::select:
        return lowest_bit(b | at_[next.operands[2]]);
      case operation::remainder:
        return is_exact ? 0 : lowest_bit(a | b);
      case operation::divide_down:
      case operation::divide_up:
        return is_exact ? a / b : 1;
      default:
        return 1;
    }
  }

  std::int64_t at_[Capacity];
};

/// A rule for mappings or views, whose typed result keeps what follows from its operand's promises.
template <class Rule>
struct with_promises : Rule {
  template <class Self, class Number>
  static constexpr auto evaluate(rule_context<Number>& context, const mapping_ref& source, const auto&... rest) {
    auto found = Rule::template evaluate<Rule>(context, source, rest...);
    if constexpr (Number::arithmetic::words_failures) {
      if (std::is_constant_evaluated() && context.is_tracing() && !context.failed())
        promise(found, context.steps(), source, context.result().ref());
    }
    return found;
  }

 private:
  /// The outputs are the shape's `?`s, those of the modes, the origin, and how far the handle moves.
  template <std::size_t Capacity>
  static constexpr void promise(mapping_description<Capacity>& found, const program& steps, const mapping_ref& source,
                                const shape_ref& result) noexcept {
    if (steps.size > steps.capacity) return;
    steps.size <= 128 ? promise_from<128>(found, steps, source, result)
                      : promise_from<max_program_size>(found, steps, source, result);
  }

  template <int Nodes, std::size_t Capacity>
  static constexpr void promise_from(mapping_description<Capacity>& found, const program& steps,
                                     const mapping_ref& source, const shape_ref& result) noexcept {
    const node_multiples<Nodes> multiples{steps, source};
    const int* output = steps.outputs + result.unknowns_among(result.rank);
    for (std::size_t place = 0; place != found.count; ++place) {
      mode& next = found.modes[place];
      const bool is_only = next.is_last && (place == 0 || found.modes[place - 1].is_last);
      if (next.stores_extent()) next.extent_multiple = multiples[*output++];
      if (next.extent < 0 && is_only) next.extent_multiple = multiples[steps.outputs[result.unknowns_among(next.axis)]];
      if (next.stride == dynamic) next.stride_multiple = multiples[*output++];
    }
    found.origin_multiple = found.origin == dynamic ? multiples[*output++] : 1;
    found.moved_multiple = found.moved == dynamic ? multiples[*output] : multiples.promised(found.moved);
    mark_promises(found);
  }
};
}  // namespace dimlit::detail
