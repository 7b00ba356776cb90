"""The same calls of the algebra, written for dimlit and for CuTe. Each is distinct, and its result is used."""

from collections.abc import Callable

from mappings.notation import Call, Layout, as_cute, as_dimlit


def matrix(i: int) -> Layout:
    """A different one for each i, whose extents have the factors 8 and 4."""
    rows, columns = 8 * (1 + i % 10), 4 * (2 + i // 10)
    return Layout((rows, columns), (columns + 1 + i % 3, 1))


def nested(i: int) -> Layout:
    rows, columns = 2 * (1 + i % 10), 2 + i // 10
    return Layout(((4, rows), (4, columns)), ((4, 16 * columns), (1, 16)))


def divides(i: int) -> Call:
    return Call("logical_divide", matrix(i), Layout(2 << i % 2, 1 + i // 2 % 2))


def nested_divides(i: int) -> Call:
    return Call("logical_divide", nested(i), Layout((2, 2), (1, 4) if i % 2 else (2, 4)))


def divides_by_axis(i: int) -> Call:
    return Call("logical_divide", nested(i), [Layout(2 << i % 3, 1), Layout(2, 1 + i % 2)])


def mixed(i: int) -> Call:
    block = Layout((2 + i % 5, 2 + i // 5), (2 + i // 5, 1))
    grid = Layout((2 + i % 3, 3), (1, 2 + i % 3))
    return [
        Call("coalesce", nested(i)),
        Call("compose", nested(i), Layout((4, 2), (2, 1))),
        Call("complement", Layout((2, 2 + i), (1, 6)), 24 * (2 + i)),
        Call("zipped_divide", matrix(i), [Layout(8, 1), Layout(4, 1)]),
        Call("tiled_divide", matrix(i), [Layout(4, 2), Layout(2, 1)]),
        Call("logical_product", block, grid),
        Call("blocked_product", block, grid),
        Call("raked_product", block, grid),
        Call("right_inverse", nested(i)),
        Call("left_inverse", nested(i)),
    ][(i + i // 10) % 10]


WORKLOADS: dict[str, Callable[[int], Call]] = {
    "`logical_divide` of a matrix": divides,
    "`logical_divide` of nests": nested_divides,
    "`logical_divide` by axis": divides_by_axis,
    "ten other operations": mixed,
}


def dimlit(draw: Callable[[int], Call], count: int = 100, names: bool = False) -> str:
    lines = ["#include <dimlit/algebra.hpp>", "namespace dl = dimlit;"]
    for i in range(count):
        lines.append(f"constexpr auto r{i} = {as_dimlit(draw(i), names)};\nstatic_assert(r{i}.flat(1) > 0);")
    return "\n".join(lines) + "\n"


def cute(draw: Callable[[int], Call], count: int = 100) -> str:
    lines = ["#include <cute/layout.hpp>", "using namespace cute;"]
    for i in range(count):
        lines.append(f"constexpr auto r{i} = {as_cute(draw(i))};\nstatic_assert(r{i}(1) > 0);")
    return "\n".join(lines) + "\n"


def bank_checks(pitch: int) -> dict[str, str]:
    """A 128 by 64 tile that a warp reads by rows and by columns, one element or 16 bytes at a time."""
    rows, columns = 128, 64
    size = rows * columns
    head = f"""#include <dimlit/algebra.hpp>
namespace dl = dimlit;
constexpr dl::mapping<"({rows}, {columns}):({pitch}, 1)"> tile;
constexpr dl::mapping<"(32, {size // 32}):(1, 32)"> down;
constexpr dl::mapping<"(32, (2, {rows})):({rows}, ({32 * rows}, 1))"> across;
constexpr dl::mapping<"({rows}, 8):(1, {8 * rows})"> wide_down;
constexpr dl::mapping<"((8, 16), 8):(({8 * rows}, 1), 16)"> wide_across;
"""
    checks = {
        "nothing": "",
        "`bank_conflicts`": "static_assert(dl::bank_conflicts(dl::compose(tile, down), 4) < 32);",
        "`conflict_free`, floats": "constexpr auto freed = dl::try_conflict_free<4>(tile, down, across);",
        "`conflict_free`, 8 halves": "constexpr auto wide = dl::try_conflict_free<2, 8>(tile, wide_down, wide_across);",
    }
    return {name: f"{head}{check}\n" for name, check in checks.items()}
