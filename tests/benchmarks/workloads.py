"""The same compile-time work, written for each library as its users would write it."""

import math
import re
from collections.abc import Callable

from support.tools import ROOT


def extents(i: int) -> tuple[int, int, int]:
    """A different H, W and C for each i."""
    return 16 + i % 300, 32 + i // 3, 1 + i % 7


def dimlit(count: int, header: str = "dimlit/shape.hpp") -> str:
    lines = [f"#include <{header}>", "namespace dl = dimlit;"]
    for i in range(count):
        h, w, c = extents(i)
        lines += [
            f'constexpr dl::shape<"N=?, H={h}, W={w}, C={c}"> s{i}{{8}};',
            f'static_assert(s{i}["H"] == {h});',
            f'static_assert(dl::permute<"NCHW">(s{i}).size() == {8 * h * w * c});',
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


def with_stand_in(count: int, stand_in: str) -> str:
    return dimlit(count).replace("#include <dimlit/shape.hpp>\n", standard_headers_of("dimlit/shape.hpp") + stand_in)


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


def standard_headers_of(header: str) -> str:
    """A file that includes just the standard headers that one of dimlit's includes unconditionally."""
    found: set[str] = set()
    pending = [header]
    while pending:
        text = re.sub(r"^#if.*?^#endif", "", (ROOT / "include" / pending.pop()).read_text(), flags=re.M | re.S)
        for name in set(re.findall(r"^#include <(.+?)>", text, flags=re.M)) - found:
            found.add(name)
            if name.startswith("dimlit/"):
                pending.append(name)
    return "".join(f"#include <{name}>\n" for name in sorted(found) if not name.startswith("dimlit/"))


def shape_header_without_rules() -> str:
    """The parser, the renderer and the shapes' classes, but nothing that needs the engine, not even `permute`."""
    text = (ROOT / "include" / "dimlit" / "shape.hpp").read_text()
    return re.sub(r"#include <dimlit/typed/(rules/\w+|cast|permutation)\.hpp>\n|#pragma once\n", "", text)
