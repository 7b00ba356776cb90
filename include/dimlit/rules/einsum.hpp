#pragma once
#include <cstddef>
#include <dimlit/rules/broadcast.hpp>
#include <dimlit/rules/labelled.hpp>

namespace dimlit {
namespace detail {
struct einsum_rule : gives_shape {
  static constexpr const char* name = "einsum";

  static constexpr void apply(auto& context, text_ref text, const auto&... shapes) noexcept {
    pattern labels{text, true};
    const std::size_t arrow = labels.find(token_kind::arrow, 0, labels.count());
    check_syntax(labels, arrow);
    labelled_operand operands[] = {{&shapes}...};
    if (!accept(context, labels) || !bind_operands(context, labels, arrow, operands)) return;

    const auto append_ellipsis = [&]<std::size_t... I>(std::index_sequence<I...>) {
      append_broadcast(
          context, axis_run{*operands[I].shape, operands[I].ellipsis - operands[I].first + operands[I].ellipsis_rank(),
                            operands[I].ellipsis_rank()}...);
    };
    const bool is_implicit = arrow == labels.count();
    for (std::size_t i = 0; i < arrow; ++i) {
      if (!labels.is(i, token_kind::label) || labels.find(labels.spelling(i), 0, i) != i) continue;
      const bool is_summed = is_implicit ? labels.find(labels.spelling(i), i + 1, arrow) != arrow
                                         : labels.find(labels.spelling(i), arrow, labels.count()) == labels.count();
      if (is_summed) resolve_label(context, labels, labels.spelling(i), operands, true);
    }
    if (is_implicit) {
      append_ellipsis(std::make_index_sequence<sizeof...(shapes)>{});
      for (text_ref label = next_single(labels, {}); label.size != 0 && !context.failed();
           label = next_single(labels, label)) {
        context.append(resolve_label(context, labels, label, operands, true));
      }
      return;
    }
    for (std::size_t i = arrow + 1; i < labels.count(); ++i) {
      if (labels.is(i, token_kind::ellipsis)) {
        append_ellipsis(std::make_index_sequence<sizeof...(shapes)>{});
      } else {
        context.append(resolve_label(context, labels, labels.spelling(i), operands, true));
      }
    }
    for (const labelled_operand& operand : operands) {
      if (operand.ellipsis_rank() != 0 && labels.find(token_kind::ellipsis, arrow, labels.count()) == labels.count()) {
        context.fail(errc::rank_mismatch) << "the output of " << quoted{text, '"'} << " has no '...' for "
                                          << counted{operand.ellipsis_rank(), "dimension"} << " of " << *operand.shape;
      }
    }
  }

 private:
  static constexpr void check_syntax(pattern& labels, std::size_t arrow) noexcept {
    for (std::size_t i = 0; i < labels.count(); ++i) {
      if (labels.is(i, token_kind::ellipsis) || i == arrow || (i < arrow && labels.is(i, token_kind::comma))) continue;
      if (!labels.is(i, token_kind::label)) {
        labels.fail_at(i, errc::syntax, "expected a label but found");
      } else if (i > arrow && labels.find(labels.spelling(i), arrow, i) != i) {
        labels.fail_at(i, errc::repeated_name, "repeated output label");
      } else if (i > arrow && labels.find(labels.spelling(i), 0, arrow) == arrow) {
        labels.fail_at(i, errc::unknown_name, "no operand has the output label");
      }
    }
    labels.only_ellipsis(arrow, labels.count());
  }

  [[nodiscard]] static constexpr bool precedes(text_ref a, text_ref b) noexcept {
    for (std::size_t i = 0; i < a.size && i < b.size; ++i) {
      if (a.data[i] != b.data[i]) return a.data[i] < b.data[i];
    }
    return a.size < b.size;
  }

  /// The next label after `previous`, in ASCII order, that is used just once.
  [[nodiscard]] static constexpr text_ref next_single(const pattern& labels, text_ref previous) noexcept {
    text_ref next;
    for (std::size_t i = 0; i < labels.count(); ++i) {
      const text_ref label = labels.spelling(i);
      if (labels.is(i, token_kind::label) && precedes(previous, label) && (next.size == 0 || precedes(label, next)) &&
          labels.find(label, 0, i) == i && labels.find(label, i + 1, labels.count()) == labels.count()) {
        next = label;
      }
    }
    return next;
  }
};
}  // namespace detail

/// NumPy's einsum; with spaces between them, labels are words. Labels name the result.
template <detail::literal Pattern, detail::any_operand First, class... Rest>
  requires detail::all_operands<Rest...>
[[nodiscard]] constexpr auto einsum(DIMLIT_DETAIL_IN(First) first, DIMLIT_DETAIL_IN(Rest)... rest) {
  return detail::run<detail::einsum_rule>({}, detail::constant<Pattern>{}, first, rest...);
}

/// `einsum`, returning its error in place of raising it.
template <detail::literal Pattern, detail::any_operand First, class... Rest>
  requires detail::all_operands<Rest...>
constexpr auto try_einsum(DIMLIT_DETAIL_IN(First) first, DIMLIT_DETAIL_IN(Rest)... rest) {
  return detail::try_run<detail::einsum_rule>(detail::constant<Pattern>{}, first, rest...);
}

/// NumPy's einsum, for a pattern that is chosen at run time.
template <detail::any_operand First, class... Rest>
  requires detail::all_operands<Rest...>
[[nodiscard]] constexpr auto einsum(detail::text_ref pattern, DIMLIT_DETAIL_IN(First) first,
                                    DIMLIT_DETAIL_IN(Rest)... rest) {
  return detail::run<detail::einsum_rule>({}, pattern, first, rest...);
}

/// `einsum`, returning its error in place of raising it.
template <detail::any_operand First, class... Rest>
  requires detail::all_operands<Rest...>
constexpr auto try_einsum(detail::text_ref pattern, DIMLIT_DETAIL_IN(First) first, DIMLIT_DETAIL_IN(Rest)... rest) {
  return detail::try_run<detail::einsum_rule>(pattern, first, rest...);
}
}  // namespace dimlit
