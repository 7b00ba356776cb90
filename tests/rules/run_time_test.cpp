// What the reference cases cannot show: names, messages, unknown extents, and faults that other libraries shipped.
#include <list>
#include <string>
#include <support/testing.hpp>

namespace {
dl::dyn_shape s(std::string_view text) { return dl::parse(text); }
constexpr auto same = dl::padding::same;
}  // namespace

#define GIVES(call, text) CHECK(outcome(dl::try_##call) == (text))
#define FAILS(call, code) CHECK(fails_with(dl::try_##call, dl::errc::code))

TEST_CASE("reordering and naming") {
  const auto image = s("N=1, H=4, W=5, C=3");
  GIVES(permute(image, "NCHW"), "(N=1, C=3, H=4, W=5)");
  GIVES(permute(image, dl::dyn_layout{"C W H N"}), "(C=3, W=5, H=4, N=1)");
  GIVES(permute(s("rows=2, cols=?"), "cols, rows"), "(cols=?, rows=2)");
  GIVES(permute(image, "NCHX"), "permute: no dimension 'X' in (N=1, H=4, W=5, C=3); did you mean 'W'?");
  GIVES(permute(image, "NCH"), "permute: the order leaves out 'W' of (N=1, H=4, W=5, C=3)");
  GIVES(permute(image, "NCHH"), "permute: the name 'H' is listed twice for (N=1, H=4, W=5, C=3)");
  GIVES(permute(s("H=2, 3"), "H"), "permute: axis 1 of (H=2, 3) has no name to be ordered by");
  GIVES(select(s("SEQ=2"), "SEQ"),
        "select: 'SEQ' lists one dimension a letter, which (SEQ=2) lacks; did you mean 'SEQ,'?");
  GIVES(select<"WH">(image), "(W=5, H=4)");
  GIVES(relayout(image, "CDHW"), "(C=3, D=1, H=4, W=5)");
  GIVES(relayout(image, "HW"), "relayout: cannot drop C=3 of (N=1, H=4, W=5, C=3), which is not 1");
  GIVES(rename(image, "H -> W, W -> H, N -> _"), "(1, W=4, H=5, C=3)");
  GIVES(rename(image, "H -> W"), "rename: the result would have the name 'W' twice");
  GIVES(rename(image, "H => rows"), "rename: expected '->' but found '=' at column 3 of \"H => rows\"");
  FAILS(rename(image, "H -> a, H -> b"), repeated_name);
  GIVES(with_names(image, "a b"), "with_names: got 2 names for the 4 dimensions of (N=1, H=4, W=5, C=3)");
  GIVES(with_extents(image, "W, H", 7, dl::dynamic), "(N=1, H=?, W=7, C=3)");
  GIVES(with_extents(image, "HW", {8, -1}), "with_extents: negative extent W=-1");
  GIVES(with_extents(image, "HW", 8), "with_extents: got 1 extent for the 2 names in \"HW\"");
  GIVES(append(image, "SEQ", 2), "(N=1, H=4, W=5, C=3, SEQ=2)");
  FAILS(append(image, "C", 2), repeated_name);
  FAILS(append(image, "a b", 2), syntax);
  FAILS(append(image, UINT64_MAX), overflow);
  CHECK(dl::permutation(image.layout(), dl::layouts::NCHW) == std::array{0, 3, 1, 2});
  FAILS(permutation(image.layout(), dl::layouts::HWC), missing_name);
}

TEST_CASE("aligned names must agree, and a repeated name stays with its first use") {
  GIVES(broadcast(s("a=2, b=2"), s("b=2, a=2")),
        "broadcast: a=2 of (a=2, b=2) is aligned with b=2 of (b=2, a=2), which has another name");
  GIVES(broadcast(s("1, C=3"), s("N=4, 1"), s("3")), "(N=4, C=3)");
  GIVES(broadcast(s("N=2, 2"), s("2, N=2")), "(N=2, 2)");
  GIVES(broadcast(s("1"), s("3"), s("4")), "broadcast: axis 0 (3) of (3) does not broadcast with axis 0 (4) of (4)");
  GIVES(matmul(s("B=2, H=4, S=9, D=8"), s("B=2, H=4, E=8, S=9")), "(B=2, H=4, S=9, 9)");
  GIVES(gather(s("V=9, D=4"), "V", s("B=2, D=5")), "(B=2, D=5, 4)");
  FAILS(matmul(s("A=2, M=2, K=2"), s("B=2, K=2, N=2")), name_mismatch);
  FAILS(broadcast_to(s("a=2"), s("b=2")), name_mismatch);
  FAILS(refine(s("a=2"), s("b=2")), name_mismatch);
  FAILS(stack(0, s("a=2, b=2"), s("b=2, a=2")), name_mismatch);
  FAILS(einsum("...,...", s("a=2"), s("b=2")), name_mismatch);
  GIVES(concat("C", s("2, 3"), s("N=2, C=4")), "(N=2, C=7)");
  GIVES(concat(1, std::list{s("?, 1"), s("2, 1"), s("3, 1")}),
        "concat: axis 0 (2) of (2, 1) does not match axis 0 (3) of (3, 1)");
  GIVES(concat(0, std::list<dl::dyn_shape>{}), "concat: there must be at least one shape");
  GIVES(broadcast_by_name(s("x=2"), s("3")), "broadcast_by_name: axis 0 (3) of (3) has no name to be matched by");
}

