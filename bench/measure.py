"""What the benchmarks share: timing a command, and the inputs of generate_ir.py."""

import os
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

BENCH = Path(__file__).resolve().parent
ASSAY = BENCH.parent / "build" / "assay"
PEER = "mlir-opt-22"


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
        if status:
            sys.exit(f"{command[0]} failed")
        costs.append(Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024))
    return min(costs, key=lambda cost: cost.seconds)


def cpu_seconds_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def generated(ops: int, per_function: int = 100) -> str:
    command = [sys.executable, str(BENCH / "generate_ir.py"), str(ops), str(per_function)]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def chain(steps: int, step: Callable[[int], str], type_: str = "i32") -> str:
    """One function in which step i makes %v{i + 1} from %v{i}."""
    header = f"func.func @f(%v0: {type_}, %y: {type_}, %p: i1, %m: memref<{type_}>) -> {type_} {{"
    return "\n".join([header, *map(step, range(steps)), f"return %v{steps} : {type_}\n}}\n"])
