#include "cases.hpp"

#include <support/testing.hpp>

namespace {
std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts(1);
  for (const char c : text) c == separator ? void(parts.emplace_back()) : parts.back().push_back(c);
  return parts;
}

std::vector<std::int64_t> integers(const std::vector<std::string>& texts) {
  std::vector<std::int64_t> all;
  for (const std::string& text : texts) {
    if (!text.empty()) all.push_back(std::stoll(text));
  }
  return all;
}

std::vector<dl::dyn_shape> shapes_of(std::string_view text) {
  std::vector<dl::dyn_shape> all;
  for (const std::string& one : split(text, '|')) all.push_back(dl::parse(one));
  return all;
}

dl::window window_of(const std::vector<std::string>& a) {
  const auto list = [&](std::size_t i) { return integers(split(a[i], ' ')); };
  const dl::padding padding = a[6] == "same"    ? dl::padding::same
                              : a[6] == "valid" ? dl::padding::valid
                                                : dl::padding::given;
  const dl::rounding rounding = a[7] == "ceil"    ? dl::rounding::ceil
                                : a[7] == "exact" ? dl::rounding::exact
                                                  : dl::rounding::floor;
  return {list(0), list(1), list(2), list(3), list(4), list(5), padding, rounding, std::stoll(a[8])};
}
}  // namespace

reference_case::reference_case(std::string_view text) : line(text) {
  const std::vector<std::string> fields = split(text, ';');
  rule = fields.at(0);
  operands = shapes_of(fields.at(1));
  arguments = split(fields.at(2), '|');
  expected = fields.at(3);
}

dl::result<dl::dyn_shape> reference_case::run(const std::vector<dl::dyn_shape>& shapes) const {
  const auto with_all = [&](auto call) {
    return shapes.size() == 1   ? call(shapes[0])
           : shapes.size() == 2 ? call(shapes[0], shapes[1])
                                : call(shapes[0], shapes[1], shapes[2]);
  };
  const dl::dyn_shape& a = shapes.front();
  const dl::dyn_shape& b = shapes.back();
  if (rule == "einsum") return with_all([&](const auto&... all) { return dl::try_einsum(arguments[0], all...); });
  if (rule == "rearrange") return dl::try_rearrange(a, arguments[0], arguments[1]);
  if (rule == "conv") return dl::try_conv(a, b, window_of(arguments));
  if (rule == "conv_transpose") return dl::try_conv_transpose(a, b, window_of(arguments));
  if (rule == "pool") return dl::try_pool(a, window_of(arguments));

  const std::vector<std::int64_t> n = integers(arguments);
  if (rule == "broadcast") return with_all([](const auto&... all) { return dl::try_broadcast(all...); });
  if (rule == "broadcast_to") return dl::try_broadcast_to(a, b);
  if (rule == "broadcast_by_name") return dl::try_broadcast_by_name(a, b);
  if (rule == "matmul") return dl::try_matmul(a, b);
  if (rule == "transpose") return dl::try_transpose(a, n);
  if (rule == "reshape") return dl::try_reshape(a, n);
  if (rule == "concat") return dl::try_concat(n[0], shapes);
  if (rule == "stack") return dl::try_stack(n[0], shapes);
  if (rule == "split") return dl::try_split(a, n[0], n[1]);
  if (rule == "squeeze") return dl::try_squeeze(a, n[0]);
  if (rule == "unsqueeze") return dl::try_unsqueeze(a, n[0]);
  if (rule == "flatten") return dl::try_flatten(a, n[0], n[1]);
  if (rule == "reduce")
    return n[0] != 0 ? dl::try_reduce(a, std::span{n}.subspan(1), dl::keep)
                     : dl::try_reduce(a, std::span{n}.subspan(1));
  if (rule == "slice") return dl::try_slice(a, n[0], n[1], n[2], n[3]);
  if (rule == "pad") return dl::try_pad(a, n[0], n[1], n[2]);
  if (rule == "repeat") return dl::try_repeat(a, n[0], n[1]);
  if (rule == "take_along_axis") return dl::try_take_along_axis(a, n[0], b);
  if (rule == "arange") return dl::try_arange(n[0], n[1], n[2]).transform([](const dl::dyn_shape& s) { return s; });
  if (rule == "resize") return dl::try_resize(a, n[0], n[1], n[2]);
  if (rule == "unfold") return dl::try_unfold(a, n[0], n[1], n[2]);
  if (rule == "index") {
    return shapes.size() == 2   ? dl::try_index(a, n, b)
           : shapes.size() == 3 ? dl::try_index(a, n, shapes[1], b)
                                : dl::try_index(a, n, shapes[1], shapes[2], b);
  }
  if (rule == "split_with_sizes") {
    return dl::try_split_with_sizes(a, n[0], std::span{n}.subspan(2)).transform([&](const auto& parts) {
      return parts[n[1]];
    });
  }
  REQUIRE(rule == "gather");
  return dl::try_gather(a, n[0], b);
}

void check_typed(std::string_view line, std::string_view patterns, const typed_outcome& typed) {
  const reference_case known{line};
  CAPTURE(line, patterns);
  CHECK(outcome(typed.value) == outcome(known.run(known.operands)));
  const auto foreseen = known.run(shapes_of(patterns));
  CHECK(std::string{typed.type} == (foreseen ? outcome(foreseen) : "error"));
}
