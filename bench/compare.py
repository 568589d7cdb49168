#!/usr/bin/env python3
"""Measures build/assay beside a peer, in one run: the rewriter beside mlir-opt-22, the prover beside bit-blasting."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ASSAY = ROOT / "build" / "assay"
UNDECIDED = 3
SMALL_FILE = 100  # ops


@dataclass
class Cost:
    seconds: float
    cpu_seconds: float
    mebibytes: float


def measure(command: list[str | Path], runs: int, output: Path) -> Cost:
    """The fastest run. Each finds no `output` to replace."""
    costs = []
    for _ in range(runs):
        output.unlink(missing_ok=True)
        start = time.perf_counter()
        _, status, usage = os.wait4(os.posix_spawnp(command[0], tuple(command), os.environ), 0)
        if os.waitstatus_to_exitcode(status) not in (0, UNDECIDED):
            sys.exit(f"{command[0]} failed")
        costs.append(Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024))
    return min(costs, key=lambda cost: cost.seconds)


def write_functions(path: Path, ops: int, ops_per_function: int = 100) -> None:
    with path.open("w") as file:
        subprocess.run([sys.executable, ROOT / "bench" / "generate_ir.py", str(ops), str(ops_per_function)],
                       stdout=file, check=True)


def write_chain(path: Path, ops: int) -> None:
    """Each op uses the one before it. Some of them merge, and some expand."""
    steps = ["addi {}, %k", "addi {}, %k", "muli {}, %y", "xori {}, %x", "maxsi {}, %y", "subi {}, %x", "shli {}, %k"]
    with path.open("w") as file:
        file.write("func.func @chain(%x: i32, %y: i32) -> i32 {\n  %k = arith.constant 3 : i32\n")
        file.writelines(f"  %{i} = arith.{steps[i % len(steps)].format(f'%{i - 1}' if i else '%x')} : i32\n"
                        for i in range(ops))
        file.write(f"  return %{ops - 1} : i32\n}}\n")


def compare_rewriters(folder: Path, ops: int, runs: int) -> None:
    source, output = folder / "in.mlir", folder / "out.mlir"
    write_functions(source, ops)
    print(f"--canonicalize on {ops} ops")
    tools: dict[str, list[str | Path]] = {"assay opt": [ASSAY, "opt"], "mlir-opt-22": ["mlir-opt-22"]}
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
    shapes: dict[str, Callable[[Path, int], None]] = {
        "functions": write_functions,
        "one function": lambda path, size: write_functions(path, 1, size),
        "one chain": write_chain,
    }
    small, large, output = folder / "small.mlir", folder / "large.mlir", folder / "out.mlir"
    print(f"{ops} ops against {ops // 10}")
    for shape, write in shapes.items():
        write(small, ops // 10)
        write(large, ops)
        for option in ("--canonicalize", "--arith-expand", "--cse", "--normalize"):
            less, more = (measure([ASSAY, "opt", option, source, "-o", output], runs, output)
                          for source in (small, large))
            print(f"  {shape:12} {option:14} {more.cpu_seconds:6.2f} s of CPU,",
                  f"{more.cpu_seconds / less.cpu_seconds:4.1f} times as much")


def compare_strategies(folder: Path, runs: int) -> None:
    output = folder / "results.json"
    print("prove rules/")
    costs = []
    for strategy in ("auto", "bitblast"):
        costs.append(measure([ASSAY, "prove", ROOT / "rules", "--no-cache", "--strategy", strategy,
                              "--format", "json", "-o", output],
                             runs, output))
        results = json.loads(output.read_text())["results"]
        verdicts = [result["verdict"] for result in results]
        tally = ", ".join(f"{verdicts.count(verdict)} {verdict}" for verdict in sorted(set(verdicts)))
        every_width = sum(result.get("every_width", False) for result in results)
        print(f"  {strategy:12} {costs[-1].seconds:6.2f} s  {tally}; {every_width} for every width")
    print(f"  {costs[1].seconds / costs[0].seconds:.0f} times as fast")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ops", type=int, default=1_000_000, help="size of the rewriter's input")
    parser.add_argument("--runs", type=int, default=3, help="the fastest of these counts")
    parser.add_argument("--only", choices=["rewriter", "scaling", "prover"], help="measure one part")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if arguments.only in (None, "rewriter"):
            compare_rewriters(Path(folder), arguments.ops, arguments.runs)
            compare_rewriters(Path(folder), SMALL_FILE, arguments.runs * 10)
        if arguments.only in (None, "scaling"):
            compare_sizes(Path(folder), arguments.ops, arguments.runs)
        if arguments.only in (None, "prover"):
            compare_strategies(Path(folder), arguments.runs)


if __name__ == "__main__":
    main()
