#!/usr/bin/env python3
"""Measures `assay check` on long functions after mlir-opt-22 --canonicalize, beside the time of that pass itself."""

import argparse
import tempfile
from collections.abc import Callable
from pathlib import Path

from measure import ASSAY, PEER, chain, generated, measure


def float_step(i: int) -> str:
    op = ("addf", "divf", "maxnumf")[i % 3]
    return f"""%k{i} = arith.constant 1.0 : f32
        %a{i} = arith.mulf %k{i}, %v{i} : f32
        %b{i} = arith.negf %a{i} : f32
        %c{i} = arith.negf %b{i} : f32
        %v{i + 1} = arith.{op} %c{i}, %y : f32"""


def branching_step(i: int) -> str:
    return f"""%c{i} = arith.cmpi slt, %v{i}, %y : i32
        %v{i + 1} = scf.if %c{i} -> i32 {{
          %k{i} = arith.constant {i} : i32
          %a{i} = arith.addi %v{i}, %k{i} : i32
          %b{i} = arith.addi %a{i}, %k{i} : i32
          memref.store %b{i}, %m[] : memref<i32>
          %q{i} = arith.divsi %y, %b{i} : i32
          scf.yield %q{i} : i32
        }} else {{
          %l{i} = memref.load %m[] : memref<i32>
          scf.yield %l{i} : i32
        }}"""


SHAPES: dict[str, Callable[[int], str]] = {
    "integers": lambda ops: generated(1, ops),
    "floats": lambda ops: chain(ops // 5, float_step, "f32"),
    "branches, memory": lambda ops: chain(ops // 10, branching_step),
}


def compare_lengths(before: Path, after: Path, report: Path, ops: int, runs: int) -> None:
    print(f"one function of {ops} ops")
    for shape, make in SHAPES.items():
        before.write_text(make(ops))
        theirs = measure([PEER, "--canonicalize", before, "-o", after], runs, after)
        ours = measure([ASSAY, "check", "--no-cache", before, after, "-o", report], runs, report)
        print(f"  {shape:16} proved in {ours.seconds:.2f} s, {ours.seconds / theirs.seconds:.1f} times the pass's time")


def compare_widths(before: Path, after: Path, report: Path, runs: int) -> None:
    print("ceildivsi, floordivsi and ceildivui after --arith-expand")
    ops = ("ceildivsi", "floordivsi", "ceildivui")
    for type_ in ("i8", "i64"):
        before.write_text(chain(len(ops), lambda i: f"%v{i + 1} = arith.{ops[i]} %v{i}, %y : {type_}", type_))
        measure([PEER, "--arith-expand", before, "-o", after], 1, after)
        ours = measure([ASSAY, "check", "--no-cache", before, after, "-o", report], runs, report)
        print(f"  {type_:16} proved in {ours.seconds:.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ops", type=int, default=5000, help="length of the functions")
    parser.add_argument("--runs", type=int, default=3, help="the fastest of these counts")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        before, after, report = (Path(folder) / name for name in ("before.mlir", "after.mlir", "report.txt"))
        compare_lengths(before, after, report, arguments.ops, arguments.runs)
        compare_widths(before, after, report, arguments.runs)


if __name__ == "__main__":
    main()
