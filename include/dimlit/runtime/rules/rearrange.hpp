#pragma once
#include <cstddef>
#include <dimlit/runtime/rules/labelled.hpp>
#include <dimlit/runtime/rules/rearrangement.hpp>

namespace dimlit::detail {
struct rearrange_rule {
  static constexpr const char* name = "rearrange";

  static constexpr void apply(auto& rule, const shape_ref& shape, text_ref text, text_ref sizes) noexcept {
    const rearrangement labels{text};
    if (!accept(rule, labels) || !check_sizes(rule, labels, sizes)) return;
    if (!covers(rule, labels, shape, labels.fixed_rank(), labels.has_ellipsis())) return;

    // Each axis has at most one label whose extent is not given.
    plain_array<term_bits, max_rank> inferred;
    for (std::size_t item = 0; item < labels.arrow(); item = labels.item_end(item)) {
      if (labels.is(item, token_kind::ellipsis)) continue;
      const std::size_t axis = labels.locate(item, shape.rank).axis;
      const term extent = split_axis(rule, labels, item, rule.at(shape, axis), sizes);
      inferred.at[axis] = {extent.least, extent.most, extent.node};
    }

    const std::size_t ellipsis_rank = shape.rank - labels.fixed_rank();
    for (std::size_t item = labels.arrow() + 1; item < labels.count() && !rule.failed(); item = labels.item_end(item)) {
      dimension merged{1};
      std::size_t parts = 0;
      for (std::size_t i = item; i < labels.item_end(item); ++i) {
        if (!labels.is(i, token_kind::label) && !labels.is(i, token_kind::ellipsis)) continue;
        const std::size_t axis = labels.locate(labels.origin(i), shape.rank).axis;
        term extent = 1;
        if (labels.is(i, token_kind::label)) {
          const std::int64_t given = given_extent(sizes, labels.name(i));
          extent =
              given != dynamic ? given : term{inferred.at[axis].least, inferred.at[axis].most, inferred.at[axis].node};
        } else if (i == item) {
          rule.append(shape, axis, axis + ellipsis_rank);
        } else {
          extent = count_elements(rule, shape, axis, axis + ellipsis_rank);
        }
        merged.extent = rule.multiply(merged.extent, extent);
        merged.name = ++parts == 1 && labels.is(i, token_kind::label) ? labels.name(i) : name_ref{};
      }
      if (!labels.is(item, token_kind::ellipsis)) rule.append(merged);
    }
  }

 private:
  /// A term without a constructor, for an array that is filled as needed.
  struct term_bits {
    std::int64_t least;
    std::int64_t most;
    int node;
  };

  static constexpr bool check_sizes(auto& rule, const rearrangement& labels, text_ref sizes) noexcept {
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
    if (in.fault.cause != nullptr) rule.fail(in.fault, sizes);
    return !rule.failed();
  }

  /// Checks an input item against its dimension, and returns the extent of the label that was not given.
  static constexpr term split_axis(auto& rule, const rearrangement& labels, std::size_t item, const dimension& whole,
                                   text_ref sizes) noexcept {
    dimension given{1};
    name_ref missing;
    std::size_t given_count = 0;
    for (std::size_t i = item; i < labels.item_end(item); ++i) {
      if (!labels.is(i, token_kind::label)) continue;
      const name_ref label = labels.name(i);
      check_label_place(rule, *whole.source, label, whole.axis);
      if (const std::int64_t extent = given_extent(sizes, label); extent != dynamic) {
        given = {rule.multiply(given.extent, extent), ++given_count == 1 ? label : name_ref{}};
      } else if (missing) {
        rule.fail(errc::invalid_argument) << "cannot infer both " << missing << " and " << label << " from " << whole;
      } else {
        missing = label;
      }
    }
    if (!missing) return same_extent(rule, whole, given).extent;
    if (!given.extent.is(0)) return divide_exactly(rule, whole, given);
    rule.fail(errc::invalid_argument) << "cannot infer " << missing << " from " << whole << " beside an extent of 0";
    return 0;
  }
};
}  // namespace dimlit::detail
