#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/distribution.hpp>
#include <dimlit/integrations/pictures.hpp>
#include <string>
#include <utility>
#include <vector>

// A page of HTML that shows what some distributions do in a mapping.
namespace dimlit {
namespace detail {
struct access_figures {
  access_width width;
  int conflicts;
  int sectors;
};

template <std::size_t Count>
struct report_rule : asks_accesses<plain_array<access_figures, Count + 1>> {
  static constexpr const char* name = "report";

  template <class Number>
  static constexpr plain_array<access_figures, Count + 1> apply(rule_context<Number>& context,
                                                                const mapping_ref& mapping,
                                                                const input_number& element_bits,
                                                                const auto&... tables) noexcept {
    [[maybe_unused]] const access_width widest = widest_access(context, element_bits);
    [[maybe_unused]] const auto figures_of = [&](const factor_table& table) {
      const tile_accesses<Number> accesses{{context, mapping}, table, widest};
      return access_figures{accesses.width(), accesses.conflicts(mapping.swizzle, bank_service{accesses.width()}),
                            accesses.sectors()};
    };
    return {{figures_of(tables)...}};
  }
};

class report_page {
 public:
  // NOLINTNEXTLINE(modernize-pass-by-value): moving a mapping copies it
  report_page(const dyn_mapping& mapping, std::int64_t element_bits) : mapping_(mapping), element_bits_(element_bits) {}

  void add_access(const char* text, const factor_table& table, const access_figures& found) {
    const std::string nth = std::to_string(++accesses_);
    const std::int64_t fewest =
        divide_up(smaller(table.threads(), warp_size) * found.width.bits(), std::int64_t{8} * sector_bytes);
    figures_ += "<tr><td>" + nth + "<td><code>" + escaped(text) + "</code>" +
                message("<td>", found.width.vector, "<td>", divide_up(found.width.bits(), 8),
                        found.conflicts == 0 ? "<td>" : "<td class='slow'>", found.conflicts + 1,
                        found.sectors <= fewest ? "<td>" : "<td class='slow'>", found.sectors, "<td>", fewest, "\n")
                    .c_str();
    const shape_ref shape = access::ref(mapping_.shape());
    tiles_ += "<h2>Access " + nth + ", by thread</h2>\n" + grid([&](const std::int64_t* index, std::int64_t /*flat*/) {
                std::int64_t thread = 0;
                for (const tile_factor& next : table) {
                  if (next.holder != the_thread || next.axis == copies) continue;
                  thread += next.digit_of_index(index[shape.find(table.tile.name(next.axis))]) * next.weight;
                }
                return thread;
              });
  }

  [[nodiscard]] std::string text() const {
    const std::string title = escaped(dimlit::to_string(mapping_).c_str());
    std::string page =
        "<!doctype html>\n<html lang='en'>\n<meta charset='utf-8'>\n<title>" + title + "</title>\n" + style;
    for (int colour = 0; colour != 32; ++colour)
      page += ".c" + std::to_string(colour) + " { background: " + fill_of(colour) + " }\n";
    page += "</style>\n<h1><code>" + title + "</code></h1>\n" +
            message("<p>An element has ", element_bits_, " bits. The banks are NVIDIA's.").c_str();
    if (rows() * columns() < mapping_.size()) {
      page += message(" The pictures show the first ", rows(), " rows and ", columns(),
                      " columns, at index 0 of any other dimension.")
                  .c_str();
    }
    if (accesses_ != 0) page += headings + figures_ + "</table>\n";
    return page + "<h2>By bank</h2>\n" + grid([&](const std::int64_t* /*index*/, std::int64_t flat) {
             return std::int64_t{bank_of(mapping_.flat(flat), element_bits_)};
           }) +
           tiles_ + "</html>\n";
  }

