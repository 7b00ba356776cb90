#pragma once
// What calls.py names. Nothing here is linked or run.
#include <dimlit/algebra.hpp>
#include <dimlit/dlpack.hpp>
#include <dimlit/draw.hpp>
#include <dimlit/mdspan.hpp>
#include <dimlit/nvidia.hpp>
#include <dimlit/symbolic.hpp>

namespace dimlit::tried {
using sizes = shape<"C=4, W=8">;
using by_lane = distribution<"C=4, W=(member=4 pair=2) -> lane=(twin=2 C member), pair">;

extern const layout<"CW"> typed_layout;
extern const dyn_layout run_time_layout;
extern const shape<"C=?, W=8"> typed_shape;
extern const dyn_shape run_time_shape;
extern const symbolic<"C=h, W=8"> typed_symbolic;
extern const dyn_symbolic run_time_symbolic;
extern const mapping<"(C=4, W=8):(8, 1)"> typed_mapping;
extern const dyn_mapping run_time_mapping;
extern const dyn_symbolic_mapping run_time_strides;
extern const packed_view<float, sizes> typed_view;
extern const dyn_view<float> run_time_view;
extern array<float, sizes> typed_array;
extern float* const typed_pointer;
extern const decltype(padded_tile<"B=2">(unsqueeze<0, "B">(typed_view), 0)[1]) typed_masked;
extern const by_lane typed_distribution;

extern const layout<"CW"> l;
extern const shape<"C=?, W=8"> s;
extern const shape<"O=?, I=?, W=3"> weights;
extern const shape<"W=8, C=?"> turned;
extern const shape<"K=3"> indices;
extern const symbolic<"C=h, W=8"> letters;
extern const mapping<"(C=4, W=8):(8, 1)"> m;
extern const mapping<"64:1"> wide;
extern const mapping<"2:1"> pair;
extern const mapping<"(C=2):(1)"> threads;
extern const packed_view<float, sizes> v;
extern const by_lane d;
extern const distribution<"C=2 -> C"> lanes;
extern const packed_view<float, shape<"C=1, W=1, pair=2">> held;
inline constexpr int i = 1;
extern float* const data;
extern char buffer[64];

inline constexpr auto ignore = [](const auto& /*given*/) {};

/// A twin that returns the mistake has no value to give.
void must_refuse(const result<void>& returned);
void must_refuse(const detail::is_placeholder auto& left);

struct first_extent {
  static constexpr const char* name = "apply_rule";
  static constexpr void apply(rule_builder& rule, rule_operand in) { rule.append(rule.at(in, 0)); }
};
}  // namespace dimlit::tried
