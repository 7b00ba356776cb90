"""Records what JAX proves of random calls, and how JAX and SymPy print random expressions. Run by hand.

A line of jax_calls.txt is `rule;shape;shape;numbers;axis;variant;window;conditions;result`, for `drawn_call`.
A line of printed_expressions.txt is an expression's text, and then its value for each of SIZES.
"""

import random
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import jax
import jax.numpy as jnp
import sympy
from jax import export, lax

HERE = Path(__file__).resolve().parent
rng = random.Random(2026)

EXTENTS = [
    "1",
    "2",
    "4",
    "6",
    "a",
    "a",
    "b",
    "b",
    "p",
    "a + p",
    "2*a",
    "4*b",
    "a*b",
    "4*b + 1",
    "8*p + 4",
    "floordiv(a, 2)",
]
NUMBERS = ["0", "1", "2", "3", "-1", "-2", "a", "b", "a + 1", "2*b", "-a"]
CONDITIONS = [[], [], ["a >= 16", "b >= 8", "p >= 8"], ["a <= 8", "b >= 3"], ["a >= b"], ["mod(a, 4) == 0"]]
RULES = [
    *("append", "broadcast", "broadcast_to", "concat", "conv", "einsum", "flatten", "gather", "matmul", "pad"),
    *("pool", "reduce", "repeat", "reshape", "slice", "split", "squeeze", "stack", "transpose", "unsqueeze"),
]
SIZES = [(1, 1, 1), (2, 7, 3), (9, 4, 16), (33, 12, 5)]


def operation(rule: str, axis: int, n: Sequence[Any], window: Sequence[int]) -> Callable[[Any, Any], Any]:
    """What `drawn_call::run` does for the rule."""
    size, stride, dilation, before, after, same = window

    def spatial(a: Any) -> tuple[int, Any]:
        return a.ndim - 2, "SAME" if same else [(before, after)] * (a.ndim - 2)

    def conv(a: Any, b: Any) -> Any:
        count, padding = spatial(a)
        return lax.conv_general_dilated(a, b, [stride] * count, padding, rhs_dilation=[dilation] * count)

    def pool(a: Any, _: Any) -> Any:
        count, padding = spatial(a)
        sizes, strides, dilations = ((1, 1, *[value] * count) for value in (size, stride, dilation))
        padding = padding if same else [(0, 0), (0, 0), *padding]
        return lax.reduce_window(a, 0.0, lax.add, sizes, strides, padding, window_dilation=dilations)

    def along(a: Any, value: Any, others: Any) -> tuple[Any, ...]:
        return tuple(value if i == axis else others for i in range(a.ndim))

    operations: dict[str, Callable[[Any, Any], Any]] = {
        "append": lambda a, _: lax.broadcast_in_dim(a, (*a.shape, n[0]), range(a.ndim)),
        "broadcast": lambda a, b: a + b,
        "broadcast_to": lambda a, b: jnp.broadcast_to(a, b.shape),
        "concat": lambda a, b: jnp.concatenate([a, b, a], axis),
        "conv": conv,
        "einsum": lambda a, b: jnp.einsum("...i,ij->j...", a, b),
        "flatten": lambda a, _: lax.collapse(a, axis),
        "gather": lambda a, b: jnp.take(a, b.astype(int), axis),
        "matmul": jnp.matmul,
        "pad": lambda a, _: lax.pad(a, 0.0, along(a, (n[0], n[1], 0), (0, 0, 0))),
        "pool": pool,
        "reduce": lambda a, _: a.sum(axis, keepdims=True),
        "repeat": lambda a, _: jnp.tile(a, along(a, n[0], 1)),
        "reshape": lambda a, _: a.reshape(n),
        "slice": lambda a, _: a[along(a, slice(*n), slice(None))],
        "split": lambda a, _: jnp.split(a, n[0], axis)[0],
        "squeeze": lambda a, _: jnp.squeeze(a, axis),
        "stack": lambda a, b: jnp.stack([a, b], axis),
        "transpose": lambda a, _: a.T,
        "unsqueeze": lambda a, _: jnp.expand_dims(a, axis),
    }
    return operations[rule]


