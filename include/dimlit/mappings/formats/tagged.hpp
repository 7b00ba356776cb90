#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/mappings/results/gives_any_mapping.hpp>
#include <dimlit/syntax/scanner.hpp>

namespace dimlit {
namespace detail {
/// A format tag: its letters, and then its blocks, each list outermost first.
template <class Number>
struct format_tag {
  struct part {
    std::size_t axis;
    std::int64_t block;  ///< 0 for one of the letters.
  };

  part parts[max_mapping_modes];
  std::size_t count = 0;

  constexpr format_tag(rule_context<Number>& context, const shape_ref& shape, text_ref tag) noexcept {
    scanner in{tag.data, tag.size};
    axis_set listed;
    for (in.skip_space(); continues_name(in.peek()) && in.fault.cause == nullptr; ++in.at) {
      const std::size_t start = in.at;
      std::int64_t block = 0;
      if (is_digit(in.peek()) && in.take_number(block) && block == 0) {
        in.fail({errc::invalid_argument, "a block cannot have the size", "", start});
      } else if (block == 0 && count != 0 && parts[count - 1].block != 0) {
        in.expected("expected a block's size but found");
      } else if (!starts_name(in.peek())) {
        in.expected("expected the letter of a block but found");
      } else if (count == max_mapping_modes) {
        in.fail({errc::limit_exceeded, "too many modes with", "; the limit is ", start, 0, max_mapping_modes});
      } else if (const std::size_t axis = find_letter(context, shape, tag, in.at); axis == not_found) {
        return;
      } else if (block == 0 && listed.contains(axis)) {
        in.fail({errc::repeated_name, "repeated letter", "", start});
      } else {
        if (block == 0) listed.insert(axis);
        parts[count++] = {axis, block};
      }
    }
    if (in.fault.cause == nullptr) in.skip_space();
    if (in.at < in.size) in.expected("expected a letter or a block but found");
    if (in.fault.cause != nullptr) context.fail(in.fault, tag);
    for (std::size_t axis = 0; axis != shape.rank; ++axis) {
      if (listed.contains(axis)) continue;
      context.fail(errc::missing_name) << quoted{tag, '"'} << " has no letter for " << context.at(shape, axis);
    }
  }

 private:
  static constexpr std::size_t find_letter(rule_context<Number>& context, const shape_ref& shape, text_ref tag,
                                           std::size_t at) noexcept {
    const char other_case = static_cast<char>(tag.data[at] ^ ('a' - 'A'));
    const std::size_t same = shape.find(to_name(tag.data + at, 1));
    const std::size_t other = shape.find(to_name(&other_case, 1));
    if ((same == not_found) != (other == not_found)) return smaller(same, other);
    context.fail(same == not_found ? errc::unknown_name : errc::repeated_name)
        << "the letter " << quoted{{tag.data + at, 1}} << " of " << quoted{tag, '"'} << " names "
        << (same == not_found ? "no dimension" : "two dimensions") << " of " << shape;
    return not_found;
  }
};

struct tagged_rule : gives_any_mapping {
  static constexpr const char* name = "tagged";
  static constexpr kinds takes = kind::shape;

  template <class Number>
  static constexpr void apply(rule_context<Number>& context, short_list<Number>& out, const shape_ref& shape,
                              text_ref text) noexcept {
    const format_tag<Number> tag{context, shape, text};
    if (!require_extents(context, shape)) return;
    mode_of<Number> modes[max_mapping_modes];
    Number rest[max_mapping_modes];
    for (std::size_t axis = 0; axis != shape.rank; ++axis) rest[axis] = context.at(shape, axis).extent;
    Number stride = 1;
    for (std::size_t left = tag.count; left != 0; --left) {
      const auto [axis, block] = tag.parts[left - 1];
      modes[left - 1] = {block != 0 ? block : rest[axis], stride};
      if (block != 0) rest[axis] = context.divide_up(rest[axis], block);
      // This is exact if the extents pass their check below, and since there are no gaps, so do the offsets.
      stride = context.saturating_multiply(stride, modes[left - 1].extent);
    }
    for (std::size_t axis = 0; axis != shape.rank; ++axis) {
      for (std::size_t left = tag.count; left != 0; --left) {
        if (tag.parts[left - 1].axis == axis) out.push(modes[left - 1].extent, modes[left - 1].stride);
      }
      out.resize(context.at(shape, axis).extent);
      out.close();
    }
    out.names = &shape;
    append_dimensions(out, names_from{&shape});
  }
};
}  // namespace detail

/// The layout that a oneDNN or TVM format tag names, such as `nhwc`, `nChw16c` or `OIhw4i16o4i`. Its letters are the
/// shape's names in either case.
template <detail::literal Tag, detail::any_operand S>
[[nodiscard]] constexpr auto tagged(DIMLIT_DETAIL_IN(S) s) {
  return detail::run<detail::tagged_rule>({}, s, detail::constant<Tag>{});
}

/// `tagged`, returning its error in place of raising it.
template <detail::literal Tag, detail::any_operand S>
constexpr auto try_tagged(DIMLIT_DETAIL_IN(S) s) {
  return detail::try_run<detail::tagged_rule>(s, detail::constant<Tag>{});
}

/// The `dyn_mapping` that a oneDNN or TVM format tag names.
template <detail::any_operand S>
[[nodiscard]] constexpr auto tagged(DIMLIT_DETAIL_IN(S) s, detail::text_ref tag) {
  return detail::run<detail::tagged_rule>({}, s, tag);
}

/// `tagged`, returning its error in place of raising it.
template <detail::any_operand S>
constexpr auto try_tagged(DIMLIT_DETAIL_IN(S) s, detail::text_ref tag) {
  return detail::try_run<detail::tagged_rule>(s, tag);
}
}  // namespace dimlit
