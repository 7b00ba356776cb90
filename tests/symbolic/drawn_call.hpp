#pragma once
#include <dimlit/symbolic.hpp>
#include <span>
#include <string>
#include <vector>

#include "drawn_expression.hpp"

/// A user's rule that uses all the arithmetic there is.
struct blocks_rule {
  static constexpr const char* name = "blocks";

  static constexpr void apply(dimlit::rule_builder& rule, dimlit::rule_operand s, dimlit::rule_extent block) {
    const auto last = rule.at(s, -1);
    rule.append(rule.divide(rule.at_least(rule.at(s, 0), 2), block, dimlit::rounding::ceil));
    rule.append("R", rule.subtract(rule.multiply(last, 3), rule.divide(last, 2)));
    rule.append(rule.broadcast(rule.add(last, 1), 1));
  }
};

/// A random call of any rule, whose other operands mostly fit the first.
class drawn_call {
 public:
  static constexpr std::array rules{"append",
                                    "array_split",
                                    "blocks",
                                    "broadcast",
                                    "broadcast_by_name",
                                    "broadcast_to",
                                    "concat",
                                    "conv",
                                    "conv_transpose",
                                    "einsum",
                                    "flatten",
                                    "gather",
                                    "match",
                                    "matmul",
                                    "pad",
                                    "permute",
                                    "pool",
                                    "rearrange",
                                    "reduce",
                                    "refine",
                                    "relayout",
                                    "rename",
                                    "repeat",
                                    "reshape",
                                    "reshape_to",
                                    "select",
                                    "slice",
                                    "split",
                                    "squeeze",
                                    "stack",
                                    "tile_grid",
                                    "transpose",
                                    "unsqueeze",
                                    "with_extents",
                                    "arange",
                                    "index",
                                    "resize",
                                    "split_with_sizes",
                                    "take_along_axis",
                                    "unfold"};

  std::string_view rule;
  std::vector<dimlit::dyn_symbolic> shapes;
  std::vector<dimlit::expr> numbers;

  drawn_call(const chooser& below, const dimlit::dyn_symbolic& first, const char* where)
      : rule(rules[below(static_cast<unsigned>(rules.size()))]),
        shapes{first},
        axis_(below(rank())),
        variant_(below(4)) {
    const auto any = [&](std::int64_t least) -> dimlit::expr {
      const char* const all[] = {"a", "b", "past_length", "a + 1", "b - 2", "2*b", "a//2", "-a", "min(a, 3)"};
      return below(2) == 0 ? least + below(5) : dimlit::expr{std::string{all[below(9)]} + where};
    };
    std::vector<dimlit::expr> other;
    for (unsigned axis = 0; axis != rank(); ++axis) other.push_back(below(16) == 0 ? any(0) : first[axis]);
    numbers = {any(rule == "slice" || rule == "pad" ? -2 : 0), any(-1), below(3) == 0 ? any(-3) : 1 + below(3)};
    if (rule.starts_with("broadcast") && rule != "broadcast_by_name") other[axis_] = other[axis_] == 1 ? any(1) : 1;
    if (rule == "concat" || rule == "take_along_axis") other[axis_] = any(0);
    if (rule == "split_with_sizes" && variant_ != 0) numbers[1] = first[axis_] - numbers[0] - numbers[2];
    if (rule == "matmul" || rule == "einsum") other = {other.back(), any(1)};
    if (rule == "match") other = {other.back() + 1, other.back() / 2, variant_ == 0 ? 1 : other.back()};
    if (rule == "slice" && variant_ < 2) numbers[1] = variant_ == 0 ? INT64_MAX : -INT64_MAX;
    if (rule.starts_with("reshape")) {
      other[0] *= other.back();
      if (rank() > 1) other.pop_back();
      if (rule == "reshape" && variant_ != 0)
        other = variant_ == 1 ? std::vector{any(1), {-1}} : std::vector{other[0], {-1}, any(1)};
      numbers = other;
    }
    if (rule.starts_with("conv") || rule == "pool") draw_window(below, other, any(1));
    const auto second = dimlit::try_make<dimlit::dyn_symbolic>(other);
    shapes.push_back(second ? *second : first);
    if (rule == "broadcast_to" && variant_ != 0) std::swap(shapes[0], shapes[1]);
  }

  drawn_call(std::string_view name, unsigned axis, unsigned variant, const dimlit::window& sliding)
      : rule(name), axis_(axis), variant_(variant), window_(sliding) {}

