#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/rules/labelled.hpp>
#include <dimlit/shapes/gives_shape.hpp>
#include <dimlit/syntax/read_shape.hpp>
#include <dimlit/syntax/rearrange_pattern.hpp>

namespace dimlit {
namespace detail {
/// The extents that a call gives labels: in text such as `p=16, q=16`, and by `at`.
template <class Number>
class label_sizes {
 public:
  constexpr label_sizes(rule_context<Number>& context, const rearrangement& labels, text_ref text,
                        const auto&... named) noexcept
      : text_(text) {
    if (!accept(context, labels)) return;
    dimension_reader in{text.data, text.size, grammar::shape};
    bool is_given[pattern::max_tokens]{};
    while (in.fault.cause == nullptr && in.next()) {
      const std::size_t use = labels.find(in.name.text(), 0, labels.arrow());
      const std::size_t length = in.at - in.start;
      if (!in.name || in.extent == dynamic) {
        in.fail({errc::syntax, "expected label=extent but found", "", in.start, length});
      } else if (use == labels.arrow()) {
        in.fail({errc::unknown_name, "the pattern has no label for", "", in.start, length});
      } else if (std::exchange(is_given[use], true)) {
        in.fail(repeated_name_at(in));
      }
    }
    if (in.fault.cause != nullptr) context.fail(in.fault, text);
    [[maybe_unused]] const auto take = [&](text_ref label, const input_number& size) {
      const std::size_t use = labels.find(label, 0, labels.arrow());
      if (use == labels.arrow()) {
        context.fail(errc::unknown_name) << "the pattern has no label " << quoted{label};
      } else if (std::exchange(is_given[use], true)) {
        context.fail(errc::repeated_name) << "the size of " << quoted{label} << " is given twice";
      } else {
        named_[count_++] = {at_least(context, "a label's size", context.value(size), 0), labels.name(use)};
      }
    };
    static_assert(sizeof...(named) <= max_named,
                  "dimlit: rearrange takes at most 8 sizes by at; give the rest as text");
    (take(named.name, named.value), ...);
  }

  /// `dynamic` if none is given.
  [[nodiscard]] constexpr Number operator[](const name_ref& label) const noexcept {
    for (std::size_t i = 0; i != count_; ++i) {
      if (named_[i].name == label) return named_[i].extent;
    }
    return given_extent(text_, label);
  }

 private:
  static constexpr std::size_t max_named = 8;

  text_ref text_;
  dimension<Number> named_[max_named]{};
  std::size_t count_ = 0;
};

struct rearrange_rule : gives_shape {
  static constexpr const char* name = "rearrange";
  using on_mappings = struct rearrange_mapping_rule;

  template <class Number>
  static constexpr void apply(rule_context<Number>& context, const shape_ref& shape, text_ref text, text_ref sizes,
                              const auto&... named) noexcept {
    const rearrangement labels{text};
    regroup(context, shape, labels, label_sizes<Number>{context, labels, sizes, named...});
  }

  template <class Number>
  DIMLIT_DETAIL_OUTLINE static constexpr void regroup(rule_context<Number>& context, const shape_ref& shape,
                                                      const rearrangement& labels,
                                                      const label_sizes<Number>& sizes) noexcept {
    if (context.failed() || !covers(context, labels, shape, labels.fixed_rank(), labels.has_ellipsis())) return;

    // Each axis has at most one label whose extent is not given.
    plain_array<Number, max_rank> inferred;
    for (std::size_t item = 0; item < labels.arrow(); item = labels.item_end(item)) {
      if (labels.is(item, token_kind::ellipsis)) continue;
      const std::size_t axis = labels.locate(item, shape.rank).axis;
      inferred.at[axis] = split_axis(context, labels, item, context.at(shape, axis), sizes);
    }

    const std::size_t ellipsis_rank = shape.rank - labels.fixed_rank();
    for (std::size_t item = labels.arrow() + 1; item < labels.count() && !context.failed();
         item = labels.item_end(item)) {
      dimension<Number> merged{1};
      std::size_t parts = 0;
      for (std::size_t i = item; i < labels.item_end(item); ++i) {
        if (!labels.is(i, token_kind::label) && !labels.is(i, token_kind::ellipsis)) continue;
        const std::size_t axis = labels.locate(labels.origin(i), shape.rank).axis;
        Number extent = 1;
        if (labels.is(i, token_kind::label)) {
          const Number given = sizes[labels.name(i)];
          extent = given.is(dynamic) ? inferred.at[axis] : given;
        } else if (i == item) {
          context.append(shape, axis, axis + ellipsis_rank);
        } else {
          extent = count_elements(context, shape, axis, axis + ellipsis_rank);
        }
        merged.extent = context.multiply(merged.extent, extent);
        merged.name = ++parts == 1 && labels.is(i, token_kind::label) ? labels.name(i) : name_ref{};
      }
      if (!labels.is(item, token_kind::ellipsis)) context.append(merged);
    }
  }

