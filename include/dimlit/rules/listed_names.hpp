#pragma once
#include <cstddef>
#include <dimlit/engine/checks.hpp>

namespace dimlit::detail {
/// A name of a list that the shape lacks.
template <class Names>
struct absent_listed_name {
  const shape_ref& shape;
  name_ref wanted;
  const Names& names;
  bool lists_all;

  constexpr void print(auto out) const noexcept {
    if (!wanted) {
      out << "'_' stands for no dimension of " << shape;
    } else if constexpr (std::is_same_v<Names, text_ref>) {
      if (shape.find(to_name(names)) != not_found) {
        out << quoted{names} << " lists one dimension a letter, which " << shape << " lacks; did you mean '" << names
            << ",'?";
      } else {
        out << absent_name{shape, wanted.text(), lists_all ? only_unlisted() : not_found};
      }
    } else {
      out << absent_name{shape, wanted.text()};
    }
  }

  /// If the list leaves out just one of the shape's names, that is likely the one it misspelt.
  [[nodiscard]] constexpr std::size_t only_unlisted() const noexcept {
    axis_set listed;
    for (dimension_reader in{names.data, names.size, grammar::layout}; in.next();) {
      if (const std::size_t axis = shape.find(in.name); axis != not_found) listed.insert(axis);
    }
    std::size_t only = not_found;
    for (std::size_t axis = 0; axis < shape.rank; ++axis) {
      if (listed.contains(axis) || !shape.name(axis)) continue;
      if (only != not_found) return not_found;
      only = axis;
    }
    return only;
  }
};

/// Calls `visit` with the axis of each listed name, and returns them all. None may be absent or repeated.
template <class Names>
DIMLIT_DETAIL_INLINE constexpr axis_set for_each_listed(auto& context, const shape_ref& shape, const Names& names,
                                                        bool lists_all, auto visit) noexcept {
  axis_set listed;
  context.for_each_name(names, [&](const name_ref& name) DIMLIT_DETAIL_INLINE_LAMBDA {
    const std::size_t axis = name ? shape.find(name) : not_found;
    if (axis == not_found) {
      context.fail(errc::unknown_name) << absent_listed_name<Names>{shape, name, names, lists_all};
    } else if (listed.contains(axis)) {
      context.fail(errc::repeated_name) << "the name " << name << " is listed twice for " << shape;
    } else {
      listed.insert(axis);
      visit(axis);
    }
  });
  return listed;
}
}  // namespace dimlit::detail
