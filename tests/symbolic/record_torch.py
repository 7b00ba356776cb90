"""Exports the networks of torch_models.py with PyTorch. Run by hand; the output is committed.

It writes models/NAME.json, the graph; models/NAME.runs.json, every tensor's sizes and strides in some real runs; and
torch_guards.txt, each guard with its value at some sizes. With `LAYERS FILE` it writes one decoder of that depth, and
prints how many nanoseconds PyTorch's own symbolic propagation takes for a node.
"""

import json
import sys
import time
from pathlib import Path
from random import Random
from typing import Any

import torch
from torch.export import Dim, export
from torch.fx import Interpreter, Node
from torch.utils._pytree import tree_leaves, tree_map

from symbolic.torch_models import MODELS, Model, decoder

HERE = Path(__file__).parent
RUNS = 12


def exported(model: Model) -> Any:
    def is_range(item: Any) -> bool:
        return isinstance(item, tuple) and isinstance(item[0], int)

    sizes = tree_map(lambda ends: Dim.DYNAMIC(min=ends[0], max=ends[1]), model.ranges, is_leaf=is_range)
    return export(model.module.eval(), model.draw_inputs(Random(0)), dynamic_shapes=sizes).run_decompositions()


def argument(given: Any) -> Any:
    if isinstance(given, Node):
        return {"node": given.name}
    if isinstance(given, list | tuple):
        return [argument(item) for item in given]
    # The text of an assertion would only repeat its condition.
    return given if given is None or isinstance(given, int) else str(given).partition(" for expression")[0]


def value(made: Any) -> Any:
    if isinstance(made, torch.Tensor):
        sizes, strides = ([str(number) for number in numbers] for numbers in (made.shape, made.stride()))
        return {"sizes": sizes, "strides": strides, "offset": str(made.storage_offset()), "dtype": str(made.dtype)}
    if isinstance(made, list | tuple):
        return [value(item) for item in made]
    return None if made is None else {"scalar": str(made)}


def node_record(node: Node) -> dict[str, Any]:
    made = None if node.op == "output" else node.meta.get("val")
    record = {"name": node.name, "kind": node.op, "op": str(node.target), "args": argument(node.args)}
    record |= {"kwargs": {key: argument(given) for key, given in node.kwargs.items()}, "value": value(made)}
    if node.op == "placeholder" and made is not None:
        # Guards speak of an input's own symbols, even those that PyTorch has since replaced.
        record["symbols"] = [str(size.node._expr if isinstance(size, torch.SymInt) else size) for size in made.shape]
    return record


def fake_inputs(program: Any) -> list[Any]:
    return [node.meta["val"] for node in program.graph.nodes if node.op == "placeholder"]


def guards_of(program: Any) -> list[Any]:
    return sorted({guard.expr for guard in fake_inputs(program)[-1].fake_mode.shape_env.guards}, key=str)


def one_a_line(items: list[Any]) -> str:
    return "[\n" + ",\n".join(json.dumps(item, separators=(",", ":")) for item in items) + "\n]"


def write_graph(name: str, program: Any, file: Path) -> None:
    ranges = {str(symbol): [str(ends.lower), str(ends.upper)] for symbol, ends in program.range_constraints.items()}
    head = json.dumps({"model": name, "torch": torch.__version__, "ranges": ranges})[:-1]
    guards = one_a_line([str(guard) for guard in guards_of(program)])
    nodes = one_a_line([node_record(node) for node in program.graph.nodes])
    file.write_text(f'{head},\n"guards": {guards},\n"nodes": {nodes}}}\n')


def real_run(program: Any, inputs: tuple[Any, ...]) -> dict[str, Any]:
    """For each node that is not a weight, the sizes, strides and offset of each of its tensors."""
    given = tree_leaves(inputs)
    state = program.state_dict | program.constants
    weights = [state[spec.target] for spec in program.graph_signature.input_specs[: -len(given)]]
    interpreter = Interpreter(program.graph_module, garbage_collect_values=False)
    interpreter.run(*weights, *given)
    tensors = {
        node.name: [[list(t.shape), t.stride(), t.storage_offset()] for t in tree_leaves(made) if torch.is_tensor(t)]
        for node, made in list(interpreter.env.items())[len(weights) : -1]
    }
    return {name: found for name, found in tensors.items() if found}


def guard_lines(guards: list[Any], random: Random) -> list[str]:
    def at_random(guard: Any) -> str:
        sizes = {s: random.choice([1, 2, 4, 7, 8, random.randint(1, 60)]) for s in sorted(guard.free_symbols, key=str)}
        try:
            holds = bool(guard.xreplace(sizes))
        except (ZeroDivisionError, AssertionError):
            return ""
        return f";{','.join(f'{symbol}={size}' for symbol, size in sizes.items())};{int(holds)}"

    return [str(guard) + "".join(at_random(guard) for _ in range(12)) for guard in guards]


def propagation_time(program: Any) -> float:
    inputs = fake_inputs(program)
    times = []
    for _ in range(2):
        start = time.perf_counter_ns()
        with inputs[-1].fake_mode:
            Interpreter(program.graph_module).run(*inputs)
        times.append(time.perf_counter_ns() - start)
    return min(times) / len(program.graph.nodes)


def main() -> None:
    if len(sys.argv) == 3:
        program = exported(decoder(int(sys.argv[1])))
        write_graph("decoder", program, Path(sys.argv[2]))
        print(round(propagation_time(program)))
        return
    random = Random(1)
    torch.manual_seed(1)
    lines = [f"# Written by record_torch.py, with PyTorch {torch.__version__}: guard;sizes;value;sizes;value..."]
    for name, make in MODELS.items():
        model = make()
        program = exported(model)
        write_graph(name, program, HERE / "models" / f"{name}.json")
        runs = [real_run(program, model.draw_inputs(random)) for _ in range(RUNS)]
        (HERE / "models" / f"{name}.runs.json").write_text(one_a_line(runs) + "\n")
        lines += guard_lines(guards_of(program), random)
    (HERE / "torch_guards.txt").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
