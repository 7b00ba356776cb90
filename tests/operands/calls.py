"""A call of each public function that takes an operand, for check.py.

`x` is the operand that is tried in every kind: it has the shape (C=4, W=8). It is written `y` where it is not the
first operand. operands.hpp declares the rest.
"""

CALLS = """
across<"C=2">(x)
append<"B">(x, i); append(x, "B", i)
apply_rule<first_extent>(x)
array_split<"W", 3>(x); array_split<"W">(x, i); array_split(x, "W", i)
bank_conflicts(x, 4); bank_conflicts<float>(x, d); bank_conflicts<float>(m, y)
bind(x, "h=4")
bind_some(x, "h=4")
blocked<"W", 2>(x)
blocked_product(x, m); blocked_product(m, y)
broadcast(x, s); broadcast(s, y)
broadcast_by_name(x, s); broadcast_by_name(s, y)
broadcast_to(x, s); broadcast_to(s, y); broadcast_to(v, y)
by_axis(x)
cast<shape<"C, W">>(x)
cast<mapping<"(C=4, W=8):(?, 1)">>(x)
cast<strided_view<const float, sizes>>(x)
cast<aligned_view<const float, sizes>>(x)
cast<symbolic<"C=h, W=8">>(x)
coalesce(x)
coalesced<float, 4>(x)
column_major(x)
compatible(x, s); compatible(s, y)
complement(x, 64)
compose(x, pair); compose(m, y)
concat<"C">(x, s); concat("C", x, s); concat<"C">(s, y); concat("C", s, y)
conflict_free<4>(x, pair); conflict_free<4>(m, y)
conv(x, weights); conv<window{}>(x, weights); conv(run_time_shape, y)
conv_transpose(x, weights); conv_transpose(run_time_shape, y)
coordinates(x)
copy(x, v); copy(v, y)
dispatch<"C, W">(x, ignore)
distribute(x, m); distribute(sizes{}, y)
draw(x)
draw_banks(x, 4)
draw_threads(x, m); draw_threads(s, y)
einsum<"hw -> h">(x); einsum("hw -> h", x); einsum<"hw, hw -> h">(s, y)
equivalent(x, m); equivalent(m, y)
expr_of<"C">(x)
flat_divide(x, pair); flat_divide(wide, y)
flatten(x); flatten(x, 0, i)
follows_from(x, letters); follows_from(letters, y)
for_each_index(x, ignore)
fragment<float>(x, d); fragment<float>(sizes{}, y)
gather<"C">(x, indices); gather(x, "C", indices); gather<0>(indices, y)
get<"C">(x)
guarded(x)
index(x, indices); index<"C">(x, indices); index(x, {0}, indices); index(s, y)
lanes_sharing<"C">(x)
left_inverse(x)
logical_divide(x, pair); logical_divide(wide, y)
logical_product(x, pair); logical_product(m, y)
match<"h w">(x); match("h w", x); match<"h w, h w">(s, y)
matmul(x, turned); matmul(turned, y)
message("got ", x)
moves_between(x, d); moves_between(d, y)
nvidia::ldmatrix<"W">(x); nvidia::transposes<"W">(x); nvidia::rows(x, lanes); nvidia::rows(held, y)
nvidia::swizzled_tile<float>(x); nvidia::tensor_map(x, m); nvidia::tensor_map(v, y)
nvidia::transposes(x); nvidia::wgmma_descriptor<float>(x, i); nvidia::wgmma_descriptor(x)
packed(x)
pad<"C", 1, 1>(x); pad<"C">(x, i, i); pad(x, "C", i, i)
padded_tile<"C=2">(x, i)
partition<"C=2">(x, i); partition(x, threads, i); partition(v, y, i)
permutation(x, l); permutation(l, y)
permute<"WC">(x); permute(x, "WC"); permute(s, y)
pick(x, at<"W">(i))
pitched<"C", 16>(x); pitched<"C">(x, i)
pool<window{.size = 2}>(x); pool(x, window{.size = 2})
project<"C">(x)
raked_product(x, m); raked_product(m, y)
rearrange<"h w -> w h">(x); rearrange(x, "h w -> w h"); rearrange<"h w -> (w h)">(nested, x)
recast<char>(x)
redistribute(x, lanes, lanes); redistribute(held, y, d); redistribute(held, d, y)
reduce<"C">(x); reduce(x, "C")
refine(x, s); refine(s, y)
relayout<"WC">(x); relayout(x, "WC"); relayout(s, y)
rename<"C -> R">(x); rename(x, "C -> R")
repeat<"C", 2>(x); repeat<"C">(x, i); repeat(x, "C", i)
report<float>(x, d); report<float>(m, y)
reshape<"?">(x); reshape(x, {-1}); reshape(x, s); reshape<"?">(nested, x); reshape(s, y); reshape(v, y)
resize<"C", 3, 2>(x); resize<"C">(x, i); resize(x, "C", i, i)
right_inverse(x)
round_up<"C=8">(x)
sectors<float>(x, d); sectors<float>(m, y)
select<"C">(x); select(x, "C"); select(s, y)
shared_tile<float>(x, d); shared_tile<float>(sizes{}, y)
size_bytes(x, 4)
slice<"W", 0, 2>(x); slice<"W">(x, 0, i); slice(x, "W", 0, i)
solve(x, s); solve(letters, y)
split<"W", 2>(x)
split_with_sizes<"W", 2, 6>(x); split_with_sizes(x, "W", {2, 6})
squeeze(x, i)
stack<0, "B">(x, s); stack(0, x, s); stack<0, "B">(s, y)
stride<"C">(x)
strided(x, {8, 1}); strided(x, i, 1)
substitute(x, "h", 4)
swizzle<1, 0>(x)
symbol<"h">(x)
symbolic_packed(x)
symbolic_strided(x, {8, 1})
tagged<"wc">(x); tagged(x, "wc")
take_along_axis<"C">(x, s); take_along_axis(x, "C", s); take_along_axis<"C">(s, y)
tile<"C=2">(x, i); tile<"C=2">(unchecked, x, i)
tile_grid<"C=2">(x)
tiled_divide(x, pair); tiled_divide(wide, y)
to_dlpack(x)
to_extents(x)
to_mdspan(x)
to_string(x)
transpose(x); transpose<1, 0>(x); transpose(x, {1, 0})
unfold<"W", 2>(x); unfold<"W">(x, i, i); unfold(x, "W", i)
unsqueeze<0, "B">(x); unsqueeze(x, 0, "B")
unswizzled(x)
vector_width(x)
view{data, y}
dyn_view{x}; dyn_view{data, y}
whole_tile<"C=2">(x, i)
with_conditions(x, letters); with_conditions(letters, y)
with_extents<"C">(x, i); with_extents(x, {"C"}, {i})
with_names<"AB">(x); with_names(x, "AB"); with_names(s, y)
write(buffer, x)
zipped_divide(x, pair); zipped_divide(wide, y)
"""

