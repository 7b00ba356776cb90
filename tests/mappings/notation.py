"""Calls of the algebra, as dimlit and CuTe each spell them."""

from typing import NamedTuple

Nest = int | tuple["Nest", ...]


class Layout(NamedTuple):
    extents: Nest
    strides: Nest
    swizzle: tuple[int, int, int] | None = None


class Call(NamedTuple):
    operation: str
    first: Layout
    second: Layout | list[Layout] | int | None = None


def text_of(layout: Layout, names: bool = False) -> str:
    def side(nest: Nest, labels: list[str]) -> str:
        if isinstance(nest, int):
            return str(nest)
        return "(" + ", ".join(label + side(item, [""] * 8) for label, item in zip(labels, nest, strict=False)) + ")"

    swizzle = "Sw<{},{},{}> o 0 o ".format(*layout.swizzle) if layout.swizzle else ""
    labels = ["rows=", "columns="] if names else [""] * 8
    return f"{swizzle}{side(layout.extents, labels)}:{side(layout.strides, [''] * 8)}"


def as_dimlit(call: Call, names: bool = False) -> str:
    def operand(given: Layout | list[Layout] | int) -> str:
        if isinstance(given, int):
            return f"std::integral_constant<int, {given}>{{}}"
        if isinstance(given, list):
            return f"dl::by_axis({', '.join(map(operand, given))})"
        return f'dl::mapping<"{text_of(given, names and given is call.first)}">{{}}'

    return f"dl::{call.operation}({', '.join(operand(given) for given in call[1:] if given is not None)})"


def cute_operand(given: Layout | list[Layout] | int) -> str:
    def kind(nest: Nest) -> str:
        return f"Int<{nest}>" if isinstance(nest, int) else f"tuple<{', '.join(map(kind, nest))}>"

    if isinstance(given, int):
        return f"Int<{given}>{{}}"
    if isinstance(given, list):
        return f"make_tile({', '.join(map(cute_operand, given))})"
    plain = f"Layout<{kind(given.extents)}, {kind(given.strides)}>{{}}"
    return "composition(Swizzle<{}, {}, {}>{{}}, {})".format(*given.swizzle, plain) if given.swizzle else plain


def as_cute(call: Call) -> str:
    name = "composition" if call.operation == "compose" else call.operation
    return f"{name}({', '.join(cute_operand(given) for given in call[1:] if given is not None)})"
