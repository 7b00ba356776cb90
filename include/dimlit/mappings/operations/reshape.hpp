#pragma once
#include <cstddef>
#include <dimlit/mappings/results/gives_submapping.hpp>
#include <dimlit/rules/flatten.hpp>
#include <dimlit/rules/reshape.hpp>
#include <dimlit/rules/squeeze.hpp>
#include <dimlit/rules/unsqueeze.hpp>
#include <dimlit/rules/with_names.hpp>

// The operations that keep the elements in their row-major order.
namespace dimlit::detail {
constexpr void refuse_copy(const auto& modes) noexcept {
  modes.context.fail(errc::needs_copy) << modes.context.result_text() << " would need a copy of " << *modes.names
                                       << " with strides " << modes;
}

/// Pushes strides for the result's dimensions `first` up to `end`, which replace the source's up to `source_end`.
/// The source's axes form runs in which each steps over the one before. Where a run ends, so must a new dimension.
template <class Number>
constexpr void push_regrouped(mode_list<Number>& out, const mode_list<Number>& modes, std::size_t first,
                              std::size_t source_end, std::size_t end) noexcept {
  rule_context<Number>& context = out.context;
  Number weights[Number::most_axes];
  Number strides[Number::most_axes];
  Number weight = 1;
  for (std::size_t left = end; left != first; --left) {
    weights[left - 1] = weight;
    strides[left - 1] = 1;
    weight = context.multiply_within(weight, context.result_extent(left - 1), context.largest());
  }
  const Number empty = modes.is_empty();
  mode_of<Number> run{1, 1};  // The weight of its first axis, and that axis's stride.
  Number has_started = 0;
  Number span = 0;
  weight = 1;
  for (std::size_t left = source_end; left != first; --left) {
    const Number& size = modes.axes[left - 1].size;
    if (size.is(1)) continue;
    if (modes.is_nested(left - 1)) return refuse_nested(modes, left - 1);
    const Number& stride = modes.outer(left - 1).stride;
    const Number counts = context.negation(context.is_equal(size, 1));
    const Number starts = context.negation(context.both(has_started, context.is_equal(stride, span)));
    Number is_cut = 0;
    for (std::size_t axis = first; axis != end; ++axis)
      is_cut = context.either(is_cut, context.is_equal(weights[axis], weight));
    const Number breaks =
        context.both(context.both(has_started, counts), context.both(starts, context.negation(is_cut)));
    if (!context.holds(context.negation(unless_empty(context, empty, breaks)))) {
      return refuse_copy(modes);
    }
    const Number is_new = has_started.is(0) ? 1 : context.select(has_started, context.both(counts, starts), 1);
    run = {context.select(is_new, weight, run.extent), context.select(is_new, stride, run.stride)};
    for (std::size_t axis = first; axis != end; ++axis) {
      // A stride that saturates is never used.
      const Number steps = context.divide_down(weights[axis], context.larger(run.extent, 1));
      const Number is_inside = weight.is(1) ? 0 : context.is_less(weights[axis], weight);
      strides[axis] = context.select(is_inside, strides[axis], context.saturating_multiply(run.stride, steps));
    }
    span = context.select(counts, context.saturating_multiply(stride, size), span);
    has_started = context.either(has_started, counts);
    weight = context.multiply_within(weight, size, context.largest());
  }
  for (std::size_t axis = first; axis != end; ++axis) out.push_plain(1, strides[axis]);
}

/// What `push_regrouped` does, for expressions. Since they cannot say which of two weights is less, each run takes new
/// dimensions until it is proved full.
template <class Number>
constexpr void push_proved_runs(mode_list<Number>& out, const mode_list<Number>& modes, std::size_t first,
                                std::size_t source_end, std::size_t end) noexcept {
  rule_context<Number>& context = out.context;
  Number strides[Number::most_axes];
  std::size_t placed = end;
  mode_of<Number> run{1, 1};
  const auto fill_run = [&](bool takes_all) {
    Number filled = 1;
    for (; placed != first && (takes_all || !context.proves_equal(filled, run.extent)); --placed) {
      strides[placed - 1] = context.saturating_multiply(run.stride, filled);
      filled = context.saturating_multiply(filled, context.result_extent(placed - 1));
    }
    return takes_all || context.proves_equal(filled, run.extent);
  };
  for (std::size_t left = modes.is_empty().is(1) ? first : source_end; left != first; --left) {
    const mode_of<Number> next{modes.axes[left - 1].size, modes.outer(left - 1).stride};
    if (context.proves_equal(next.extent, 1)) continue;
    if (!run.extent.is(1) && context.proves_equal(next.stride, context.saturating_multiply(run.stride, run.extent))) {
      run.extent = context.saturating_multiply(run.extent, next.extent);
    } else if (fill_run(false)) {
      run = next;
    } else {
      return refuse_copy(modes);
    }
  }
  fill_run(true);
  for (std::size_t axis = first; axis != end; ++axis) out.push_plain(1, strides[axis]);
}

/// What `push_regrouped` does, but a new dimension may take several modes. The source's modes form one list, fastest
/// first, and each new dimension takes what it needs from the front.
template <class Number>
constexpr void push_nested(mode_list<Number>& out, const mode_list<Number>& modes, std::size_t first,
                           std::size_t source_end, std::size_t end) noexcept {
  rule_context<Number>& context = out.context;
  mode_list<Number> flat{context};
  flat.push(1, 1);
  for (std::size_t left = source_end; left != first && !modes.is_empty().is(1); --left) {
    const mode_span<Number>& axis = modes.axes[left - 1];
    if (axis.is_padded && !context.divides(axis.size, modes.block(axis))) return refuse_nested(modes, left - 1);
    flat.extend(modes, left - 1);
  }
  flat.coalesce();
  mode_list<Number> reversed{context};
  mode_of<Number>* next = flat.modes;
  for (std::size_t left = end; left != first && !context.failed(); --left) {
    Number wanted = context.result_extent(left - 1);
    // The last mode takes the extent that is left, and the first dimension the modes that are left.
    for (; next != flat.end() - 1; ++next) {
      const bool are_known = wanted.known() && next->extent.known() && !next->extent.is(0);
      if (left - 1 != first && are_known && wanted.value() % next->extent.value() == 0) {
        wanted = wanted.value() / next->extent.value();
      } else if (left - 1 != first && !wanted.known() && wanted.node == next->extent.node) {
        wanted = 1;
      } else if (left - 1 != first && (wanted.is(1) || (are_known && next->extent.value() % wanted.value() == 0))) {
        break;
      } else if (left - 1 != first) {
        return refuse_copy(modes);
      }
      reversed.push(next->extent, next->stride);
    }
    if (left - 1 == first) wanted = next->extent;
    reversed.push(wanted, next->stride);
    reversed.coalesce();
    reversed.close();
    // A stride that saturates is never used.
    *next = {context.divide_down(next->extent, context.larger(wanted, 1)),
             context.saturating_multiply(next->stride, wanted)};
  }
  for (std::size_t left = reversed.rank; left != 0; --left) out.push_axis(reversed, left - 1);
}

template <class Rule, bool Nests = false>
struct in_same_order : gives_submapping {
  static constexpr const char* name = Rule::name;
  using nesting = in_same_order<Rule, true>;

