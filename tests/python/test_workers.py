"""A worker or a tool that crashes, hangs or fills the memory costs only itself, and none outlives the command."""

import json
import os
import signal
import subprocess
import sys
import unittest
from pathlib import Path

from harness import ASSAY, HARD, PRODUCT, ROOT, TestWithFolder, assay, is_running, prove, wait_until

EASY = "rule easy: arith.subi(0, arith.subi(0, x)) => x\n"
FUNCTIONS = """func.func @hard(%x: i128, %y: i128) -> i1 {{
  %a = arith.extui %x : i128 to i256
  %b = arith.extui %y : i128 to i256
  %p = arith.muli %a, %b : i256
  %c = arith.constant {product} : i256
  %r = {hard}
  return %r : i1
}}
func.func @easy(%x: i8) -> i8 {{
  %r = arith.{easy} %x, %x : i8
  return %r : i8
}}
"""
BEFORE = FUNCTIONS.format(product=PRODUCT, hard="arith.cmpi eq, %p, %c : i256", easy="andi")
AFTER = FUNCTIONS.format(product=PRODUCT, hard="arith.constant false", easy="ori")


def descendants(process):
    """Each comes before its own."""
    try:
        children = Path(f"/proc/{process}/task/{process}/children").read_text().split()
    except (FileNotFoundError, ProcessLookupError):
        return []
    return [each for child in map(int, children) for each in (child, *descendants(child))]


class Workers(TestWithFolder):
    def commands(self):
        """Each has a hard job, and then an easy one."""
        return [["prove", self.write("r.rules", HARD + EASY)],
                ["check", self.write("before.mlir", BEFORE), self.write("after.mlir", AFTER)]]

    def start(self, *arguments):
        """In a process group of its own, as a shell would start it."""
        process = subprocess.Popen([ASSAY, *arguments, "-j1", "--format=json"], stdout=subprocess.PIPE, text=True,
                                   start_new_session=True,
                                   preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        return process

    def await_descendants(self, process, count):
        found = wait_until(lambda: (found := descendants(process.pid))[count - 1:] and found)
        self.assertTrue(found)
        return found

    def assert_one_unknown(self, process, reason):
        hard, easy = json.loads(process.communicate(timeout=200)[0])["results"]
        self.assertEqual((hard["verdict"], easy["verdict"], process.returncode), ("unknown", "proved", 3))
        self.assertIn(reason, hard["reason"])

    def test_a_crash_costs_one_unknown(self):
        for command in self.commands():
            process = self.start(*command, "--timeout=500")
            os.kill(self.await_descendants(process, 1)[0], signal.SIGKILL)
            self.assert_one_unknown(process, "the prover's process died")

    def test_a_hang_costs_one_unknown(self):
        for command in self.commands():
            process = self.start(*command, "--timeout=5")
            os.kill(self.await_descendants(process, 1)[0], signal.SIGSTOP)
            self.assert_one_unknown(process, "timeout after 5 s")

    def test_a_lack_of_memory_costs_one_unknown(self):
        for command in self.commands():
            process = self.start(*command, "--timeout=500", "--memory=100", "--strategy=bitblast")
            self.assert_one_unknown(process, "over the memory limit of 100 MiB")

    def test_a_tool_has_the_same_limit(self):
        hoard = 'import time; hoard = b"a" * 2**26; time.sleep(500)'
        tool = self.write("tool", f"#!/bin/sh\n'{sys.executable}' -c '{hoard}'\nexit\n")
        tool.chmod(0o755)
        errors = assay("opt", "--tool", tool, "--memory=32", "-", stdin=BEFORE, expect=2).stderr
        self.assertIn("went over the memory limit of 32 MiB", errors)

    def test_the_limit_must_be_positive(self):
        self.assertIn("--memory takes", assay("prove", "--memory=0", expect=2).stderr)

    def assert_none_is_left(self, command, count, signals):
        for send, number in signals:
            process = self.start(*command, "--timeout=500")
            started = self.await_descendants(process, count)
            send(process.pid, number)
            self.assertEqual(process.wait(100), -number)
            self.assertTrue(wait_until(lambda: not any(map(is_running, started))))

    def test_no_worker_outlives_the_command(self):
        signals = [(os.killpg, signal.SIGINT), (os.kill, signal.SIGTERM), (os.kill, signal.SIGKILL)]
        for command in self.commands():
            self.assert_none_is_left(command, 1, signals)

    def test_no_tool_outlives_the_command(self):
        tool = self.write("tool", "#!/bin/sh\nsleep 500 & wait\n")
        tool.chmod(0o755)
        self.assert_none_is_left(["check", "--tool", tool, "--passes=--cse", self.write("f.mlir", BEFORE)], 2,
                                 [(os.killpg, signal.SIGINT), (os.kill, signal.SIGTERM)])

    def test_results_do_not_depend_on_the_number_of_jobs(self):
        def results(jobs):
            paths = [ROOT / "rules" / "unsound", ROOT / "tests" / "inputs" / "peepholes.rules"]
            return [{key: value for key, value in result.items() if key != "seconds"}
                    for result in prove(*paths, "--timeout=120", "-j", jobs).values()]
        self.assertEqual(results(1), results(64))


if __name__ == "__main__":
    unittest.main()
