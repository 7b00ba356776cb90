#pragma once
// What each of PyTorch's operators does to shapes and strides.
#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <stdexcept>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "call.hpp"

namespace plan::operators {
using integers = std::vector<std::int64_t>;

/// The result lies in memory as the first operand that has all its dimensions does.
inline void elementwise(call& c) {
  dl::dyn_symbolic shape;
  std::optional<dl::dyn_symbolic_mapping> leader;
  for (const json& given : c.about.args) {
    if (!c.is_tensor(given)) continue;
    const dl::dyn_symbolic_mapping next = c.layout(given);
    shape = leader ? dl::broadcast(dl::guarded(shape), next.shape()) : next.shape();
    if (!leader || next.rank() > leader->rank()) leader = next;
  }
  c.give_like(shape, leader ? *leader : c.layout(c[0]));
}

inline void same_shape(call& c) { c.give(c.shape(c[0])); }

inline void copy(call& c) {
  const bool packs = c.about.options.value("memory_format", "") == "torch.contiguous_format";
  packs ? same_shape(c) : c.give_like(c.shape(c[0]), c.layout(c[0]));
}

/// PyTorch knows this to be a view, but may have laid its operand out in another way.
inline void view(call& c) {
  const dl::dyn_symbolic_mapping whole = dl::guarded(c.layout(c[0]));
  const std::vector<dl::expr> sizes = c.numbers(c[1]);
  const auto same = dl::try_reshape(whole, sizes);
  if (!same && same.error().code() == dl::errc::needs_copy) return c.give(dl::reshape(c.shape(c[0]), sizes));
  c.give_view(*same);
}

inline void expand(call& c) {
  const dl::dyn_symbolic_mapping whole = dl::guarded(c.layout(c[0]));
  std::vector<dl::expr> sizes = c.numbers(c[1]);
  std::int64_t from_end = -std::ssize(sizes);
  for (dl::expr& size : sizes) {
    if (size == -1) size = whole.shape()[from_end];
    ++from_end;
  }
  c.give_view(dl::broadcast_to(whole, dl::dyn_symbolic{sizes}));
}

inline void slice(call& c) {
  const auto bound = [&](std::size_t place, std::int64_t otherwise) {
    return c[place].is_null() ? otherwise : c.number(c[place]);
  };
  c.give_view(dl::slice(c.layout(c[0]), c.option(1), bound(2, 0), bound(3, INT64_MAX), bound(4, 1)));
}

inline void select(call& c) {
  const dl::expr place = c.number(c[2]);
  const auto one = dl::slice(c.layout(c[0]), c.option(1), place, place == -1 ? INT64_MAX : place + 1);
  c.give_view(dl::squeeze(dl::guarded(one), c.option(1)));
}

/// It drops only those of the listed dimensions whose extent is 1.
inline void squeeze(call& c) {
  dl::dyn_symbolic_mapping rest = c.layout(c[0]);
  const auto rank = static_cast<std::int64_t>(rest.rank());
  std::set<std::int64_t, std::greater<>> axes;
  for (const std::int64_t axis : c.option<integers>(1)) axes.insert(axis < 0 ? axis + rank : axis);
  for (const std::int64_t axis : axes) {
    if (rest.shape()[axis] == 1) rest = dl::squeeze(rest, axis);
  }
  c.give_view(rest);
}

inline void split(call& c) {
  for (const auto& part : dl::split_with_sizes(dl::guarded(c.layout(c[0])), c.option(2), c.numbers(c[1])))
    c.give_view(part);
}

/// PyTorch passes over a vector of no elements.
inline void cat(call& c) {
  std::vector<dl::dyn_symbolic> parts;
  parts.reserve(c[0].size());
  for (const json& given : c[0]) {
    if (const dl::dyn_symbolic next = c.shape(given); next != dl::dyn_shape{0}) parts.push_back(next);
  }
  c.give(parts.empty() ? dl::dyn_symbolic{0} : dl::concat(c.option(1), parts));
}

inline void index(call& c) {
  dl::dyn_symbolic indices;
  std::vector<std::size_t> axes;
  for (std::size_t axis = 0; axis != c[1].size(); ++axis) {
    if (c[1].at(axis).is_null()) continue;
    indices = dl::broadcast(indices, c.shape(c[1][axis]));
    axes.push_back(axis);
  }
  c.give(dl::index(c.shape(c[0]), axes, indices));
}

/// Unlike NumPy's take_along_axis, it does not broadcast, but lets the indices be smaller.
inline void gather(call& c) {
  dl::dyn_symbolic indices = c.shape(c[2]);
  const dl::dyn_symbolic room = dl::with_extents(c.shape(c[0]), c.option(1), indices[c.option(1)]);
  for (std::size_t axis = 0; axis != room.rank(); ++axis)
    indices = dl::with_conditions(indices, indices[axis] <= room[axis]);
  c.give(indices);
}

/// How many elements are not 0 is a new symbol.
inline void nonzero(call& c) {
  const dl::dyn_symbolic tested = c.shape(c[0]);
  const std::string name = "u" + std::to_string(c.known.counted_sizes++);
  c.known.symbols.declare(name);
  const dl::expr count = any_size(name);
  c.give(dl::transpose(
      dl::symbolic_packed(dl::with_conditions(dl::dyn_symbolic{tested.rank(), count}, count <= tested.size()))));
}

/// With no axes, it reduces them all.
inline void reduce(call& c) {
  const dl::dyn_symbolic whole = c.shape(c[0]);
  integers axes = c[1].is_number() ? integers{c.option(1)} : c.option<integers>(1);
  for (std::int64_t axis = 0; c[1].empty() && axis != std::ssize(whole.extents()); ++axis) axes.push_back(axis);
  c.give(c.option<bool>(2) ? dl::reduce(whole, axes, dl::keep) : dl::reduce(whole, axes));
}

/// The result, and the mean and the scale of each row.
inline void layer_norm(call& c) {
  const dl::dyn_symbolic whole = c.shape(c[0]);
  integers axes;
  for (std::int64_t axis = -1; axes.size() != c[1].size(); --axis) axes.push_back(axis);
  const dl::dyn_symbolic_mapping rows = dl::symbolic_packed(dl::reduce(whole, axes, dl::keep));
  c.give(whole);
  c.give(rows);
  c.give(rows);
}

/// Outside training, it gives no statistics.
inline void batch_norm(call& c) {
  same_shape(c);
  c.give(dl::dyn_symbolic{0});
  c.give(dl::dyn_symbolic{0});
}

inline void convolution(call& c) {
  dl::window sliding{.stride = c.option<integers>(3), .dilation = c.option<integers>(5), .groups = c.option(8)};
  sliding.pad_before = sliding.pad_after = c.option<integers>(4);
  if (!c.option<bool>(6)) return c.give(dl::conv(c.shape(c[0]), c.shape(c[1]), sliding));
  sliding.output_pad = c.option<integers>(7);
  c.give(dl::conv_transpose(c.shape(c[0]), c.shape(c[1]), sliding));
}

inline dl::dyn_symbolic pooled(const call& c, const integers& dilation, bool rounds_up) {
  dl::window sliding{
      .size = c.option<integers>(1), .stride = c.option<integers>(c[2].empty() ? 1 : 2), .dilation = dilation};
  sliding.pad_before = sliding.pad_after = c.option<integers>(3);
  sliding.rounding = rounds_up ? dl::rounding::ceil : dl::rounding::floor;
  return dl::pool(c.shape(c[0]), sliding);
}

/// The values, and where each came from.
inline void max_pool(call& c) {
  const dl::dyn_symbolic shape = pooled(c, c.option<integers>(4), c.option<bool>(5));
  c.give(shape);
  c.give(shape);
}

/// To given sizes, or by decimal scales.
inline void upsample(call& c) {
  if (!c[1].is_null()) return c.give(dl::with_extents(c.shape(c[0]), {-2, -1}, c.numbers(c[1])));
  constexpr std::int64_t million = 1'000'000;
  const auto millionths = [&](std::size_t place) { return dl::expr{c[2].at(place).get<std::string>() + "*1000000"}; };
  c.give(dl::resize(dl::resize(c.shape(c[0]), -2, millionths(0), million), -1, millionths(1), million));
}

/// The amounts come in pairs, from the last dimension backwards.
inline void pad(call& c) {
  dl::dyn_symbolic shape = c.shape(c[0]);
  std::int64_t axis = -1;
  for (std::size_t place = 0; place < c[1].size(); place += 2) {
    shape = dl::pad(shape, axis--, c.number(c[1].at(place)), c.number(c[1].at(place + 1)));
  }
  c.give(shape);
}

inline void item(call& c) {
  const std::vector<tensor>& all = c.value_of(c[0]).tensors;
  if (c.option<std::size_t>(1) >= all.size()) throw std::runtime_error("its operand has no such item");
  c.made.tensors = {all[c.option<std::size_t>(1)]};
}

inline void assertion(call& c) {
  const auto found = c.known.comparisons.find(c[0].at("node"));
  if (found == c.known.comparisons.end()) throw std::runtime_error("what it asserts is no comparison");
  c.known.assertions.push_back(found->second);
}

inline void nothing(call& /*c*/) {}

using rule = void (*)(call&);

inline const std::unordered_map<std::string_view, rule> rules{
    {"output", nothing},
    {"aten._assert_tensor_metadata.default", nothing},
    {"aten._assert_scalar.default", assertion},
    {"<built-in function getitem>", item},
    // Numbers.
    {"aten.sym_size.int", [](call& c) { c.give(c.shape(c[0])[c.option(1)]); }},
    {"<built-in function add>", [](call& c) { c.give(c.number(c[0]) + c.number(c[1])); }},
    {"<built-in function sub>", [](call& c) { c.give(c.number(c[0]) - c.number(c[1])); }},
    {"<built-in function mul>", [](call& c) { c.give(c.number(c[0]) * c.number(c[1])); }},
    {"<built-in function floordiv>", [](call& c) { c.give(c.number(c[0]) / c.number(c[1])); }},
    {"<built-in function mod>", [](call& c) { c.give(c.number(c[0]) % c.number(c[1])); }},
    {"<built-in function le>", [](call& c) { c.give(c.number(c[0]) <= c.number(c[1])); }},
    {"<built-in function ge>", [](call& c) { c.give(c.number(c[0]) >= c.number(c[1])); }},
    {"<built-in function eq>", [](call& c) { c.give(dl::equal(c.number(c[0]), c.number(c[1]))); }},
    // Views.
    {"aten.view.default", view},
    {"aten.expand.default", expand},
    {"aten.slice.Tensor", slice},
    {"aten.select.int", select},
    {"aten.squeeze.dims", squeeze},
    {"aten.split_with_sizes.default", split},
    {"aten.alias.default", [](call& c) { c.give_view(c.layout(c[0])); }},
    {"aten.permute.default", [](call& c) { c.give_view(dl::transpose(c.layout(c[0]), c.option<integers>(1))); }},
    {"aten.unsqueeze.default", [](call& c) { c.give_view(dl::unsqueeze(c.layout(c[0]), c.option(1))); }},
    {"aten.unfold.default",
     [](call& c) { c.give_view(dl::unfold(c.layout(c[0]), c.option(1), c.number(c[2]), c.number(c[3]))); }},
    // New tensors.
    {"aten.clone.default", copy},
    {"aten._to_copy.default", copy},
    {"aten.full_like.default", copy},
    {"aten._softmax.default", same_shape},
    {"aten.cat.default", cat},
    {"aten.index.Tensor", index},
    {"aten.gather.default", gather},
    {"aten.nonzero.default", nonzero},
    {"aten.mean.dim", reduce},
    {"aten.sum.dim_IntList", reduce},
    {"aten.any.dim", reduce},
    {"aten.argmax.default", reduce},
    {"aten.native_layer_norm.default", layer_norm},
    {"aten._native_batch_norm_legit_no_training.default", batch_norm},
    {"aten.convolution.default", convolution},
    {"aten.max_pool2d_with_indices.default", max_pool},
    {"aten.avg_pool2d.default", [](call& c) { c.give(pooled(c, {}, c.option<bool>(4))); }},
    {"aten.upsample_nearest2d.vec", upsample},
    {"aten._upsample_bicubic2d_aa.default", upsample},
    {"aten.constant_pad_nd.default", pad},
    {"aten.scalar_tensor.default", [](call& c) { c.give(dl::dyn_symbolic{}); }},
    {"aten.full.default", [](call& c) { c.give(dl::dyn_symbolic{c.numbers(c[0])}); }},
    {"aten.arange.start_step",
     [](call& c) { c.give(dl::arange(c.number(c[0]), c.number(c[1]), c.option(2, std::int64_t{1}))); }},
    {"aten.embedding.default", [](call& c) { c.give(dl::gather(c.shape(c[0]), 0, c.shape(c[1]))); }},
    {"aten.mm.default", [](call& c) { c.give(dl::matmul(c.shape(c[0]), c.shape(c[1]))); }},
    {"aten.bmm.default", [](call& c) { c.give(dl::matmul(c.shape(c[0]), c.shape(c[1]))); }},
    {"aten.addmm.default",
     [](call& c) { c.give(dl::broadcast(c.shape(c[0]), dl::matmul(c.shape(c[1]), c.shape(c[2])))); }},
};

/// With any overload, such as `aten.add.Tensor` or `aten.add.Scalar`.
inline const std::set<std::string_view> elementwise_operators{
    "aten.add",   "aten.sub",  "aten.mul",   "aten.div",         "aten.neg",        "aten.pow",
    "aten.rsqrt", "aten.exp",  "aten.cos",   "aten.sin",         "aten.tanh",       "aten.sigmoid",
    "aten.relu",  "aten.gelu", "aten.eq",    "aten.ne",          "aten.lt",         "aten.le",
    "aten.gt",    "aten.ge",   "aten.where", "aten.bitwise_and", "aten.logical_not"};

inline rule rule_for(std::string_view op) {
  if (const auto found = rules.find(op); found != rules.end()) return found->second;
  if (elementwise_operators.contains(op.substr(0, op.rfind('.')))) return elementwise;
  throw std::runtime_error("the operator " + std::string{op} + " is unknown");
}
}  // namespace plan::operators