  template <class Number>
  static constexpr void apply(rule_context<Number>& context, mode_list<Number>& out, const mapping_ref& mapping,
                              const mode_list<Number>& modes, const auto&... rest) noexcept {
    Rule::template evaluate<Rule>(context, static_cast<const shape_ref&>(mapping), rest...);
    out.is_packed = mapping.is_packed;
    // A run-time result that has a `?` is refused later.
    const bool is_unknown = !context.is_tracing() && context.result().ref().unknowns_among(context.result().rank) != 0;
    if (context.failed() || out.is_packed || is_unknown) return;
    // Dimensions at either end that stay as they are keep their modes.
    const auto stays = [&](std::size_t from, std::size_t to) {
      const Number& old = modes.axes[from].size;
      const Number next = context.result_extent(to);
      if constexpr (Number::arithmetic::has_expressions) {
        return context.proves_equal(old, next);
      } else {
        return old.known() ? next.is(old.least) : old.node == next.node;
      }
    };
    std::size_t first = 0;
    std::size_t source_end = modes.rank;
    std::size_t end = context.result().rank;
    for (; first != smaller(source_end, end) && stays(first, first); ++first) out.push_axis(modes, first);
    for (; first != smaller(source_end, end) && stays(source_end - 1, end - 1); --end) --source_end;
    if constexpr (Number::arithmetic::has_expressions) {
      push_proved_runs(out, modes, first, source_end, end);
    } else if constexpr (Nests) {
      push_nested(out, modes, first, source_end, end);
    } else {
      push_regrouped(out, modes, first, source_end, end);
    }
    for (; source_end != modes.rank; ++source_end) out.push_axis(modes, source_end);
  }
};

struct reshape_mapping_rule : in_same_order<reshape_rule> {};
struct flatten_mapping_rule : in_same_order<flatten_rule> {};
struct squeeze_mapping_rule : in_same_order<squeeze_rule> {};
struct unsqueeze_mapping_rule : in_same_order<unsqueeze_rule> {};
struct with_names_mapping_rule : in_same_order<with_names_rule> {};
}  // namespace dimlit::detail
