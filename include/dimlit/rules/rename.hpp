#pragma once
#include <cstddef>
#include <dimlit/engine/by_value.hpp>
#include <dimlit/shapes/axis_order.hpp>

namespace dimlit {
namespace detail {
/// Reads `old -> new` pairs, one at a time.
struct rename_reader : scanner {
  name_ref from{};
  name_ref to{};

  constexpr explicit rename_reader(text_ref pairs) noexcept : scanner(pairs.data, pairs.size) {}

  constexpr bool next() noexcept {
    skip_space();
    if (at == size || !take_one(from)) return false;
    if (!take("->")) return expected("expected '->' but found");
    if (!take_one(to)) return false;
    return at == size || take(",") || expected("expected ',' or the end but found");
  }

 private:
  constexpr bool take_one(name_ref& name) noexcept {
    if (!starts_name(skip_space())) return expected("expected a name but found");
    if (!take_name(name)) return false;
    skip_space();
    return true;
  }
};

struct rename_rule : gives_no_larger_shape {
  static constexpr const char* name = "rename";
  using on_mappings = struct rename_mapping_rule;
  using on_distributions = struct rename_distribution_rule;

  static constexpr void apply(auto& context, const shape_ref& shape, text_ref pairs) noexcept {
    axis_set renamed;
    rename_reader in{pairs};
    while (in.next()) {
      const std::size_t axis = context.find(shape, in.from ? in.from.text() : text_ref{"_"});
      if (axis == not_found) return;
      if (renamed.contains(axis))
        context.fail(errc::repeated_name) << in.from << " of " << shape << " is renamed twice";
      renamed.insert(axis);
    }
    if (in.fault.cause != nullptr) return context.fail(in.fault, pairs);
    for (std::size_t axis = 0; axis < shape.rank; ++axis) {
      name_ref next = shape.name(axis);
      for (rename_reader again{pairs}; renamed.contains(axis) && again.next();) {
        if (again.from == shape.name(axis)) next = again.to;
      }
      carry_as(context, shape, axis, next);
    }
  }
};
}  // namespace detail

/// Changes names all at once, given pairs such as `H -> rows, W -> cols`.
template <detail::literal Pairs, detail::forwarded_operand S>
[[nodiscard]] constexpr auto rename(S&& s) {
  return detail::reordering<detail::rename_rule, detail::operand_type<S>, detail::constant<Pairs>>::run(
      {}, detail::operand(static_cast<S&&>(s)), {});
}

/// `rename`, returning its error in place of raising it.
template <detail::literal Pairs, detail::forwarded_operand S>
constexpr auto try_rename(S&& s) {
  return detail::reordering<detail::rename_rule, detail::operand_type<S>, detail::constant<Pairs>>::try_run(
      detail::operand(static_cast<S&&>(s)), {});
}

/// Changes names all at once, given pairs that are chosen at run time.
template <detail::any_operand S>
[[nodiscard]] constexpr auto rename(S&& s, detail::text_ref pairs) {
  return detail::reordering<detail::rename_rule, detail::operand_type<S>, detail::text_ref>::run(
      {}, detail::operand(static_cast<S&&>(s)), pairs);
}

/// `rename`, returning its error in place of raising it.
template <detail::any_operand S>
constexpr auto try_rename(S&& s, detail::text_ref pairs) {
  return detail::reordering<detail::rename_rule, detail::operand_type<S>, detail::text_ref>::try_run(
      detail::operand(static_cast<S&&>(s)), pairs);
}

DIMLIT_DETAIL_BY_VALUE(rename, (detail::literal Text, ), (Text))
}  // namespace dimlit
