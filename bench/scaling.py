#!/usr/bin/env python3
"""Measures how the time of `--cse` and `--normalize` grows with ten times the input, on inputs of several shapes."""

import argparse
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

from compare import ASSAY, ROOT


def generated(ops: int, per_function: int) -> str:
    command = [sys.executable, str(ROOT / "bench" / "generate_ir.py"), str(ops), str(per_function)]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def chain(steps: int, step: Callable[[int], str]) -> str:
    """One function in which step i makes %v{i + 1} from %v{i}."""
    body: Iterable[str] = map(step, range(steps))
    return "func.func @f(%v0: i32, %p: i1) -> i32 {\n" + "\n".join(body) + f"\nreturn %v{steps} : i32\n}}\n"


SHAPES: dict[str, Callable[[int], str]] = {
    "many functions": lambda ops: generated(ops, 200),
    "one function": lambda ops: generated(ops, ops),
    "one chain": lambda ops: chain(ops, lambda i: f"%v{i + 1} = arith.muli %v0, %v{i} : i32"),
    "equal operands": lambda ops: chain(ops // 3, lambda i: f"%a{i} = arith.subi %v{i}, %v0 : i32\n"
                                        f"%b{i} = arith.subi %v{i}, %v0 : i32\n"
                                        f"%v{i + 1} = arith.muli %a{i}, %b{i} : i32"),
    "many blocks": lambda ops: chain(ops // 2, lambda i: f"%v{i + 1} = arith.muli %v0, %v{i} : i32\n"
                                     f"cf.cond_br %p, ^b{i}, ^b{i // 2}\n^b{i}:"),
}


def cpu_seconds(option: str, source: Path, runs: int) -> float:
    """The fastest run."""
    command = [str(ASSAY), "opt", option, str(source), "-o", str(source.with_suffix(".out"))]
    times: list[float] = []
    for _ in range(runs):
        _, status, usage = os.wait4(os.posix_spawn(command[0], command, os.environ), 0)
        if status:
            sys.exit(f"assay opt {option} failed")
        times.append(usage.ru_utime + usage.ru_stime)
    return min(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ops", type=int, default=1_000_000, help="size of the larger inputs")
    parser.add_argument("--runs", type=int, default=3, help="the fastest of these counts")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        small, large = Path(folder) / "small.mlir", Path(folder) / "large.mlir"
        for name, make in SHAPES.items():
            small.write_text(make(arguments.ops // 10))
            large.write_text(make(arguments.ops))
            for option in ("--cse", "--normalize"):
                short, long = (cpu_seconds(option, source, arguments.runs) for source in (small, large))
                print(f"{name:15} {option:12} {short:6.3f} s {long:6.2f} s {long / short:5.1f} times", flush=True)


if __name__ == "__main__":
    main()