TEST_CASE("axes by name") {
  const auto image = s("N=2, H=4, W=6, C=1");
  GIVES(squeeze(image, "C"), "(N=2, H=4, W=6)");
  GIVES(unsqueeze(image, "H", "D"), "(N=2, D=1, H=4, W=6, C=1)");
  FAILS(unsqueeze(image, 0, "H"), repeated_name);
  GIVES(flatten(image, "H", "W"), "(N=2, 24, C=1)");
  GIVES(flatten(s(""), 0, -1), "(1)");
  GIVES(reduce(image, "HW", dl::keep), "(N=2, H=1, W=1, C=1)");
  GIVES(reduce(image, {"N", -1}), "(H=4, W=6)");
  GIVES(reduce(image, {"C", -1}), "reduce: C=1 of (N=2, H=4, W=6, C=1) is listed twice");
  GIVES(transpose(image, {"W", "H", 0, 3}), "(W=6, H=4, N=2, C=1)");
  GIVES(split(image, "W", 4), "split: W=6 of (N=2, H=4, W=6, C=1) is not divisible by 4");
  GIVES(reshape(image, "W, F=?, 2"), "(W=6, F=4, 2)");
  GIVES(reshape(image, "N, F=5"),
        "reshape: (N=2, H=4, W=6, C=1) has 24 elements in the dimensions not kept but (N, F=5) has 5");
  // NumPy: [a.shape for a in split(empty(6), [2, 5, 9])] is [(2,), (3,), (1,), (0,)].
  CHECK(dl::split(s("W=6"), "W", {2, 5, 9}) == std::array{s("W=2"), s("W=3"), s("W=1"), s("W=0")});
}

TEST_CASE("labels bind by position and name the result") {
  GIVES(einsum("batch i k, batch k j -> batch i j", s("2, 3, 4"), s("2, 4, 5")), "(batch=2, i=3, j=5)");
  GIVES(einsum("ij, jk", s("2, 3"), s("4, 5")), "einsum: j=3 of (2, 3) does not broadcast with j=4 of (4, 5)");
  GIVES(einsum("ii->i", s("3, i=3")), "(i=3)");
  GIVES(einsum("ij->j", s("j=2, i=3")),
        "einsum: the label 'i' stands at axis 0 but is the name of axis 1 of (j=2, i=3)");
  GIVES(einsum("ij,jk", s("2, 3")), "einsum: \"ij,jk\" describes 2 operands but got 1");
  GIVES(rearrange(s("2, 3, 4, 5"), "NHWC -> NC(HW)"), "(N=2, C=5, 12)");
  GIVES(rearrange(s("T=2, 6"), "... (a b) -> b ... a", "a=2"), "(b=3, T=2, a=2)");
  GIVES(rearrange(s("H=7"), "(H p) -> H p", "p=2"), "rearrange: H=7 of (H=7) is not divisible by p=2");
  GIVES(rearrange(s("6"), "(a b) -> a b"), "rearrange: cannot infer both 'a' and 'b' from axis 0 (6) of (6)");
  FAILS(rearrange(s("0"), "(a b) -> a b", "b=0"), invalid_argument);
  FAILS(rearrange(s("H=2, W=3"), "W H -> H W"), name_mismatch);
  GIVES(match("B M K, K N, N", s("2, 3, 4"), s("?, 5"), s("5")), "(B=2, M=3, K=4, N=5)");
  GIVES(match("... _ SEQ 3, SEQ", s("9, 9, 8, 7, 3"), s("7")), "(SEQ=7)");
  GIVES(match("HW, W", s("2, 3"), s("1")), "match: W=3 of (2, 3) does not match W=1 of (1)");
  GIVES(match("N 3", s("2, 4")), "match: axis 1 (4) of (2, 4) does not match 3");
  GIVES(match("... H W", s("2")), "match: \"... H W\" expects at least 2 dimensions of (2), which has 1");
  FAILS(einsum(std::string(255, 'i'), s("2")), rank_mismatch);
  FAILS(einsum(std::string(256, 'i'), s("2")), limit_exceeded);
}