# These take only text, numbers, expressions, a constructor's arguments, or another library's types.
TAKE_NO_OPERAND = """
aligned arange at encode equal fill from_dlpack from_mdspan holds lower_bound make max min not_equal parse
parse_condition parse_expr parse_mapping parse_symbolic proves set_failure_handler sub_byte to_layout to_shape
upper_bound
"""

# A distribution is a type, so these calls refuse a number or a text that only run time knows, with these words.
NEED_CONSTANTS = {
    "dimlit::coalesced<float, 4>(typed_shape)": "the tile .* must have names, and static extents",
    "dimlit::distribute(typed_shape, m)": "the tile .* must have names, and static extents",
    "dimlit::fragment<float>(typed_shape, d)": "registers need static extents",
    'dimlit::rename(typed_distribution, "C -> R")': "a distribution is a type",
    'dimlit::repeat<"C">(typed_distribution, i)': "a distribution is a type",
    'dimlit::repeat(typed_distribution, "C", i)': "a distribution is a type",
}

# These take the operand's kind, but see in its type that no instruction has that size. Their twins compile.
HAVE_OTHER_SIZES = {
    f"dimlit::nvidia::wgmma_descriptor{call}": "C=4 of .* must be a multiple of 8"
    for call in ("<float>(typed_mapping, i)", "(typed_view)", "(typed_array)")
}
