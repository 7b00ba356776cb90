"""The same compile-time work, written for each library as its users would write it."""

import math
from collections.abc import Callable


def extents(i: int) -> tuple[int, int, int]:
    """A different H, W and C for each i."""
    return 16 + i % 300, 32 + i // 3, 1 + i % 7


# A shape's text, the name of its height, and the call that makes it planar.
SPELLINGS = {
    "letters": ("N=?, H={}, W={}, C={}", "H", 'permute<"NCHW">({})'),
    "words": (
        "batch=?, height={}, width={}, channels={}",
        "height",
        'permute<"batch, channels, height, width">({})',
    ),
    "no spaces": ("N=?,H={},W={},C={}", "H", 'permute<"N,C,H,W">({})'),
    "brackets": ("[N: -1, H: {}, W: {}, C: {}]", "H", 'permute<"NCHW">({})'),
    "a layout value": ("N=?, H={}, W={}, C={}", "H", "permute({}, dl::layouts::NCHW)"),
}


def dimlit(count: int, spelling: str = "letters", header: str = "dimlit/shape.hpp") -> str:
    text, height, planar = SPELLINGS[spelling]
    lines = [f"#include <{header}>", "namespace dl = dimlit;"]
    for i in range(count):
        h, w, c = extents(i)
        lines += [
            f'constexpr dl::shape<"{text.format(h, w, c)}"> s{i}{{8}};',
            f'static_assert(s{i}["{height}"] == {h});',
            f"static_assert(dl::{planar.format(f's{i}')}.size() == {8 * h * w * c});",
        ]
    return "\n".join(lines) + "\n"


MDSPAN = """#include <experimental/mdspan>
namespace md = std::experimental;
enum axis { N, H, W, C };
template <class I, std::size_t n, std::size_t h, std::size_t w, std::size_t c>
constexpr auto to_nchw(const md::extents<I, n, h, w, c>& e) {
  return md::extents<I, n, c, h, w>{e.extent(N), e.extent(C), e.extent(H), e.extent(W)};
}
template <class Extents>
constexpr long size(const Extents& e) {
  long total = 1;
  for (std::size_t i = 0; i < e.rank(); ++i) total *= e.extent(i);
  return total;
}
"""


def mdspan(count: int) -> str:
    lines = [MDSPAN]
    for i in range(count):
        h, w, c = extents(i)
        lines += [
            f"constexpr md::extents<long, md::dynamic_extent, {h}, {w}, {c}> s{i}{{8}};",
            f"static_assert(s{i}.extent(H) == {h});",
            f"static_assert(size(to_nchw(s{i})) == {8 * h * w * c});",
        ]
    return "\n".join(lines) + "\n"


def cute(count: int) -> str:
    lines = ["#include <cute/layout.hpp>", "using namespace cute;"]
    for i in range(count):
        h, w, c = extents(i)
        lines += [
            f"constexpr auto s{i} = make_shape(8, Int<{h}>{{}}, Int<{w}>{{}}, Int<{c}>{{}});",
            f"static_assert(get<1>(s{i}) == {h});",
            f"static_assert(size(select<0, 3, 1, 2>(s{i})) == {8 * h * w * c});",
        ]
    return "\n".join(lines) + "\n"


HANA = """#include <boost/hana.hpp>
namespace hana = boost::hana;
constexpr auto N = hana::string_c<'N'>;
constexpr auto H = hana::string_c<'H'>;
constexpr auto W = hana::string_c<'W'>;
constexpr auto C = hana::string_c<'C'>;
template <class Map>
constexpr auto to_nchw(const Map& s) { return hana::make_tuple(s[N], s[C], s[H], s[W]); }
template <class Tuple>
constexpr long size(const Tuple& s) { return hana::unpack(s, [](auto... e) { return (long{e} * ...); }); }
"""


def hana(count: int) -> str:
    lines = [HANA]
    for i in range(count):
        h, w, c = extents(i)
        pairs = ", ".join(f"hana::make_pair({k}, hana::long_c<{v}>)" for k, v in zip("HWC", (h, w, c), strict=True))
        lines += [
            f"constexpr auto s{i} = hana::make_map(hana::make_pair(N, 8L), {pairs});",
            f"static_assert(s{i}[H] == {h});",
            f"static_assert(size(to_nchw(s{i})) == {8 * h * w * c});",
        ]
    return "\n".join(lines) + "\n"


PEERS: dict[str, Callable[[int], str]] = {"mdspan": mdspan, "CuTe": cute, "Hana": hana}