 private:
  static constexpr std::int64_t max_side = 256;
  static constexpr const char* style =
      "<style>\n"
      "body { font: 15px sans-serif; margin: 2em; color: black; background: white }\n"
      "h1, h2 { font-size: 1.2em }\n"
      "table { border-collapse: collapse }\n"
      "td, th { border: 1px solid #999; padding: .3em .7em; text-align: left }\n"
      ".slow { color: #b00; font-weight: bold }\n"
      ".tile { font: 10px monospace }\n"
      ".tile td, .tile th { padding: 1px; min-width: 19px; text-align: center; font-weight: normal }\n"
      ".tile th { border: none; color: #666 }\n";
  static constexpr const char* headings =
      "\n<p>Bank passes are the most that a group of lanes needs if this is shared memory. Sectors are the most that a "
      "warp touches if it is global memory.\n<table>\n<tr><th>Access<th>Distribution<th>Vector<th>Bytes<th>Bank "
      "passes<th>Sectors<th>Sectors if packed\n";

  [[nodiscard]] std::int64_t side(std::size_t from_end) const {
    if (mapping_.size() == 0) return 0;
    return mapping_.rank() < from_end ? 1 : smaller(mapping_.shape()[mapping_.rank() - from_end], max_side);
  }
  [[nodiscard]] std::int64_t rows() const { return side(2); }
  [[nodiscard]] std::int64_t columns() const { return side(1); }

  /// A table of the last two dimensions. Neighbours for which `number_of(index, flat)` is the same share a cell.
  [[nodiscard]] std::string grid(const auto& number_of) const {
    const std::size_t rank = mapping_.rank();
    const auto number_at = [&](std::int64_t row, std::int64_t column) {
      std::int64_t index[default_capacity]{};
      if (rank >= 2) index[rank - 2] = row;
      if (rank >= 1) index[rank - 1] = column;
      std::int64_t flat = 0;
      for (std::size_t left = rank; left != 0; --left) flat = flat * mapping_.shape()[left - 1] + index[left - 1];
      return number_of(index, flat);
    };
    std::string table = "<table class='tile'>\n<tr><th>";
    for (std::int64_t column = 0; column != columns(); ++column) table += "<th>" + std::to_string(column);
    for (std::int64_t row = 0; row != rows(); ++row) {
      table += "\n<tr><th>" + std::to_string(row);
      for (std::int64_t column = 0, end = 1; column != columns(); column = end++) {
        const std::int64_t shown = number_at(row, column);
        while (end != columns() && number_at(row, end) == shown) ++end;
        table += message("<td class='c", shown % 32, "' colspan='", end - column, "'>", shown).view();
      }
    }
    return table + "\n</table>\n";
  }

  dyn_mapping mapping_;
  std::int64_t element_bits_;
  int accesses_ = 0;
  std::string figures_;
  std::string tiles_;
};

template <class T, class Figures, class... Distributions>
[[nodiscard]] auto page_of(const Figures& found, [[maybe_unused]] const auto& m,
                           [[maybe_unused]] const Distributions&... distributions) {
  if constexpr (is_placeholder<Figures> || std::is_same_v<Figures, result<void>>) {
    return found;
  } else if constexpr (requires { found.has_value(); }) {
    return found.transform([&](const auto& figures) { return detail::page_of<T>(figures, m, distributions...); });
  } else {
    report_page page{dyn_mapping{m}, element_bits_of<T>::value};
    [[maybe_unused]] const access_figures* next = found.at;
    (page.add_access(dimlit::to_string(distributions).c_str(), fixed_value<Distributions>, *next++), ...);
    return page.text();
  }
}
}  // namespace detail

/// A page of HTML, with no scripts. For each distribution it gives the vector, the bank passes and the sectors, and
/// colours the tile by thread. It also colours the tile by bank.
template <class T, detail::any_operand Mapping, detail::any_operand... Distributions>
[[nodiscard]] auto report(const Mapping& m, const Distributions&... ds) {
  using rule = detail::report_rule<sizeof...(Distributions)>;
  return detail::page_of<T>(detail::run<rule>({}, m, detail::element_bits_of<T>{}, ds...), m, ds...);
}

/// `report`, returning its error in place of raising it.
template <class T, detail::any_operand Mapping, detail::any_operand... Distributions>
auto try_report(const Mapping& m, const Distributions&... ds) {
  using rule = detail::report_rule<sizeof...(Distributions)>;
  return detail::page_of<T>(detail::try_run<rule>(m, detail::element_bits_of<T>{}, ds...), m, ds...);
}
}  // namespace dimlit
