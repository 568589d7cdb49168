#!/usr/bin/env python3
"""Measures `assay opt` beside mlir-opt-22, and how the time of each pass grows with ten times the input."""

import argparse
import tempfile
from collections.abc import Callable
from pathlib import Path

from measure import ASSAY, PEER, chain, generated, measure

SMALL_FILE = 100  # ops
# Some of these merge, and some expand.
STEPS = ["addi {}, %k", "addi {}, %k", "muli {}, %y", "xori {}, %v0", "maxsi {}, %y", "subi {}, %v0", "shli {}, %k"]


def mixed_step(i: int) -> str:
    constant = "" if i else "%k = arith.constant 3 : i32\n"
    return f"{constant}%v{i + 1} = arith.{STEPS[i % len(STEPS)].format(f'%v{i}')} : i32"


SHAPES: dict[str, Callable[[int], str]] = {
    "many functions": lambda ops: generated(ops),
    "one function": lambda ops: generated(1, ops),
    "one chain": lambda ops: chain(ops, mixed_step),
    "equal operands": lambda ops: chain(ops // 3, lambda i: f"%a{i} = arith.subi %v{i}, %v0 : i32\n"
                                        f"%b{i} = arith.subi %v{i}, %v0 : i32\n"
                                        f"%v{i + 1} = arith.muli %a{i}, %b{i} : i32"),
    "many blocks": lambda ops: chain(ops // 2, lambda i: f"%v{i + 1} = arith.muli %v0, %v{i} : i32\n"
                                     f"cf.cond_br %p, ^b{i}, ^b{i // 2}\n^b{i}:"),
}


def compare_rewriters(folder: Path, ops: int, runs: int) -> None:
    source, output = folder / "in.mlir", folder / "out.mlir"
    source.write_text(generated(ops))
    print(f"--canonicalize on {ops} ops")
    tools: dict[str, list[str | Path]] = {"assay opt": [ASSAY, "opt"], PEER: [PEER]}
    costs, left = [], []
    for name, tool in tools.items():
        costs.append(measure([*tool, "--canonicalize", source, "-o", output], runs, output))
        with output.open() as file:
            left.append(sum(" = arith." in line for line in file))
        print(f"  {name:12} {costs[-1].seconds * 1000:8.1f} ms {costs[-1].cpu_seconds * 1000:8.1f} ms of CPU",
              f"{costs[-1].mebibytes:5.0f} MiB {left[-1]:8} ops left")
    ours, theirs = costs
    print(f"  {theirs.seconds / ours.seconds:.1f} times as fast ({theirs.cpu_seconds / ours.cpu_seconds:.1f} by CPU),",
          f"in {ours.mebibytes / theirs.mebibytes:.2f} of the memory, leaving {left[0] / left[1]:.3f} times the ops")


def compare_sizes(folder: Path, ops: int, runs: int) -> None:
    small, large, output = folder / "small.mlir", folder / "large.mlir", folder / "out.mlir"
    print(f"{ops} ops against {ops // 10}")
    for shape, make in SHAPES.items():
        small.write_text(make(ops // 10))
        large.write_text(make(ops))
        for option in ("--canonicalize", "--arith-expand", "--cse", "--normalize"):
            less, more = (measure([ASSAY, "opt", option, source, "-o", output], runs, output)
                          for source in (small, large))
            print(f"  {shape:14} {option:14} {more.cpu_seconds:6.2f} s of CPU,",
                  f"{more.cpu_seconds / less.cpu_seconds:4.1f} times as much")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ops", type=int, default=1_000_000, help="size of the larger inputs")
    parser.add_argument("--runs", type=int, default=3, help="the fastest of these counts")
    parser.add_argument("--only", choices=["peer", "scaling"], help="measure one part")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if arguments.only in (None, "peer"):
            # A child's peak memory starts at this process's own, so the small file goes first.
            compare_rewriters(Path(folder), SMALL_FILE, arguments.runs * 10)
            compare_rewriters(Path(folder), arguments.ops, arguments.runs)
        if arguments.only in (None, "scaling"):
            compare_sizes(Path(folder), arguments.ops, arguments.runs)


if __name__ == "__main__":
    main()
