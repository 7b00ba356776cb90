#pragma once
#include <cstddef>
#include <dimlit/engine/checks.hpp>
#include <dimlit/rules/window.hpp>

namespace dimlit::detail {
/// Which axes of an image or of weights are which. `outer` and `inner` are N and C, or O and I.
struct spatial_roles {
  std::size_t outer = not_found;
  std::size_t inner = not_found;
  std::size_t spatial[max_spatial_rank]{};
  std::size_t spatial_rank = 0;
};

/// The axis with this name; else, if the one at `position` has no name, that.
[[nodiscard]] constexpr std::size_t find_role(const shape_ref& shape, char name, std::size_t position) noexcept {
  const std::size_t axis = shape.find({static_cast<name_key>(name)});
  return axis == not_found && position < shape.rank && !shape.name(position) ? position : axis;
}

constexpr void collect_spatial(auto& context, const shape_ref& shape, spatial_roles& roles) noexcept {
  std::size_t count = 0;
  for (std::size_t axis = 0; axis < shape.rank; ++axis) {
    if (axis == roles.outer || axis == roles.inner) continue;
    if (count < max_spatial_rank) roles.spatial[roles.spatial_rank++] = axis;
    ++count;
  }
  if (count == 0 || count > max_spatial_rank) {
    context.fail(errc::rank_mismatch) << shape << " has " << count << " spatial dimensions but must have 1 to 3";
  }
}

constexpr spatial_roles image_roles(auto& context, const shape_ref& image) noexcept {
  spatial_roles roles{find_role(image, 'N', 0), find_role(image, 'C', 1)};
  const bool by_position = roles.inner != not_found && !image.name(roles.inner);
  if (roles.outer == not_found && by_position) roles.outer = 0;
  if (image.rank < 2) context.fail(errc::rank_mismatch) << image << " has too few dimensions for channels and a window";
  if (roles.inner == not_found) static_cast<void>(context.find(image, "C"));
  // Without an N, a batch by another name would pass for a spatial dimension, so only the usual names will do.
  for (std::size_t axis = 0; axis < image.rank && roles.outer == not_found; ++axis) {
    if (!is_one_of(image.name(axis).text(), "C D H W ")) static_cast<void>(context.find(image, "N"));
  }
  collect_spatial(context, image, roles);
  return roles;
}

/// The weights' spatial axes come in the image's order: matched by name where both have one, else by position.
template <class Number>
constexpr spatial_roles weight_roles(rule_context<Number>& context, const shape_ref& weights, const shape_ref& image,
                                     const spatial_roles& in_image, bool transposed) noexcept {
  spatial_roles roles{find_role(weights, 'O', transposed ? 1 : 0), find_role(weights, 'I', transposed ? 0 : 1)};
  if (weights.rank != in_image.spatial_rank + 2) {
    context.fail(errc::rank_mismatch) << "the weights " << weights << " have " << counted{weights.rank, "dimension"}
                                      << " but " << image << " needs " << in_image.spatial_rank + 2;
  }
  if (roles.outer == not_found) static_cast<void>(context.find(weights, "O"));
  if (roles.inner == not_found) static_cast<void>(context.find(weights, "I"));
  if (context.failed()) return roles;
  collect_spatial(context, weights, roles);

  spatial_roles ordered = roles;
  axis_set used;
  used.insert(roles.outer);
  used.insert(roles.inner);
  for (std::size_t i = 0; i < roles.spatial_rank; ++i) {
    const name_ref name = image.name(in_image.spatial[i]);
    const std::size_t twin = name ? weights.find(name) : not_found;
    ordered.spatial[i] = twin == not_found || used.contains(twin) ? not_found : twin;
    if (ordered.spatial[i] != not_found) used.insert(twin);
  }
  for (std::size_t i = 0, spare = 0; i < roles.spatial_rank; ++i) {
    if (ordered.spatial[i] != not_found) continue;
    while (used.contains(roles.spatial[spare])) ++spare;
    ordered.spatial[i] = roles.spatial[spare++];
    aligned<Number>{context.at(image, in_image.spatial[i])}.agree(context, context.at(weights, ordered.spatial[i]));
  }
  return ordered;
}

/// Appends the image's dimensions in its own order, with new channels and spatial extents.
template <class Number>
constexpr void append_image(rule_context<Number>& context, const shape_ref& image, const spatial_roles& roles,
                            const Number& channels, auto spatial_extent) noexcept {
  for (std::size_t axis = 0, spatial = 0; axis < image.rank && !context.failed(); ++axis) {
    dimension<Number> next = context.at(image, axis);
    if (axis == roles.inner) {
      next.extent = channels;
    } else if (axis != roles.outer) {
      next.extent = spatial_extent(spatial++, next);
    }
    context.append(next);
  }
}
}  // namespace dimlit::detail