 private:
  /// Checks an input item against its dimension, and returns the extent of the label that was not given.
  template <class Number>
  static constexpr Number split_axis(rule_context<Number>& context, const rearrangement& labels, std::size_t item,
                                     const dimension<Number>& whole, const label_sizes<Number>& sizes) noexcept {
    dimension<Number> given{1};
    name_ref missing;
    std::size_t given_count = 0;
    for (std::size_t i = item; i < labels.item_end(item); ++i) {
      if (!labels.is(i, token_kind::label)) continue;
      const name_ref label = labels.name(i);
      check_label_place(context, *whole.source, label, whole.axis);
      if (const Number extent = sizes[label]; !extent.is(dynamic)) {
        given = {context.multiply(given.extent, extent), ++given_count == 1 ? label : name_ref{}};
      } else if (missing) {
        context.fail(errc::invalid_argument)
            << "cannot infer both " << missing << " and " << label << " from " << whole;
      } else {
        missing = label;
      }
    }
    if (!missing) return same_extent(context, whole, given).extent;
    if (context.at_least(given.extent, 1)) return divide_exactly(context, whole, given);
    context.fail(errc::invalid_argument) << "cannot infer " << missing << " from " << whole << " beside an extent of 0";
    return 0;
  }
};
}  // namespace detail

/// einops's rearrange. `Sizes`, such as `p=16, q=16`, gives the extents that cannot be inferred; `at<"p">(n)` gives
/// one at run time.
template <detail::literal Pattern, detail::literal Sizes = detail::no_text, detail::forwarded_operand S,
          detail::is_named_index... Named>
[[nodiscard]] constexpr auto rearrange(S&& s, const Named&... named) {
  return detail::run<detail::rearrange_rule>({}, detail::operand(static_cast<S&&>(s)), detail::constant<Pattern>{},
                                             detail::constant<Sizes>{}, named...);
}

/// `rearrange`, returning its error in place of raising it.
template <detail::literal Pattern, detail::literal Sizes = detail::no_text, detail::forwarded_operand S,
          detail::is_named_index... Named>
constexpr auto try_rearrange(S&& s, const Named&... named) {
  return detail::try_run<detail::rearrange_rule>(detail::operand(static_cast<S&&>(s)), detail::constant<Pattern>{},
                                                 detail::constant<Sizes>{}, named...);
}

/// einops's rearrange, for a pattern that is chosen at run time.
template <detail::any_operand S>
[[nodiscard]] constexpr auto rearrange(S&& s, detail::text_ref pattern, detail::text_ref sizes = {}) {
  return detail::run<detail::rearrange_rule>({}, detail::operand(static_cast<S&&>(s)), pattern, sizes);
}

/// `rearrange`, returning its error in place of raising it.
template <detail::any_operand S>
constexpr auto try_rearrange(S&& s, detail::text_ref pattern, detail::text_ref sizes = {}) {
  return detail::try_run<detail::rearrange_rule>(detail::operand(static_cast<S&&>(s)), pattern, sizes);
}
}  // namespace dimlit
