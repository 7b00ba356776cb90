#pragma once
#include <cstddef>
#include <dimlit/errors/error.hpp>
#include <dimlit/syntax/to_string.hpp>
#include <string_view>

namespace dimlit::detail {
/// What fmt and std::format share. A specifier is a string's, then a style's name: `{:mlir}`, `{:>20numpy}`.
template <class StringFormatter, class ParseContext>
class styled_formatter {
 public:
  constexpr auto parse(ParseContext& context) {
    std::string_view specifier{context.begin(), context.end()};
    std::size_t size = 0;
    for (int depth = 0; size < specifier.size() && (specifier[size] != '}' || depth-- > 0); ++size) {
      depth += specifier[size] == '{' ? 1 : 0;
    }
    specifier = specifier.substr(0, size);
    int index = 0;
    for (const std::string_view name : {"named", "executorch", "tosa", "mlir", "numpy", "list"}) {
      if (specifier.ends_with(name)) {
        style_ = index;
        ParseContext rest{specifier.substr(0, size - name.size())};
        // What the string's formatter leaves unread makes the library report an invalid specifier.
        const auto unread = rest.end() - text_.parse(rest);
        return context.begin() + (unread == 0 ? static_cast<std::ptrdiff_t>(size) : 0);
      }
      ++index;
    }
    return text_.parse(context);
  }

  template <renderable T, class Context>
  auto format(const T& value, Context& context) const {
    const auto put = [&](const auto& rendered) { return text_.format(rendered.view(), context); };
    switch (style_) {
      case 1:
        return put(dimlit::to_string<styles::executorch>(value));
      case 2:
        return put(dimlit::to_string<styles::tosa>(value));
      case 3:
        return put(dimlit::to_string<styles::mlir>(value));
      case 4:
        return put(dimlit::to_string<styles::numpy>(value));
      case 5:
        return put(dimlit::to_string<styles::list>(value));
      default:
        return put(dimlit::to_string(value));
    }
  }

 private:
  StringFormatter text_;
  int style_ = 0;
};

template <class StringFormatter>
struct text_formatter : StringFormatter {
  template <std::size_t Capacity, class Context>
  auto format(const fixed_string<Capacity>& value, Context& context) const {
    return StringFormatter::format(value.view(), context);
  }

  template <class Context>
  auto format(const error& value, Context& context) const {
    return StringFormatter::format(value.message(), context);
  }
};
}  // namespace dimlit::detail
