#pragma once
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <dimlit/mappings/algebra/banks.hpp>
#include <dimlit/syntax/to_string.hpp>
#include <string>
#include <vector>

// A grid of labelled cells, as text and as SVG.
namespace dimlit::detail {
struct picture {
  struct cell {
    std::string label;
    std::string note{};
    int colour = -1;  ///< From 0 to 31, or none.
  };

  std::string title;
  std::size_t rows = 0;
  std::size_t columns = 0;
  std::vector<cell> cells{};  ///< The first dimension fastest, as `flat` counts.

  [[nodiscard]] const cell& at(std::size_t row, std::size_t column) const { return cells[row + rows * column]; }

  [[nodiscard]] std::size_t widest_label() const {
    std::size_t width = std::to_string(columns - 1).size();
    for (const cell& next : cells) width = (std::max)({width, next.label.size(), next.note.size()});
    return width;
  }
};

[[nodiscard]] inline std::string as_text(const picture& grid) {
  const auto padded = [](const std::string& text, std::size_t width) {
    return std::string(width - text.size(), ' ') + text;
  };
  const std::size_t width = grid.widest_label() + 1;
  const std::size_t margin = std::to_string(grid.rows - 1).size();
  std::string out = grid.title + "\n" + std::string(margin + 2, ' ');
  for (std::size_t column = 0; column != grid.columns; ++column) out += padded(std::to_string(column), width);
  out += "\n" + padded("+", margin + 2) + std::string(grid.columns * width, '-') + "\n";
  for (std::size_t row = 0; row != grid.rows; ++row) {
    out += padded(std::to_string(row), margin) + " |";
    for (std::size_t column = 0; column != grid.columns; ++column) out += padded(grid.at(row, column).label, width);
    out += "\n";
  }
  return out;
}

/// Eight hues in four shades, all light enough for black text. Any eight in a row differ in hue, as do the multiples
/// of 4.
[[nodiscard]] inline std::string fill_of(int colour) {
  if (colour < 0) return "white";
  const int hues[] = {0, 32, 56, 110, 170, 208, 255, 305};
  return message("hsl(", hues[(colour + colour / 8) % 8], ",", 85 - colour / 8 * 14, "%,", 87 - colour / 8 * 8, "%)")
      .c_str();
}

/// Text for SVG or HTML.
[[nodiscard]] inline std::string escaped(const std::string& words) {
  std::string out;
  for (const char c : words) out += c == '<' ? "&lt;" : c == '>' ? "&gt;" : std::string(1, c);
  return out;
}

/// The bank of NVIDIA's shared memory that an element starts in.
[[nodiscard]] constexpr int bank_of(std::int64_t offset, std::int64_t element_bits) noexcept {
  constexpr memory_banks nvidia;
  constexpr std::int64_t period = std::int64_t{8} * nvidia.count * nvidia.bytes;
  return static_cast<int>((offset % period + period) * element_bits % period / 8 / nvidia.bytes);
}

[[nodiscard]] inline std::string as_svg(const picture& grid) {
  constexpr std::size_t letter = 7;  // The width of a character, in pixels.
  constexpr std::size_t left = 34;
  constexpr std::size_t top = 46;
  const bool has_notes = std::ranges::any_of(grid.cells, [](const auto& next) { return !next.note.empty(); });
  const std::size_t width = std::max<std::size_t>(grid.widest_label() * letter + 10, 28);
  const std::size_t height = has_notes ? 32 : 24;
  std::string out;
  const auto put = [&](const auto&... parts) { out += message(parts...).view(); };
  const auto put_text = [&](std::size_t x, std::size_t y, const char* style, const std::string& words) {
    put("<text x='", x, "' y='", y, "'", style, ">");
    out += escaped(words) + "</text>";
  };
  put("<svg xmlns='http://www.w3.org/2000/svg' width='",
      (std::max)(left + grid.columns * width, left + grid.title.size() * (letter + 1)) + 8, "' height='",
      top + grid.rows * height + 8, "' font-family='monospace' font-size='11' text-anchor='middle'>\n",
      "<rect width='100%' height='100%' fill='white'/>\n");
  put_text(left, 18, " font-size='13' text-anchor='start'", grid.title);
  for (std::size_t column = 0; column != grid.columns; ++column) {
    put_text(left + column * width + width / 2, top - 6, " fill='#666'", std::to_string(column));
  }
  for (std::size_t row = 0; row != grid.rows; ++row) {
    const std::size_t y = top + row * height;
    out += "\n";
    put_text(left / 2, y + height / 2 + 4, " fill='#666'", std::to_string(row));
    for (std::size_t column = 0; column != grid.columns; ++column) {
      const picture::cell& next = grid.at(row, column);
      const std::size_t x = left + column * width;
      put("<rect x='", x, "' y='", y, "' width='", width, "' height='", height, "' fill='", fill_of(next.colour),
          "' stroke='#888'/>");
      put_text(x + width / 2, y + (has_notes ? 14 : 16), "", next.label);
      if (has_notes) put_text(x + width / 2, y + 26, " font-size='9'", next.note);
    }
  }
  return out + "\n</svg>\n";
}
}  // namespace dimlit::detail
