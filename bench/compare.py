#!/usr/bin/env python3
"""Measures build/assay beside a peer, in one run: the rewriter beside mlir-opt-22, the prover beside bit-blasting."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ASSAY = ROOT / "build" / "assay"
UNDECIDED = 3


@dataclass
class Cost:
    seconds: float
    mebibytes: float


def measure(command: list[str | Path], runs: int) -> Cost:
    """The fastest run."""
    costs = []
    for _ in range(runs):
        start = time.perf_counter()
        _, status, usage = os.wait4(os.posix_spawnp(command[0], tuple(command), os.environ), 0)
        if os.waitstatus_to_exitcode(status) not in (0, UNDECIDED):
            sys.exit(f"{command[0]} failed")
        costs.append(Cost(time.perf_counter() - start, usage.ru_maxrss / 1024))
    return min(costs, key=lambda cost: cost.seconds)


def compare_rewriters(folder: Path, ops: int, runs: int) -> None:
    source, output = folder / "in.mlir", folder / "out.mlir"
    with source.open("w") as file:
        subprocess.run([sys.executable, ROOT / "bench" / "generate_ir.py", str(ops)], stdout=file, check=True)
    print(f"--arith-expand --canonicalize on {ops} ops")
    tools: dict[str, list[str | Path]] = {"assay opt": [ASSAY, "opt"], "mlir-opt-22": ["mlir-opt-22"]}
    costs = []
    for name, tool in tools.items():
        output.unlink(missing_ok=True)
        costs.append(measure([*tool, "--arith-expand", "--canonicalize", source, "-o", output], runs))
        with output.open() as file:
            left = sum(" = arith." in line for line in file)
        print(f"  {name:12} {costs[-1].seconds:6.2f} s {costs[-1].mebibytes:5.0f} MiB {left:8} ops left")
    ours, theirs = costs
    print(f"  {theirs.seconds / ours.seconds:.1f} times as fast,",
          f"in {ours.mebibytes / theirs.mebibytes:.2f} of the memory")


def compare_strategies(folder: Path, runs: int) -> None:
    output = folder / "results.json"
    print("prove rules/")
    costs = []
    for strategy in ("auto", "bitblast"):
        costs.append(measure([ASSAY, "prove", ROOT / "rules", "--no-cache", "--strategy", strategy,
                              "--format", "json", "-o", output],
                             runs))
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
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        compare_rewriters(Path(folder), arguments.ops, arguments.runs)
        compare_strategies(Path(folder), arguments.runs)


if __name__ == "__main__":
    main()
