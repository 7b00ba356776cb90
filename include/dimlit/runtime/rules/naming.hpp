#pragma once
#include <cstddef>
#include <dimlit/runtime/engine/checks.hpp>

namespace dimlit::detail {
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

struct rename_rule {
  static constexpr const char* name = "rename";
  static constexpr bool only_reorders = true;

  static constexpr void apply(auto& rule, const shape_ref& shape, text_ref pairs) noexcept {
    axis_set renamed;
    rename_reader in{pairs};
    while (in.next()) {
      const std::size_t axis = rule.find(shape, in.from ? in.from.text() : text_ref{"_"});
      if (axis == not_found) return;
      if (renamed.contains(axis)) rule.fail(errc::repeated_name) << in.from << " of " << shape << " is renamed twice";
      renamed.insert(axis);
    }
    if (in.fault.cause != nullptr) return rule.fail(in.fault, pairs);
    for (std::size_t axis = 0; axis < shape.rank; ++axis) {
      dimension next = rule.at(shape, axis);
      for (rename_reader again{pairs}; renamed.contains(axis) && again.next();) {
        if (again.from == shape.name(axis)) next.name = again.to;
      }
      append_new(rule, next);
    }
  }
};

struct with_names_rule {
  static constexpr const char* name = "with_names";
  static constexpr bool only_reorders = true;

  static constexpr void apply(auto& rule, const shape_ref& shape, const auto& names) noexcept {
    std::size_t count = 0;
    rule.for_each_name(names, [&](const name_ref& given) {
      if (count < shape.rank) append_new(rule, {rule.at(shape, count).extent, given});
      ++count;
    });
    if (count != shape.rank) {
      rule.fail(errc::rank_mismatch) << "got " << counted{count, "name"} << " for the "
                                     << counted{shape.rank, "dimension"} << " of " << shape;
    }
  }
};
}  // namespace dimlit::detail
