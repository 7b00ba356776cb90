"""Asks CuTe for the answers in cute_cases.txt. It needs `.ci/install bench` and CUDA's headers.

Each line has an operation, its operands and the answer as CuTe prints them, the answer's extents, and a sum over its
offsets. Calls that CuTe refuses to compile are left out.
"""

import random
import re
import tempfile
from pathlib import Path

from mappings.notation import Call, Layout, Nest, as_cute, cute_operand
from support.tools import CUTE_HEADERS, attempt, in_parallel, run

COMPILER = ["g++", "-std=c++17", "-w", *(f"-I{folder}" for folder in CUTE_HEADERS)]
UNARY = ["coalesce", "right_inverse", "left_inverse"]
DIVIDES = ["compose", "logical_divide", "zipped_divide", "tiled_divide", "flat_divide"]
PRODUCTS = ["logical_product", "blocked_product", "raked_product"]
PRELUDE = """#include <cute/tensor.hpp>
#include <cute/atom/mma_atom.hpp>
using namespace cute;
using F16 = MMA_Traits<SM80_16x8x16_F16F16F16F16_TN>;
using F32 = MMA_Traits<SM80_16x8x16_F32F16F16F32_TN>;
using BF16 = MMA_Traits<SM80_16x8x16_F32BF16BF16F32_TN>;
using S8 = MMA_Traits<SM80_16x8x16_S32S8S8S32_TN>;
template <class R, class... Operands>
void record(const char* operation, R answer, Operands... operands) {
  printf("%s", operation);
  ((printf("|"), print(operands)), ...);
  printf("|"), print(answer), printf("|"), print(product_each(shape(answer)));
  long sum = 0;
  for (int i = 0; i != size(answer); ++i) sum += (i + 1L) * answer(i);
  printf("|%ld\\n", sum);
}
int main() {
"""


def draw_layout(rng: random.Random, most_modes: int) -> Layout:
    extents = [rng.choice([1, 2, 2, 2, 3, 4, 4, 6, 8]) for _ in range(rng.randint(1, most_modes))]
    strides, step = [0] * len(extents), 1
    for place in rng.sample(range(len(extents)), len(extents)):
        strides[place] = step * rng.choice([1, 1, 1, 2, 3])
        step = strides[place] * extents[place]
    if rng.random() < 0.25:
        strides = [rng.randint(0, 9) for _ in extents]
    nests = rng.random() < 0.5

    def nest(numbers: list[int]) -> Nest:
        if len(numbers) == 1:
            return numbers[0]
        return (tuple(numbers[:2]), *numbers[2:]) if nests and len(numbers) > 2 else tuple(numbers)

    return Layout(nest(extents), nest(strides))


def draw_call(rng: random.Random, operation: str) -> Call:
    first = draw_layout(rng, 2 if operation in PRODUCTS else 4)
    if operation in UNARY:
        return Call(operation, first)
    if operation == "complement":
        return Call(operation, first, rng.choice([1, 6, 24, 48, 96, 100, 192]))
    if operation not in PRODUCTS[1:] and isinstance(first.extents, tuple) and rng.random() < 0.4:
        return Call(operation, first, [Layout(rng.choice([1, 2, 2, 4]), 1) for _ in range(rng.randint(1, 2))])
    return Call(operation, first, draw_layout(rng, 2))


def statement(call: Call) -> str:
    operands = [cute_operand(given) for given in call[1:] if given is not None]
    return f'record("{call.operation}", {as_cute(call)}, {", ".join(operands)});'


def kernel_statements() -> list[str]:
    """Tensor-core fragments, and the swizzled tiles that CUTLASS's kernels put in shared memory."""
    lines = []
    for atom in ("F16", "F32", "BF16", "S8"):
        for matrix, rows, columns in [("A", 16, 16), ("B", 8, 16), ("C", 16, 8)]:
            fragment = f"{atom}::{matrix}Layout{{}}"
            lines += [f'record("{name}", {name}({fragment}), {fragment});' for name in UNARY]
            for pitch, swizzle in [(columns, None), (72, None), (64, (3, 3, 3)), (32, (2, 3, 3))]:
                tile = cute_operand(Layout((rows, columns), (pitch, 1), swizzle))
                lines.append(f'record("compose", composition({tile}, {fragment}), {tile}, {fragment});')
    swizzles = [((3, 3, 3), 64), ((2, 3, 3), 32), ((1, 3, 3), 16), ((3, 2, 3), 32), ((3, 4, 3), 128), ((5, 0, 5), 32)]
    for swizzle, width in swizzles:
        for atom_layout in (Layout((8, width), (width, 1), swizzle), Layout((width, 8), (1, width), swizzle)):
            tilers = [Layout(4, 1), Layout(8, 1)]
            lines += [statement(Call(name, atom_layout, tilers)) for name in DIVIDES]
            lines += [statement(Call(name, atom_layout, Layout((4, 2), (1, 4)))) for name in ["compose", *PRODUCTS]]
            lines.append(statement(Call("coalesce", atom_layout)))
    return lines


def answers(lines: list[str]) -> list[str]:
    with tempfile.TemporaryDirectory() as scratch:
        source, program = Path(scratch) / "calls.cpp", Path(scratch) / "calls"
        while True:
            source.write_text(PRELUDE + "\n".join(lines) + "\n}\n")
            built = attempt([*COMPILER, source, "-o", program])
            if built.returncode == 0:
                return run([program]).splitlines()
            refused = {
                int(number) - PRELUDE.count("\n") - 1 for number in re.findall(r"calls\.cpp:(\d+):", built.stdout)
            }
            assert max(refused) >= 0, built.stdout
            lines = [line for number, line in enumerate(lines) if number not in refused]


def main() -> None:
    rng = random.Random(1)
    operations = [*UNARY, "complement", *DIVIDES, *DIVIDES, *PRODUCTS]
    lines = kernel_statements() + [statement(draw_call(rng, name)) for _ in range(70) for name in operations]
    batches = in_parallel(answers, [lines[start : start + 100] for start in range(0, len(lines), 100)])
    recorded = dict.fromkeys(line for batch in batches for line in batch)
    Path(__file__).with_name("cute_cases.txt").write_text("\n".join(recorded) + "\n")


if __name__ == "__main__":
    main()
