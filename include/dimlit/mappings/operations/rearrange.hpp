#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/mappings/operations/nested_axis.hpp>
#include <dimlit/mappings/results/gives_submapping.hpp>
#include <dimlit/rules/rearrange.hpp>

namespace dimlit::detail {
/// One label of a pattern's input, or one axis under its ellipsis.
template <class Number>
struct factor {
  Number extent;
  Number stride;  ///< If its axis has one mode.
  std::size_t axis;
  Number step;    ///< How many indices of its axis it steps over.
  bool is_whole;  ///< It is all of its axis.
};

/// The input's axes, split as a pattern says. The pattern must have passed `rearrange_rule`.
template <class Number>
struct factor_list {
  factor<Number>* at;
  std::uint16_t place_of[pattern::max_tokens];  ///< The first factor of each label or ellipsis.
  std::uint16_t count = 0;

  constexpr factor_list(rule_context<Number>& context, const mapping_ref& mapping, const mode_list<Number>& modes,
                        const rearrangement& labels, const label_sizes<Number>& lengths, factor<Number>* room) noexcept
      : at(room) {
    std::size_t axis = 0;
    for (std::size_t item = 0; item < labels.arrow(); item = labels.item_end(item)) {
      if (labels.is(item, token_kind::ellipsis)) {
        place_of[item] = count;
        for (const std::size_t end = axis + mapping.rank - labels.fixed_rank(); axis != end; ++axis) {
          at[count++] = {modes.axes[axis].size, modes.outer(axis).stride, axis, 1, true};
        }
        continue;
      }
      const std::size_t first = count;
      Number given = 1;
      for (std::size_t i = item; i < labels.item_end(item); ++i) {
        if (!labels.is(i, token_kind::label)) continue;
        const Number extent = lengths[labels.name(i)];
        if (!extent.is(dynamic)) given = context.saturating_multiply(given, extent);
        at[place_of[i] = count++] = {extent, 0, axis, 1, true};
      }
      Number stride = modes.outer(axis).stride;
      Number step = 1;
      for (std::size_t left = count; left != first; --left) {
        const std::size_t i = left - 1;
        if (at[i].extent.is(dynamic))
          at[i].extent = context.divide_down(modes.axes[axis].size, context.larger(given, 1));
        at[i] = {at[i].extent, stride, axis, step, count == first + 1};
        if (modes.is_nested(axis)) step = context.saturating_multiply(step, at[i].extent);
        // A stride that saturates is never used: its extent is 1, or the view is empty.
        stride = context.saturating_multiply(stride, at[i].extent);
      }
      ++axis;
    }
  }
};

/// Unless it `Nests`, a mapping that has only plain strides keeps to them.
template <bool Nests>
struct regroups_modes : gives_submapping {
  static constexpr const char* name = "rearrange";
  using nesting = regroups_modes<true>;

  template <class Number>
  static constexpr void apply(rule_context<Number>& context, mode_list<Number>& out, const mapping_ref& mapping,
                              const mode_list<Number>& modes, text_ref text, text_ref given,
                              const auto&... named) noexcept {
    const rearrangement labels{text};
    const label_sizes<Number> sizes{context, labels, given, named...};
    rearrange_rule::regroup(context, mapping, labels, sizes);
    context.check_size();
    if (context.failed()) return;
    // Static sizes give static strides, which show that a view is packed. With others, only its type can.
    out.is_packed = mapping.is_packed && sizeof...(named) != 0;
    std::size_t factors = mapping.rank - labels.fixed_rank();
    for (std::size_t i = 0; i != labels.arrow(); ++i) factors += labels.is(i, token_kind::label) ? 1U : 0U;
    factors <= 12 ? with_room_for<12>(out, mapping, modes, labels, sizes)
                  : with_room_for<pattern::max_tokens / 2 + max_rank>(out, mapping, modes, labels, sizes);
  }

 private:
  template <std::size_t Factors, class Number>
  DIMLIT_DETAIL_OUTLINE static constexpr void with_room_for(mode_list<Number>& out, const mapping_ref& mapping,
                                                            const mode_list<Number>& modes, const rearrangement& labels,
                                                            const label_sizes<Number>& sizes) noexcept {
    factor<Number> factors[Factors];
    const factor<Number>* group[Factors];
    regroup(out, mapping, modes, labels, factor_list<Number>{out.context, mapping, modes, labels, sizes, factors},
            group);
  }

