// A rule of your own, written once for typed and run-time shapes: TOSA's block-scaled matmul.
#include <cstdio>
#include <dimlit/dimlit.hpp>

namespace dl = dimlit;

namespace {
/// (N, H, C) and (D, W, C), with one scale a block of C, give (N, H, W). D is N or 1.
struct scaled_matmul {
  static constexpr const char* name = "scaled_matmul";

  static constexpr void apply(dl::rule_builder& rule, dl::rule_operand a, dl::rule_operand a_scale, dl::rule_operand b,
                              dl::rule_operand b_scale, dl::rule_extent block) {
    for (const dl::rule_operand operand : {a, a_scale, b, b_scale}) rule.expect_rank(operand, 3);
    const auto blocks = rule.divide(rule.same(rule.at(a, 2), rule.at(b, 2)), block);
    rule.same(rule.at(a_scale, 2), blocks);
    rule.same(rule.at(b_scale, 2), blocks);
    const auto n = rule.same(rule.at(a, 0), rule.at(a_scale, 0));
    const auto d = rule.same(rule.at(b, 0), rule.at(b_scale, 0));
    rule.append(rule.broadcast_to(d, n));
    rule.append(rule.same(rule.at(a, 1), rule.at(a_scale, 1)));
    rule.append(rule.same(rule.at(b, 1), rule.at(b_scale, 1)));
  }
};

void show(const dl::result<dl::dyn_shape>& outcome) {
  std::puts(outcome ? dl::to_string(*outcome).c_str() : outcome.error().c_str());
}
}  // namespace

int main() {
  const auto typed = dl::apply_rule<scaled_matmul>(dl::shape<"N=?, H=8, C=64">{4}, dl::shape<"N=?, H=8, 2">{4},
                                                   dl::shape<"D=1, W=16, C=64">{}, dl::shape<"D=1, W=16, 2">{},
                                                   std::integral_constant<int, 32>{});
  static_assert(std::is_same_v<decltype(typed), const dl::shape<"N=?, H=8, W=16">>);
  std::puts(dl::to_string(typed).c_str());

  const auto check = [](const char* a, const char* a_scale, const char* b, const char* b_scale) {
    show(dl::try_apply_rule<scaled_matmul>(dl::parse(a), dl::parse(a_scale), dl::parse(b), dl::parse(b_scale), 32));
  };
  check("?x?x64", "?x8x?", "4x16x?", "?x?x2");
  check("4x8x64", "4x8x2", "3x16x64", "3x16x2");
  check("4x8x48", "4x8x2", "1x16x48", "1x16x2");
  check("4x8x64", "4x8x4", "1x16x64", "1x16x2");
}
