#pragma once
#include <cstddef>
#include <dimlit/errors/error.hpp>
#include <dimlit/syntax/scanner.hpp>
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
    for (const std::string_view name : {"named", "executorch", "tosa", "mlir", "numpy", "list", "cute"}) {
      if (specifier.ends_with(name)) {
        style_ = index;
        // What is left unread makes the library report an invalid specifier.
        const bool is_valid = take_options(specifier.substr(0, size - name.size()), context);
        return context.begin() + (is_valid ? static_cast<std::ptrdiff_t>(size) : 0);
      }
      ++index;
    }
    return text_.parse(context);
  }

  template <renderable T, class Context>
  auto format(const T& value, Context& context) const {
    StringFormatter text = text_;
    if (ParseContext options{numbered_.view()}; !numbered_.empty()) text.parse(options);
    const auto put = [&](const auto& rendered) { return text.format(rendered.view(), context); };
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
      case 6:
        return put(dimlit::to_string<styles::cute>(value));
      default:
        return put(dimlit::to_string(value));
    }
  }

 private:
  using options_text = fixed_string<127>;

  /// The string's formatter must not see the style's name, so it gets a context of its own, which knows nothing of the
  /// other arguments. A width or precision in braces is therefore checked here as a 1, and read again when formatting.
  constexpr bool take_options(std::string_view options, ParseContext& context) {
    if (options.size() > options_text::capacity() / 2) return false;
    options_text plain;
    options_text numbered;
    for (std::size_t at = 0; at != options.size(); ++at) {
      const bool is_field = options[at] == '{';
      append_text(plain, is_field ? "1" : &options[at], 1);
      append_text(numbered, &options[at], 1);
      if (!is_field) continue;
      const std::size_t end = options.find('}', at);
      if (end == std::string_view::npos) return false;
      number_field(options.substr(at + 1, end - at - 1), context, numbered);
      at = end;
    }
    if (numbered != plain) numbered_ = numbered;
    ParseContext checked{plain.view()};
    return text_.parse(checked) == checked.end();
  }

  /// Appends what names a field's argument, and the closing brace.
  static constexpr void number_field(std::string_view given, ParseContext& context, options_text& out) {
    if (given.empty()) {
      const auto position = dimlit::message(context.next_arg_id());
      append_text(out, position.data(), position.size());
    } else if (std::int64_t position = 0; is_digit(given[0])) {
      scanner{given.data(), given.size()}.take_number(position);
      context.check_arg_id(static_cast<decltype(context.next_arg_id())>(position));
    }
    append_text(out, given.data(), given.size());
    append_text(out, "}", 1);
  }

  StringFormatter text_;
  options_text numbered_;  ///< The options with each field's argument spelled out, if they have fields.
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