  template <class Number>
  static constexpr void regroup(mode_list<Number>& out, const mapping_ref& mapping, const mode_list<Number>& modes,
                                const rearrangement& labels, const factor_list<Number>& factors,
                                const factor<Number>** group) noexcept {
    rule_context<Number>& context = out.context;
    const std::size_t ellipsis_rank = mapping.rank - labels.fixed_rank();
    const factor<Number>* next_in_order = factors.at;
    for (std::size_t item = labels.arrow() + 1; item < labels.count(); item = labels.item_end(item)) {
      std::size_t size = 0;
      for (std::size_t i = item; i < labels.item_end(item); ++i) {
        const std::size_t count = labels.is(i, token_kind::label)      ? 1
                                  : labels.is(i, token_kind::ellipsis) ? ellipsis_rank
                                                                       : 0;
        for (std::size_t k = 0; k != count; ++k) group[size++] = factors.at + factors.place_of[labels.origin(i)] + k;
      }
      for (std::size_t i = 0; i != size; ++i) out.is_packed = out.is_packed && group[i] == next_in_order++;
      if (labels.is(item, token_kind::ellipsis)) {
        for (std::size_t i = 0; i != size; ++i) nest(out, modes, group + i, 1);
      } else if (modes.count != modes.rank ||
                 (Nests && !context.has_expressions && !are_neighbours(mapping, group, size))) {
        nest(out, modes, group, size);
      } else if (Number stride = 1; size == 0 || merge(context, mapping, group, size, stride)) {
        out.push_plain(1, stride);  // A dimension with one mode takes its extent from the shape.
      } else {
        context.fail(errc::needs_copy) << "merging into axis " << out.rank << " would need a copy of "
                                       << static_cast<const shape_ref&>(mapping) << " with strides " << modes;
        return;
      }
    }
  }

  /// Adds a dimension that has the modes of all these factors.
  template <class Number>
  static constexpr void nest(mode_list<Number>& out, const mode_list<Number>& modes, const factor<Number>* const* group,
                             std::size_t size) noexcept {
    rule_context<Number>& context = out.context;
    for (std::size_t left = size; left != 0 && !context.failed(); --left) {
      const factor<Number>& next = *group[left - 1];
      mode_list<Number> piece{context};
      if (next.is_whole) {
        piece.extend(modes, next.axis);
      } else if (!modes.is_nested(next.axis)) {
        piece.push(next.extent, next.stride);
      } else if (next.step.known() && !next.step.is(0)) {
        push_steps(piece, modes, next.axis, next.step, next.extent, modes.is_empty());
      } else {
        return refuse_nested(modes, next.axis);
      }
      if (size != 1 && piece.current.is_padded) {
        if (!context.divides(next.extent, piece.block(piece.current))) return refuse_nested(modes, next.axis);
        piece.current.is_padded = false;
      }
      piece.close();
      out.extend(piece, 0);
    }
    if (Nests && size > 1) out.coalesce();
    out.close();
  }

  /// Whether factors are sure to merge, whatever their numbers.
  template <class Number>
  static constexpr bool are_neighbours(const mapping_ref& mapping, const factor<Number>* const* group,
                                       std::size_t size) noexcept {
    bool all = true;
    for (std::size_t i = 1; i < size; ++i) {
      all = all && group[i - 1] + 1 == group[i] && (mapping.is_packed || group[i - 1]->axis == group[i]->axis);
    }
    return all;
  }

  /// Factors merge if each one's stride is the span of the next, leaving out those whose extent is 1.
  template <class Number>
  static constexpr bool merge(rule_context<Number>& context, const mapping_ref& mapping,
                              const factor<Number>* const* group, std::size_t size, Number& stride) noexcept {
    stride = group[size - 1]->stride;
    if (are_neighbours(mapping, group, size)) return true;
    const Number empty = is_empty(context, mapping);
    Number has_started = 0;
    Number span = 0;
    for (std::size_t left = size; left != 0; --left) {
      const factor<Number>& next = *group[left - 1];
      const Number counts = context.negation(context.is_surely_equal(next.extent, 1));
      const Number breaks =
          context.both(context.both(has_started, counts), context.negation(context.is_surely_equal(next.stride, span)));
      if (!context.holds(context.negation(unless_empty(context, empty, breaks)))) return false;
      stride = context.select(has_started, stride, context.select(counts, next.stride, stride));
      span = context.select(counts, context.saturating_multiply(next.stride, next.extent), span);
      has_started = context.either(has_started, counts);
    }
    return true;
  }
};

struct rearrange_mapping_rule : regroups_modes<false> {};
}  // namespace dimlit::detail