def draw_call(rule: str) -> str:
    slides = rule in ("conv", "pool")
    a = rng.choices(EXTENTS, k=rng.randint(3, 4) if slides else rng.randint(1, 4))
    axis = rng.randrange(len(a))
    b = [rng.choice(EXTENTS) if rng.random() < 0.08 else extent for extent in a]
    numbers = [rng.choice(NUMBERS), rng.choice(NUMBERS), rng.choice(["1", "1", "2", "3", "-1", "-2"])]
    same = int(rng.random() < 0.3)
    pads = [0, 0] if same else rng.choices([0, 1, 2], k=2)
    window = [rng.randint(1, 3) if rule == "pool" else 0, rng.randint(1, 3), rng.randint(1, 2), *pads, same]
    if rule in ("broadcast", "broadcast_to", "squeeze"):
        a[axis] = "1" if rng.random() < 0.8 else a[axis]
    elif rule == "concat":
        b[axis] = rng.choice(EXTENTS)
    elif rule in ("matmul", "einsum"):
        b = [b[-1], rng.choice(EXTENTS)]
    elif rule == "conv":
        b = ["4", b[1], *rng.choices(["1", "2", "3"], k=len(a) - 2)]
    elif rule in ("split", "repeat", "append"):
        numbers[0] = rng.choice(["1", "2", "2", "4"] + ([] if rule == "split" else ["a", "b + 1"]))
    elif rule == "reshape":
        numbers = rng.choice([["-1"], [a[0], "-1"], ["-1", "2"], [a[-1], "-1", "4"], b[::-1], ["-1", a[axis]]])
    conditions = rng.choice(CONDITIONS)
    scope = export.SymbolicScope(conditions)

    def values(texts: Sequence[str]) -> list[Any]:
        # JAX reads only sizes.
        return [-values([t[1:]])[0] if t[0] == "-" else export.symbolic_shape(t, scope=scope)[0] for t in texts]

    try:
        operands = (jax.ShapeDtypeStruct(values(shape), jnp.float32) for shape in (a, b))
        result = str(jax.eval_shape(operation(rule, axis, values(numbers), window), *operands).shape)
    except Exception:
        result = "error"
    fields = [rule, ", ".join(a), ", ".join(b), "|".join(numbers), axis, 0, " ".join(map(str, window))]
    return ";".join(map(str, [*fields, ", ".join(conditions), result]))


def draw_expression(depth: int) -> Callable[[Any, Any], Any]:
    """A function of a library's operations and of its three symbols."""
    if depth == 0:
        place, constant = rng.randrange(4), rng.randint(1, 9)
        return lambda _, symbols: symbols[place] if place < 3 else constant
    left, right = draw_expression(depth - 1), draw_expression(rng.randrange(depth))
    name, divisor = rng.choice(["+", "-", "*", "**", "//", "//b", "ceil", "%", "min", "max"]), rng.randint(2, 8)

    def value(library: Any, symbols: Any) -> Any:
        a, b = left(library, symbols), right(library, symbols)
        plain = {"+": lambda: a + b, "-": lambda: a - b, "*": lambda: a * b, "**": lambda: a * a}
        plain |= {"//": lambda: a // divisor, "//b": lambda: a // symbols[1], "%": lambda: a % divisor}
        return plain[name]() if name in plain else library[name](a, divisor if name == "ceil" else b)

    return value


def printed_expressions() -> list[str]:
    by_python = {"min": min, "max": max, "ceil": lambda a, b: -(-a // b)}
    by_jax = by_python | {"min": jax.core.min_dim, "max": jax.core.max_dim}
    by_sympy = {"min": sympy.Min, "max": sympy.Max, "ceil": lambda a, b: sympy.ceiling(sympy.sympify(a) / b)}
    printers = [
        (by_jax, export.symbolic_shape("a, b, p")),
        (by_sympy, sympy.symbols("a b p", positive=True, integer=True)),
    ]
    lines = []
    for _ in range(300):
        drawn = draw_expression(rng.randint(1, 3))
        values = ";".join(str(drawn(by_python, sizes)) for sizes in SIZES)
        lines += [f"{drawn(library, symbols)};{values}" for library, symbols in printers]
    return sorted(set(lines))


def main() -> None:
    origin = f"# Written by record_jax.py, with JAX {jax.__version__} and SymPy {sympy.__version__}."
    calls = [
        draw_call(rule) for rule in RULES for _ in range(80 if rule in ("conv", "pool", "reshape", "slice") else 35)
    ]
    (HERE / "jax_calls.txt").write_text("\n".join([origin, *calls, ""]))
    (HERE / "printed_expressions.txt").write_text("\n".join([origin, *printed_expressions(), ""]))


if __name__ == "__main__":
    main()
