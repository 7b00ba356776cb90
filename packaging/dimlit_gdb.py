"""Makes GDB print dimlit's shapes, layouts, mappings and views as their text. Load it with `source dimlit_gdb.py`."""

import itertools
import math
import re
from collections.abc import Callable
from typing import NamedTuple

import gdb

DYNAMIC = -(2**63)
FIRST_WORD_KEY = 128
WORD_LENGTH_BITS = 31


def plain(kind: gdb.Type) -> gdb.Type:
    kind = kind.strip_typedefs()
    return plain(kind.target()) if kind.code in (gdb.TYPE_CODE_REF, gdb.TYPE_CODE_RVALUE_REF) else kind.unqualified()


def spelled_names(type_name: str) -> list[str]:
    """The names in the first basic_layout<...> of a type. GDB does not give the arguments of a pack."""
    arguments = re.findall(r"basic_layout<(.*?)>", type_name)[0]
    spelling = "".join(letter or chr(int(code)) for letter, code in re.findall(r"'(.)'|(\d+)", arguments))
    return ["" if name == "_" else name for name in (spelling.split(",")[:-1] if "," in spelling else spelling)]


def stored_names(table: gdb.Value) -> list[str]:
    def name(axis: int) -> str:
        key = int(table["keys"]["at"][axis])
        if key < FIRST_WORD_KEY:
            return chr(key).strip("\0")
        chars = table["words"]["at"][axis]["chars"]
        return "".join(chr(int(chars[i]) & 0x7F) for i in range(key & WORD_LENGTH_BITS))

    # An object that is not yet constructed may hold any rank.
    return [name(axis) for axis in range(min(int(table["rank"]), table["keys"].type.sizeof))]


def layout_text(names: list[str]) -> str:
    if all(re.fullmatch("[A-Z]", name) for name in names):
        return "".join(names)
    return ", ".join(name or "_" for name in names) + ("," if re.fullmatch("[A-Z]+", ",".join(names)) else "")


def shape_text(names: list[str], extents: list[int]) -> str:
    items = [f"{name}{'=' * bool(name)}{'?' if e == DYNAMIC else e}" for name, e in zip(names, extents, strict=True)]
    return f"({', '.join(items)})"


def filled(spelled: list[int], marker: int, owner: gdb.Value) -> list[int]:
    slots = iter(range(len(spelled)))
    return [int(owner["stored"][next(slots)]) if value == marker else value for value in spelled]


def held(owner: gdb.Value) -> gdb.Value:
    """A view's mapping. One of an empty type is not stored."""
    base = next(field.type for field in plain(owner.type).fields() if "::compact<" in field.name)
    return owner.cast(base)["value"] if base.fields() else gdb.Value(b"\0", base.template_argument(0))


def spelled_extents(shape: gdb.Type) -> list[int]:
    after_form = re.findall(r"basic_layout<.*?>.*?>(.*)", str(plain(shape)))[0]
    return [int(extent) for extent in re.findall(r"-?\d+", after_form)]


def extents_of(shape: gdb.Type, owner: gdb.Value) -> list[int]:
    """The owner is the shape, or a mapping, which stores its shape's numbers first."""
    return filled(spelled_extents(shape), -1, owner)


def typed_shape(value: gdb.Value) -> str:
    return shape_text(spelled_names(str(plain(value.type))), extents_of(value.type, value))


def dyn_parts(shape: gdb.Value) -> tuple[list[str], list[int]]:
    names = stored_names(shape["table_"]["names"])
    return names, [int(shape["table_"]["extents"]["at"][axis]) for axis in range(len(names))]


class Mode(NamedTuple):
    extent: int
    stride: int
    axis: int


