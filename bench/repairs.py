#!/usr/bin/env python3
"""Measures the search for repairs on each rule of some files or folders, by default rules/unsound/."""

import json
import statistics
import subprocess
import sys
from typing import Any

from measure import ASSAY, BENCH, cpu_seconds_of_children


def prove(paths: list[str], *options: str) -> tuple[list[dict[str, Any]], float]:
    """The results, and the CPU seconds that they took."""
    before = cpu_seconds_of_children()
    command = [str(ASSAY), "prove", "--no-cache", "--timeout", "120", "--format", "json"]
    report = subprocess.run([*command, *options, *paths], capture_output=True, check=False).stdout
    return json.loads(report)["results"], cpu_seconds_of_children() - before


def main(paths: list[str]) -> None:
    times: dict[bool, list[float]] = {True: [], False: []}
    for rule in prove(paths, "--repairs", "none")[0]:
        [result], seconds = prove(paths, "--repairs", "all", "--filter", f"^{rule['name']}$")
        times["repairs" in result].append(seconds)
        print(f"{seconds:5.2f} s  {rule['name']}: {result['repairs'][0]['change'] if 'repairs' in result else 'none'}")
    for is_repaired, seconds_each in times.items():
        if seconds_each:
            print(f"{len(seconds_each)} {'with' if is_repaired else 'without'} a repair: "
                  f"median {statistics.median(seconds_each):.2f} s, longest {max(seconds_each):.2f} s")


if __name__ == "__main__":
    main(sys.argv[1:] or [str(BENCH.parent / "rules" / "unsound")])