TEST_CASE("windows read names, and refuse what does not apply") {
  const auto image = s("N=1, H=9, W=12, C=4");
  const dl::window plain{};
  GIVES(conv(image, s("W=3, H=2, I=4, O=8"), plain), "(N=1, H=8, W=10, C=8)");
  GIVES(conv(image, s("8, 4, 2, 3"), plain), "(N=1, H=8, W=10, C=8)");
  GIVES(pool(s("H=9, W=12, C=4"), {.size = {3, 2}, .stride = 2}), "(H=4, W=6, C=4)");
  GIVES(pool(s("['batch', 3, 'height', 'width']"), {.size = 2}), "(batch=?, 3, height=?, width=?)");
  GIVES(pool(s("B=1, C=3, H=4, W=4"), {.size = 2}), "pool: no dimension 'N' in (B=1, C=3, H=4, W=4)");
  GIVES(conv(image, s("O=8, I=3, H=1, W=1"), plain),
        "conv: C=4 of (N=1, H=9, W=12, C=4) does not match I=3 of (O=8, I=3, H=1, W=1)");
  FAILS(conv(image, s("O=8, I=4, R=1, S=1"), plain), name_mismatch);
  FAILS(conv(image, s("8, 4, 1"), plain), rank_mismatch);
  FAILS(conv(image, s("8, 4, 0, 1"), plain), empty_window);
  FAILS(conv(image, s("8, 4, 1, 1"), {.size = 2}), extent_mismatch);
  GIVES(conv(image, s("8, 4, 1, 1"), {.groups = 0}), "conv: groups is 0 but must be at least 1");
  GIVES(pool(image, {.size = 2, .stride = 0}), "pool: stride is 0 but must be at least 1");
  GIVES(pool(image, {.size = {2, 2, 2}}),
        "pool: size has 3 numbers but (N=1, H=9, W=12, C=4) has 2 spatial dimensions");
  GIVES(pool(image, plain), "pool: the window needs a size");
  GIVES(pool(image, {.size = 2, .pad_before = 1, .padding = same}),
        "pool: pad_before is 1 but applies only to padding::given");
  FAILS(pool(image, {.size = 2, .stride = 2, .rounding = dl::rounding::exact}), not_divisible);
  FAILS(conv_transpose(image, s("4, 1, 1, 1"), {.stride = 2, .output_pad = 2}), invalid_argument);
  FAILS(pool(s("1, 1"), {.size = 1}), rank_mismatch);
  for (const char* lone : {"", "W=4", "C=4", "4"}) FAILS(pool(s(lone), {.size = 1}), rank_mismatch);
}

TEST_CASE("with unknown extents, a rule gives all it can know and refuses only the impossible") {
  GIVES(broadcast(s("5x4x3x3x1"), s("?x3x1x2")), "(5, 4, 3, 3, 2)");
  GIVES(broadcast(s("?, ?, ?, ?"), s("1, ?, 0, 7")), "(?, ?, 0, 7)");
  GIVES(broadcast(s("?, ?"), s("1, ?")), "(?, ?)");
  GIVES(broadcast_to(s("5, 1, ?"), s("?, ?, 3")), "(5, ?, 3)");
  GIVES(reshape(s("?, 0"), {-1, 3}), "(0, 3)");
  GIVES(reshape(s("?, 3"), {4, 6}), "(4, 6)");
  GIVES(reshape(s("?, 3"), {4, 5}), "reshape: (?, 3) has a multiple of 3 elements but (4, 5) has 20");
  GIVES(repeat(s("?"), 0, 0), "(0)");
  GIVES(slice(s("?"), 0, 5, 2), "(0)");
  GIVES(slice(s("?"), 0, -1, 2), "(?)");
  GIVES(flatten(s("?, 0"), 0, 1), "(0)");
  GIVES(einsum("i,i->i", s("?"), s("4")), "(i=4)");
  FAILS(conv(s("1, 5, 4"), s("2, ?, 1"), {.groups = 2}), not_divisible);
  FAILS(concat(0, s("?"), s("9223372036854775807"), s("1")), overflow);
}

TEST_CASE("no rule overflows silently") {
  const auto large = s("1, 1, 4611686018427387904");
  FAILS(broadcast(large, s("2, 1")), overflow);
  FAILS(broadcast(s("0, 1, 4611686018427387904"), s("2, 1")), overflow);
  FAILS(broadcast_by_name(s("a=4294967296"), s("b=4294967296")), overflow);
  FAILS(matmul(s("4294967296, 0"), s("0, 4294967296")), overflow);
  FAILS(einsum("i,j", s("4294967296"), s("4294967296")), overflow);
  FAILS(reshape(s("0"), {0, INT64_MAX, 2}), overflow);
  FAILS(reshape(s("4"), {UINT64_MAX}), overflow);
  FAILS(rearrange(s("0"), "(a b c) -> a b c", "b=4294967296, c=4294967296"), overflow);
  FAILS(concat(2, large, large), overflow);
  FAILS(stack(0, large, large), overflow);
  FAILS(pad(large, 2, INT64_MAX, 0), overflow);
  FAILS(pad(large, 2, INT64_MIN + 1, -2), overflow);
  FAILS(repeat(large, 0, 2), overflow);
  FAILS(gather(large, 0, s("2")), overflow);
  FAILS(pool(large, {.size = 3, .dilation = INT64_MAX}), overflow);
  FAILS(conv(large, s("2, 1, 1"), dl::window{}), overflow);
  FAILS(conv_transpose(large, s("1, 1, 1"), {.stride = 4}), overflow);
  FAILS(squeeze(large, UINT64_MAX), bad_axis);
  GIVES(slice(large, 2, INT64_MAX, INT64_MIN, INT64_MIN), "(1, 1, 1)");
}
