#!/usr/bin/env python3
"""Measures the prover on the library and on the rules of this folder: what it proves, and at what cost."""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from measure import ASSAY, BENCH, cpu_seconds_of_children, measure

TIMEOUT_SECONDS = 10
UNDECIDED = 3


@dataclass
class Run:
    results: list[dict[str, Any]]
    cpu_seconds: float

    def count(self, verdict: str) -> int:
        return sum(result["verdict"] == verdict for result in self.results)

    def bounded(self) -> list[str]:
        """The rules that have no proof for every width."""
        return [result["name"] for result in self.results if not result.get("every_width")]

    def median_milliseconds(self) -> float:
        return 1000 * statistics.median(float(result["seconds"]) for result in self.results)


def prove(name: str, strategy: str, jobs: int) -> Run:
    before = cpu_seconds_of_children()
    process = subprocess.run([ASSAY, "prove", BENCH / name, "--no-cache", "--strategy", strategy, "--format", "json",
                              "--timeout", str(TIMEOUT_SECONDS), "-j", str(jobs)], capture_output=True, text=True)
    if process.returncode not in (0, UNDECIDED):
        sys.exit(f"{name} did not come out as expected with --strategy {strategy}\n{process.stderr}")
    return Run(json.loads(process.stdout)["results"], cpu_seconds_of_children() - before)


def print_proofs(strategy: str, run: Run) -> None:
    every_width = len(run.results) - len(run.bounded())
    print(f"  {strategy:9} {run.count('proved')} of {len(run.results)} proved,",
          f"{every_width} ({every_width / len(run.results):.0%}) for every width;",
          f"{run.cpu_seconds:.2f} CPU seconds, median {run.median_milliseconds():.1f} ms", flush=True)


def measure_proofs(name: str, with_baseline: bool, jobs: int) -> None:
    print(name)
    ours = prove(name, "auto", jobs)
    print_proofs("auto", ours)
    if ours.bounded():
        print("  not for every width:", ", ".join(ours.bounded()), flush=True)
    if with_baseline:
        baseline = prove(name, "bitblast", jobs)
        print_proofs("bitblast", baseline)
        print(f"  auto takes 1/{baseline.cpu_seconds / ours.cpu_seconds:.0f} of the CPU time")


def measure_library() -> None:
    with tempfile.TemporaryDirectory() as folder:
        report, cache = Path(folder) / "report.json", Path(folder) / "cache"
        command: list[str | Path] = [ASSAY, "prove", "--cache", cache, "--format", "json", "-o", report]
        cold, warm = measure(command, 1, report), measure(command, 3, report)
        library = Run(json.loads(report.read_text())["results"], cold.cpu_seconds)
    open_widths = [result for result in library.results if "width" in result.get("scope", "")]
    print("the library and the laws of smt/, on all cores")
    print(f"  {library.count('proved')} proved and {library.count('unsound')} refuted in {cold.seconds:.1f} s,",
          f"and {warm.seconds:.2f} s from the cache;",
          f"{sum(result['every_width'] for result in open_widths)} of {len(open_widths)} for every width")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--no-baseline", action="store_true", help="leave out bit-blasting, which takes minutes")
    parser.add_argument("-j", "--jobs", type=int, default=1, help="proofs at a time; at most one for each idle core")
    arguments = parser.parse_args()
    measure_library()
    for name in ("peephole.rules", "identities.rules"):
        measure_proofs(name, not arguments.no_baseline, arguments.jobs)
    wrong = prove("wrong.rules", "auto", arguments.jobs)
    print("wrong.rules")
    print(f"  {'auto':9} {wrong.count('unsound')} of {len(wrong.results)} refuted;",
          f"{wrong.cpu_seconds:.2f} CPU seconds, median {wrong.median_milliseconds():.1f} ms")


if __name__ == "__main__":
    main()
