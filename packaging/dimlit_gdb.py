"""Makes GDB print dimlit's shapes, layouts, mappings and views as their text. Load it with `source dimlit_gdb.py`."""

import re
from collections.abc import Callable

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


def filled(spelled: list[int], is_open: int, owner: gdb.Value) -> list[int]:
    slots = iter(range(len(spelled)))
    return [int(owner["stored"][next(slots)]) if value == is_open else value for value in spelled]


def held(owner: gdb.Value) -> gdb.Value:
    """A mapping's shape or a view's mapping. One of an empty type is not stored."""
    base = next(field.type for field in plain(owner.type).fields() if "::compact<" in field.name)
    return owner.cast(base)["value"] if base.fields() else gdb.Value(b"\0", base.template_argument(0))


def typed_shape(value: gdb.Value) -> str:
    name = str(plain(value.type))
    spelled = [int(extent) for extent in re.findall(r"-?\d+", re.findall(r"basic_layout<.*?>.*?>(.*)", name)[0])]
    return shape_text(spelled_names(name), filled(spelled, -1, value))


def dyn_shape(value: gdb.Value) -> str:
    names = stored_names(value["table_"]["names"])
    return shape_text(names, [int(value["table_"]["extents"]["at"][axis]) for axis in range(len(names))])


def mapping(value: gdb.Value) -> str:
    text = typed_shape(held(value))
    found = re.findall(r"fixed_mode<(.*?)>", str(plain(value.type)))
    modes = [[int(number) for number in re.findall(r"-?\d+", mode)] for mode in found]
    strides = filled([stride for *_, stride in modes], DYNAMIC, value)
    outer = ", ".join(str(stride) for (_, _, extent, _), stride in zip(modes, strides, strict=True) if extent == 0)
    blocks = "".join(f" axis {axis} in blocks of {extent}" for axis, _, extent, _ in modes if extent != 0)
    return f"{text} strides ({outer}){blocks}" if modes else text


PRINTERS: dict[str, Callable[[gdb.Value], str]] = {
    "basic_shape": typed_shape,
    "basic_layout": lambda value: layout_text(spelled_names(str(plain(value.type)))),
    "basic_dyn_shape": dyn_shape,
    "basic_dyn_layout": lambda value: layout_text(stored_names(value["table_"])),
    "basic_mapping": mapping,
    "view": lambda value: f"view of {mapping(held(value))} at {int(value['data_']):#x}",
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