  /// On symbolic shapes and expressions, or on plain shapes and integers.
  template <class S, class Number>
  [[nodiscard]] dimlit::result<S> run(const S& a, const S& b, const std::vector<Number>& n) const {
    namespace dl = dimlit;
    if (rule == "append") return dl::try_append(a, "Z", n[0]);
    if (rule == "arange") return dl::try_arange(n[0], n[1], n[2]).transform([](const S& counted) { return counted; });
    if (rule == "index") return variant_ < 2 ? dl::try_index(a, axis_, b) : dl::try_index(a, {0, -1}, b, b);
    if (rule == "resize") return dl::try_resize(a, axis_, n[0], n[2]);
    if (rule == "take_along_axis") return dl::try_take_along_axis(a, axis_, b);
    if (rule == "unfold") return dl::try_unfold(a, axis_, n[0], n[2]);
    if (rule == "split_with_sizes") {
      return dl::try_split_with_sizes(a, axis_, n).transform([&](const auto& parts) { return parts[variant_ % 3]; });
    }
    if (rule == "array_split") {
      return dl::try_array_split(a, axis_, variant_ + 1).transform([&](const auto& parts) {
        return parts[variant_ / 2];
      });
    }
    if (rule == "blocks") return dl::try_apply_rule<blocks_rule>(a, n[0]);
    if (rule == "broadcast") return dl::try_broadcast(a, b);
    if (rule == "broadcast_to") return dl::try_broadcast_to(a, b);
    if (rule == "concat") return dl::try_concat(axis_, std::vector{a, b, a});
    if (rule == "conv") return dl::try_conv(a, b, window_);
    if (rule == "conv_transpose") return dl::try_conv_transpose(a, b, window_);
    if (rule == "einsum") return dl::try_einsum("...i,ij->j...", a, b);
    if (rule == "flatten") return dl::try_flatten(a, axis_, -1);
    if (rule == "gather") return dl::try_gather(a, axis_, b);
    if (rule == "match") return dl::try_match(variant_ < 2 ? "*_ n, n+1 n//2 #n" : "... 2*k+1, 2*k+2 k #m", a, b);
    if (rule == "matmul") return dl::try_matmul(a, b);
    if (rule == "pad") return dl::try_pad(a, axis_, n[0], n[1]);
    if (rule == "pool") return dl::try_pool(a, window_);
    if (rule == "rearrange") {
      return variant_ < 2 ? dl::try_rearrange(a, "... (x p) -> p ... x", variant_ == 0 ? "p=2" : "p=4")
                          : dl::try_rearrange<"(p x) ... y -> ... (y p) x">(a, dl::at<"p">(n[0]));
    }
    if (rule == "reduce") return dl::try_reduce(a, axis_, dl::keep);
    if (rule == "refine") return dl::try_refine(a, b);
    if (rule == "repeat") return dl::try_repeat(a, axis_, n[0]);
    if (rule == "reshape") return dl::try_reshape(a, n);
    if (rule == "reshape_to") return dl::try_reshape(a, b);
    if (rule == "slice") return dl::try_slice(a, axis_, n[0], n[1], n[2]);
    if (rule == "split") return dl::try_split(a, axis_, n[0]);
    if (rule == "squeeze") return dl::try_squeeze(a, axis_);
    if (rule == "stack") return dl::try_stack(axis_, a, b);
    if (rule == "transpose") return dl::try_transpose(a);
    if (rule == "unsqueeze") return dl::try_unsqueeze(a, axis_);
    if (rule == "with_extents") return dl::try_with_extents(a, axis_, n[0]);
    return run_by_name(a, b).transform([](const S& named) { return dl::with_names(named, names(named.rank(), "_")); });
  }

 private:
  [[nodiscard]] unsigned rank() const { return static_cast<unsigned>(shapes[0].rank()); }

  static std::string names(std::size_t count, const char* same = nullptr) {
    std::string all;
    for (std::size_t i = 0; i != count; ++i)
      all += (same != nullptr ? same : std::string{static_cast<char>('A' + i)}) + ",";
    return all;
  }

  template <class S>
  [[nodiscard]] dimlit::result<S> run_by_name(const S& unnamed, const S& b) const {
    namespace dl = dimlit;
    const std::string all = names(unnamed.rank());
    const S a = dl::with_names(unnamed, all);
    if (rule == "broadcast_by_name") return dl::try_broadcast_by_name(a, dl::with_names(b, names(b.rank())));
    if (rule == "permute") return dl::try_permute(a, all.substr(2) + "A");
    if (rule == "relayout") return dl::try_relayout(a, "Z," + all.substr(variant_ == 0 ? 2 : 0));
    if (rule == "rename") return dl::try_rename(a, "A -> first");
    if (rule == "select") return dl::try_select(a, all.substr(2 * std::size_t{axis_}));
    return dl::try_tile_grid<"A=4">(a);
  }