def dimlit_of_rank(rank: int, count: int = 300) -> str:
    """The same work at another rank; the permutation reverses the dimensions."""
    names = [f"d{axis:02}" for axis in range(rank)]
    lines = ["#include <dimlit/shape.hpp>", "namespace dl = dimlit;"]
    for i in range(count):
        static = [*extents(i), *[1] * (rank - 4)]
        text = ", ".join(f"{name}={extent}" for name, extent in zip(names, ["?", *static], strict=True))
        lines += [
            f'constexpr dl::shape<"{text}"> s{i}{{8}};',
            f'static_assert(s{i}["d01"] == {static[0]});',
            f'static_assert(dl::permute<"{", ".join(reversed(names))}">(s{i}).size() == {8 * math.prod(static)});',
        ]
    return "\n".join(lines) + "\n"


DIMLIT_KERNEL = """
float kernel{i}(const float* data, long n, long first, long last) {{
  const dimlit::view image{{data, dimlit::shape<"N=?, H={h}, W={w}, C={c}">{{n}}}};
  const auto part = dimlit::permute<"NCHW">(dimlit::slice<"H">(image, first, last));
  float sum = 0;
  dimlit::for_each_index(part.shape(), [&](auto index) {{ sum += part(index); }});
  return sum;
}}
"""

MDSPAN_PERMUTE = """#include <experimental/mdspan>
namespace md = std::experimental;
template <class View>
auto planar(const View& v) {
  using from = typename View::extents_type;
  using to = md::extents<long, from::static_extent(0), from::static_extent(3), from::static_extent(1),
                         from::static_extent(2)>;
  const to extents{v.extent(0), v.extent(3), v.extent(1), v.extent(2)};
  const std::array<long, 4> strides{v.stride(0), v.stride(3), v.stride(1), v.stride(2)};
  return md::mdspan<const float, to, md::layout_stride>{v.data_handle(), {extents, strides}};
}
"""

MDSPAN_KERNEL = """
float kernel{i}(const float* data, long n, long first, long last) {{
  const md::mdspan<const float, md::extents<long, md::dynamic_extent, {h}, {w}, {c}>> image{{data, n}};
  const auto part = planar(md::submdspan(image, md::full_extent, std::pair{{first, last}}, md::full_extent,
                                         md::full_extent));
  float sum = 0;
  for (long b = 0; b < part.extent(0); ++b)
    for (long c = 0; c < part.extent(1); ++c)
      for (long h = 0; h < part.extent(2); ++h)
        for (long w = 0; w < part.extent(3); ++w) sum += part(b, c, h, w);
  return sum;
}}
"""


def view_kernels(count: int, library: str) -> str:
    """Kernels that each slice an image of another size, permute it and add it up."""
    head, kernel = {
        "dimlit": ("#include <dimlit/dimlit.hpp>\n", DIMLIT_KERNEL),
        "mdspan": (MDSPAN_PERMUTE, MDSPAN_KERNEL),
    }[library]
    return head + "".join(kernel.format(i=i, **dict(zip("hwc", extents(i), strict=True))) for i in range(count))


TRANSFORMER_SYMBOLS = {
    "short names": ("batch", "seq", "past"),
    "ONNX's names": ("batch_size", "sequence_length", "past_sequence_length"),
}


def transformer(symbols: tuple[str, str, str] | None) -> str:
    """The example's layer on run-time sizes, with the text of each activation's type. None gives `?` for each size."""
    if symbols is None:
        header = "dimlit/dimlit.hpp"
        shapes = [
            'shape<"B=?, S=?">{b, s}',
            'shape<"B=?, G=8, T=?, D=128">{b, p}',
            'shape<"B=?, S=?, T=?">{b, s, p + s}',
        ]
    else:
        header = "dimlit/symbolic.hpp"
        batch, seq, past = symbols
        values = f'{{dl::at<"{batch}">(b), dl::at<"{seq}">(s), dl::at<"{past}">(p)}}'
        texts = [f"S={seq}", f"G=8, T={past}, D=128 where {past} >= 0", f"S={seq}, T={past} + {seq} where {past} >= 0"]
        shapes = [f'symbolic<"B={batch}, {text}">{values}' for text in texts]
    return f"""#include <{header}>
#include "transformer.hpp"
namespace dl = dimlit;
void show(const char* name, const char* type);
long logits(long b, long s, long p) {{
  const auto visit = []<class S>(const char* name, const S&) {{ show(name, dl::text<S>.c_str()); }};
  return transformer::layer({", ".join(f"dl::{shape}" for shape in shapes)}, visit).size();
}}
"""