def mapping_text(names: list[str], extents: list[int], modes: list[Mode], outer: list[int]) -> str:
    """`outer` is a swizzle's numbers and the origin. A last mode may have the extent -1, which the shape decides."""

    def nest(numbers: list[int]) -> str:
        return str(numbers[0]) if len(numbers) == 1 else f"({', '.join(map(str, numbers))})"

    left, right = [], []
    for axis, (name, extent) in enumerate(zip(names, extents, strict=True)):
        *inner, last = [mode.extent for mode in modes if mode.axis == axis]
        block = max(math.prod(inner), 1)
        padding = f"[:{extent}]" if extent % block else ""
        left.append(f"{name}{'=' * bool(name)}{nest([*inner, last if last >= 0 else -(-extent // block)])}{padding}")
        right.append(nest([mode.stride for mode in modes if mode.axis == axis]))
    text = "{}:{}" if len(modes) == 1 and not names[0] else "({}):({})"
    bits, base, shift, origin = outer or (0, 0, 0, 0)
    before = f"Sw<{bits},{base},{shift}> o {origin} o " if bits else f"{origin} o " if origin else ""
    return before + text.format(", ".join(left), ", ".join(right))


def typed_mapping(value: gdb.Value) -> str:
    kind, shape = str(plain(value.type)), plain(value.type).template_argument(0)
    extents = extents_of(shape, value)
    if "packed_modes" in kind:
        return shape_text(spelled_names(kind), extents)
    first = spelled_extents(shape).count(-1)
    stored = (int(value["stored"][slot]) for slot in itertools.count(first))
    modes = []
    for extent, stride, axis, is_last in re.findall(r"fixed_mode<(-?\d+)\w*, (-?\d+)\w*, (\d+), (\w+)", kind):
        size = next(stored) if int(extent) < 0 and is_last == "false" else int(extent)
        modes.append(Mode(size, next(stored) if int(stride) == DYNAMIC else int(stride), int(axis)))
    spelled = re.findall(r"-?\d+", "".join(re.findall(r"swizzled_modes<([^:]*)", kind)))
    outer = [next(stored) if int(number) == DYNAMIC else int(number) for number in spelled]
    return mapping_text(spelled_names(kind), extents, modes, outer)


def dyn_mapping(value: gdb.Value) -> str:
    room = value["modes_"].type.range()[1] + 1
    modes = [
        Mode(*(int(value["modes_"][i][part]) for part in Mode._fields)) for i in range(min(int(value["count_"]), room))
    ]
    outer = [*(int(value["swizzle_"][part]) for part in ("bits", "base", "shift")), int(value["origin_"])]
    return mapping_text(*dyn_parts(value["shape_"]), modes, outer)


def place(data: gdb.Value) -> str:
    return f"at {int(data):#x}" if plain(data.type).code == gdb.TYPE_CODE_PTR else f"through {data}"


def dyn_view(value: gdb.Value) -> str:
    return f"view of {dyn_mapping(value['mapping_'])} {place(value['data_'])}"


def view(value: gdb.Value) -> str:
    if "basic_dyn_mapping" in str(plain(plain(value.type).template_argument(1))):
        return dyn_view(value)
    offsets = held(value)
    kind = str(plain(offsets.type))
    return f"view of {typed_mapping(offsets) if kind.startswith('dimlit::') else kind} {place(value['data_'])}"


PRINTERS: dict[str, Callable[[gdb.Value], str]] = {
    "basic_shape": typed_shape,
    "basic_layout": lambda value: layout_text(spelled_names(str(plain(value.type)))),
    "basic_dyn_shape": lambda value: shape_text(*dyn_parts(value)),
    "basic_dyn_layout": lambda value: layout_text(stored_names(value["table_"])),
    "basic_mapping": typed_mapping,
    "basic_dyn_mapping": dyn_mapping,
    "view": view,
    "dyn_view": dyn_view,
    "fixed_string": lambda value: f'"{value["chars"]["at"].string(errors="replace")}"',
    "error": lambda value: PRINTERS["fixed_string"](value["text_"]),
}


class Printer:
    def __init__(self, text: Callable[[], str]) -> None:
        self.to_string = text


def find_printer(value: gdb.Value) -> Printer | None:
    found = re.match(r"dimlit::(\w+)(<.*>)?$", plain(value.type).tag or "")
    if not found or found[1] not in PRINTERS:
        return None
    is_reference = value.type.strip_typedefs().code in (gdb.TYPE_CODE_REF, gdb.TYPE_CODE_RVALUE_REF)
    return Printer(lambda: PRINTERS[found[1]](value.referenced_value() if is_reference else value))


gdb.pretty_printers.append(find_printer)
