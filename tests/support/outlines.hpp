#pragma once
#include <dimlit/shape.hpp>
#include <dimlit/syntax/outline.hpp>
#include <string>

/// Whether a literal with this text would take its type from its outline.
inline bool has_valid_outline(const std::string& text) {
  return dimlit::detail::parse_outline(dimlit::detail::outlined_text<>{text.c_str(), text.size()}.rest).is_valid;
}

/// Whether outlining keeps the text, and gives a shape only where the parser reads the same one from the whole text.
inline bool outline_agrees_with_parser(const std::string& text) {
  const dimlit::detail::outlined_text<> split{text.c_str(), text.size()};
  if (split.whole().view() != text.substr(0, dimlit::max_text_size + 1)) return false;
  const auto outline = dimlit::detail::parse_outline(split.rest);
  if (!outline.is_valid || split.product == 0) return true;
  const auto parsed = dimlit::try_parse<dimlit::max_rank>(text);
  if (!parsed || parsed->rank() != outline.rank) return false;
  std::string spelling;
  while (spelling.size() != outline.spelling_size) spelling += outline.character(spelling.size());
  std::string names;
  for (std::size_t axis = 0; axis < outline.rank; ++axis) {
    names += parsed->name(axis).empty() ? "_" : parsed->name(axis);
    if (spelling.find(',') != std::string::npos) names += ',';
    const std::int64_t extent = split.extents[outline.place_of[axis]];
    if ((*parsed)[axis] != (extent < 0 ? dimlit::dynamic : extent)) return false;
  }
  return names == spelling;
}