  void draw_window(const chooser& below, std::vector<dimlit::expr>& weights, const dimlit::expr& size) {
    if (rank() < 3) return;
    window_.stride = 1 + below(3);
    window_.dilation = 1 + below(2);
    window_.padding = static_cast<dimlit::padding>(below(2) * below(3));
    window_.rounding = static_cast<dimlit::rounding>(below(3));
    if (window_.padding == dimlit::padding::given) {
      window_.pad_before = below(3);
      window_.pad_after = below(3);
    }
    if (rule == "pool") window_.size = 1 + below(3);
    weights[0] = 4;
    if (rule == "conv_transpose") std::swap(weights[0], weights[1]);
    for (unsigned axis = 2; axis != rank(); ++axis) weights[axis] = below(4) == 0 ? size : 1 + below(3);
  }

  unsigned axis_;
  unsigned variant_;
  dimlit::window window_{};
};

inline dimlit::dyn_symbolic draw_shape(const chooser& below, const char* where) {
  const char* const extents[] = {
      "1",   "2",   "4",       "6",    "0",         "a",          "a",    "b", "b", "past_length", "past_length + a",
      "2*a", "a*b", "4*b + 1", "a//2", "min(a, 6)", "(b + 3)//4", "a % 3"};
  std::string text;
  for (unsigned left = 1 + below(4); left != 0; --left) text += std::string{extents[below(18)]} + ",";
  return dimlit::parse_symbolic(text + where);
}

/// How many times the two sides of the law gave a shape, and how many times both failed.
struct law_counts {
  int shapes = 0;
  int failures = 0;
};

/// The law: binding commutes with a rule, for sizes within the operands' conditions. It returns what is wrong.
inline std::string check_law(const chooser& below, const drawn_call& call, const dimlit::dyn_symbolic& made,
                             law_counts& counts) {
  std::string shown{call.rule};
  for (const auto& shape : call.shapes) shown += std::string{" "} + dimlit::to_string(shape).c_str();
  for (const auto& number : call.numbers) shown += std::string{"; "} + dimlit::to_string(number).c_str();
  shown += std::string{" gave "} + dimlit::to_string(made).c_str();
  const auto read_back = dimlit::try_parse_symbolic(dimlit::to_string(made));
  if (read_back != made && !divides_by_symbols(dimlit::to_string(made))) return shown + ", which does not read back";
  for (int attempt = 0, done = 0; attempt != 24 && done != 4; ++attempt) {
    const std::string given = text_of(draw_sizes(below));
    const auto a = dimlit::try_bind(call.shapes[0], given);
    const auto b = dimlit::try_bind(call.shapes[1], given);
    std::vector<std::int64_t> numbers;
    for (const dimlit::expr& number : call.numbers) {
      // An expression is never reshape's -1.
      const auto value = dimlit::try_bind(number, given);
      if (value && (call.rule != "reshape" || number.is_constant() || *value != -1)) numbers.push_back(*value);
    }
    if (!a || !b || numbers.size() != call.numbers.size()) continue;
    ++done;
    const auto expected = call.run(*a, *b, numbers);
    const auto bound = dimlit::try_bind(made, given);
    if (const auto same = read_back ? dimlit::try_bind(*read_back, given) : bound;
        bound ? same != bound : same.has_value()) {
      return shown += ", whose text means something else for " + given;
    }
    ++(expected ? counts.shapes : counts.failures);
    if (expected ? bound != *expected : bound.has_value()) {
      shown += ", but for " + given + " the rule gives ";
      return shown + (expected ? dimlit::to_string(*expected).c_str() : expected.error().c_str());
    }
  }
  return {};
}

/// Runs a chain of random calls. `accepted(call)` hears of each one that the symbolic rule took.
inline std::string check_chain(const chooser& below, law_counts& counts, const auto& accepted) {
  const char* const where = draw_conditions(below).text;
  dimlit::dyn_symbolic current = draw_shape(below, where);
  for (int step = 0; step != 5 && current.rank() != 0 && current.rank() < 6; ++step) {
    const drawn_call call{below, current, where};
    const auto made = call.run(call.shapes[0], call.shapes[1], call.numbers);
    if (!made) continue;
    accepted(call);
    if (std::string fault = check_law(below, call, *made, counts); !fault.empty()) return fault;
    // Larger expressions would let the plain rules overflow.
    if (dimlit::to_string(*made).size() > 100) break;
    current = *made;
  }
  return {};
}
