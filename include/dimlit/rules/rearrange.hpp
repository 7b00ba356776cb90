#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/rules/labelled.hpp>
#include <dimlit/shapes/gives_shape.hpp>
#include <dimlit/syntax/read_shape.hpp>
#include <dimlit/syntax/rearrange_pattern.hpp>

namespace dimlit {
namespace detail {
struct rearrange_rule : gives_shape {
  static constexpr const char* name = "rearrange";

  template <class Number>
  static constexpr void apply(rule_context<Number>& context, const shape_ref& shape, text_ref text,
                              text_ref sizes) noexcept {
    const rearrangement labels{text};
    if (!accept(context, labels) || !check_sizes(context, labels, sizes)) return;
    if (!covers(context, labels, shape, labels.fixed_rank(), labels.has_ellipsis())) return;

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
          const std::int64_t given = given_extent(sizes, labels.name(i));
          extent = given != dynamic ? given : inferred.at[axis];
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
  static constexpr bool check_sizes(auto& context, const rearrangement& labels, text_ref sizes) noexcept {
    dimension_reader in{sizes.data, sizes.size, grammar::shape};
    bool is_given[pattern::max_tokens]{};
    while (in.next()) {
      const std::size_t use = labels.find(in.name.text(), 0, labels.arrow());
      const std::size_t length = in.at - in.start;
      if (!in.name || in.extent == dynamic) {
        in.fail({errc::syntax, "expected label=extent but found", "", in.start, length});
      } else if (use == labels.arrow()) {
        in.fail({errc::unknown_name, "the pattern has no label for", "", in.start, length});
      } else if (is_given[use]) {
        in.fail(repeated_name_at(in));
      } else {
        is_given[use] = true;
      }
      if (in.fault.cause != nullptr) break;
    }
    if (in.fault.cause != nullptr) context.fail(in.fault, sizes);
    return !context.failed();
  }

  /// Checks an input item against its dimension, and returns the extent of the label that was not given.
  template <class Number>
  static constexpr Number split_axis(rule_context<Number>& context, const rearrangement& labels, std::size_t item,
                                     const dimension<Number>& whole, text_ref sizes) noexcept {
    dimension<Number> given{1};
    name_ref missing;
    std::size_t given_count = 0;
    for (std::size_t i = item; i < labels.item_end(item); ++i) {
      if (!labels.is(i, token_kind::label)) continue;
      const name_ref label = labels.name(i);
      check_label_place(context, *whole.source, label, whole.axis);
      if (const std::int64_t extent = given_extent(sizes, label); extent != dynamic) {
        given = {context.multiply(given.extent, extent), ++given_count == 1 ? label : name_ref{}};
      } else if (missing) {
        context.fail(errc::invalid_argument)
            << "cannot infer both " << missing << " and " << label << " from " << whole;
      } else {
        missing = label;
      }
    }
    if (!missing) return same_extent(context, whole, given).extent;
    if (!given.extent.is(0)) return divide_exactly(context, whole, given);
    context.fail(errc::invalid_argument) << "cannot infer " << missing << " from " << whole << " beside an extent of 0";
    return 0;
  }
};
}  // namespace detail

/// einops's rearrange. `Sizes`, such as `p=16, q=16`, gives the extents that cannot be inferred.
template <detail::literal Pattern, detail::literal Sizes = detail::no_text, any_shape S>
[[nodiscard]] constexpr auto rearrange(const S& s) {
  return detail::run<detail::rearrange_rule>({}, s, detail::constant<Pattern>{}, detail::constant<Sizes>{});
}

template <detail::literal Pattern, detail::literal Sizes = detail::no_text, any_shape S>
constexpr auto try_rearrange(const S& s) {
  return detail::try_run<detail::rearrange_rule>(s, detail::constant<Pattern>{}, detail::constant<Sizes>{});
}

template <any_shape S>
[[nodiscard]] constexpr auto rearrange(const S& s, detail::text_ref pattern, detail::text_ref sizes = {}) {
  return detail::run<detail::rearrange_rule>({}, s, pattern, sizes);
}

template <any_shape S>
constexpr auto try_rearrange(const S& s, detail::text_ref pattern, detail::text_ref sizes = {}) {
  return detail::try_run<detail::rearrange_rule>(s, pattern, sizes);
}
}  // namespace dimlit
