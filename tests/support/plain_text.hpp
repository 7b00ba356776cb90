#pragma once
#include <dimlit/shape.hpp>
#include <string>

/// Whether the shortcut for plain literals keeps the text, and takes it only where the parser reads the same shape.
inline bool shortcut_agrees_with_parser(const std::string& text) {
  const dimlit::detail::shape_text<> split{text.data(), text.data() + text.size()};
  const auto kept = split.spelled_out();
  if (std::string(kept.chars, kept.size()) != text.substr(0, dimlit::max_text_size + 1)) return false;
  const dimlit::detail::outline names{split.plain};
  if (!names.is_valid()) return true;
  const auto parsed = dimlit::try_parse(text);
  bool same = parsed && parsed->rank() == names.rank();
  for (std::size_t axis = 0; same && axis < names.rank(); ++axis) {
    same = parsed->name(axis) == (names.letter(axis) == '_' ? "" : std::string(1, names.letter(axis))) &&
           (*parsed)[axis] == (names.is_open(axis) ? dimlit::dynamic : split.extents[axis]);
  }
  return same;
}
