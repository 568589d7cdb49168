"""`assay check` on real miscompilations and real passes, and as a command."""

import csv
import json
import os
import pty
import subprocess
import sys
import unittest

from harness import ASSAY, INPUTS, ROOT, TestWithFolder, assay, run

BUGS = INPUTS / "bugs"
CANONICALIZE = ["--tool", "mlir-opt-22", "--passes", "--canonicalize"]
FOLDED = """func.func @f(%x: i8) -> i8 {
  %zero = arith.constant 0 : i8
  %r = arith.addi %x, %zero : i8
  return %r : i8
}
"""


def check(*arguments, **options):
    return json.loads(assay("check", "--format", "json", "--timeout", 300, *arguments, **options).stdout)["results"]


class RealBugs(unittest.TestCase):
    def test_each_is_refuted_with_a_witness_that_runs(self):
        with open(BUGS / "expected.tsv", newline="") as table:
            bugs = list(csv.DictReader(table, delimiter="\t"))
        self.assertEqual(len(bugs), 30)
        for bug in bugs:
            with self.subTest(bug["name"]):
                before, after = BUGS / bug["name"] / "before.mlir", BUGS / bug["name"] / "after.mlir"
                [result] = check(before, after, expect=1)
                witness = result["counterexample"]
                self.assertEqual(witness["kind"], bug["kind"])
                values = [entry["value"] for entry in witness["inputs"]]
                for side, path in (("before", before), ("after", after)):
                    printed = assay("run", path, "--index-width", witness["widths"].get("index", 64), "--", *values)
                    self.assertEqual(printed.stdout.split(), witness[side])

    def test_each_fix_is_proved(self):
        for fixed in sorted(BUGS.glob("*/fixed.mlir")):
            with self.subTest(fixed.parent.name):
                [result] = check(fixed.with_name("before.mlir"), fixed)
                self.assertEqual(result["verdict"], "proved")


class RealPasses(TestWithFolder):
    def test_probes(self):
        results = check(*CANONICALIZE, INPUTS / "probes.mlir", expect=1)
        results += check("--tool", "mlir-opt-22", "--passes", "--arith-expand", INPUTS / "probes-expand.mlir", expect=1)
        self.assertEqual(len(results), 253)
        self.assertEqual({result["name"]: result["verdict"] for result in results if result["verdict"] != "proved"},
                         {"arith_extf_of_truncf_contract": "unknown", "spirv_iaddcarry_zero": "unsound",
                          "expand_maximumf": "unsound", "expand_minimumf": "unsound"})

    def test_a_long_function(self):
        text = run(sys.executable, ROOT / "bench" / "generate_ir.py", 1990, 2000).stdout
        [result] = check(*CANONICALIZE, self.write("long.mlir", text))
        self.assertEqual((result["verdict"], result.get("unchanged")), ("proved", None))

    def test_a_division_that_is_hoisted_out_of_a_loop(self):
        path = self.write("loop.mlir", """func.func @f(%lb: index, %ub: index, %step: index, %x: i8, %y: i8) -> i8 {
          %r = scf.for %i = %lb to %ub step %step iter_args(%sum = %x) -> i8 {
            %rest = arith.remui %x, %y : i8
            %next = arith.addi %sum, %rest : i8
            scf.yield %next : i8
          }
          return %r : i8
        }""")
        [result] = check("--tool", "mlir-opt-22", "--passes", "--loop-invariant-code-motion", path, expect=1)
        lower, upper, _, _, divisor = (entry["value"] for entry in result["counterexample"]["inputs"])
        self.assertEqual((result["counterexample"]["kind"], lower), ("ub", upper))
        self.assertIn(divisor, ("0", "poison"))


class Command(TestWithFolder):
    def test_positions_point_into_the_users_file(self):
        bug = (BUGS / "addi-addi-keeps-nsw" / "before.mlir").read_text()
        path = self.write("chunks.mlir", f"// RUN: nothing\n{FOLDED}// -----\n\n{bug}")
        first, second = check(*CANONICALIZE, path, expect=1)
        self.assertEqual((first["file"], first["line"], second["line"]), (str(path), 2, 9))
        steps = second["counterexample"]["source"]
        self.assertEqual([(step["name"], step["line"]) for step in steps[:3]], [("%a", 10), ("%b", 11), ("%s", 12)])

    def test_a_bad_file_is_never_a_pass_and_the_others_go_on(self):
        self.write("tests/a.mlir", "func.func @f( {")
        self.write("tests/deeper/b.mlir", FOLDED)
        self.write("tests/globals.mlir", "memref.global @g : memref<i8>")
        done = assay("check", *CANONICALIZE, self.folder / "tests", expect=2)
        self.assertIn("a.mlir:1:", done.stderr)
        self.assertRegex(done.stderr, "warning: .*globals.mlir' holds no function")
        self.assertIn("1 function: 1 proved; 1 input could not be checked", done.stdout)

    def test_a_miscompilation_outranks_a_bad_file(self):
        bad = self.write("a.mlir", "func.func @f( {")
        assay("check", *CANONICALIZE, bad, BUGS / "addi-addi-keeps-nsw" / "before.mlir", expect=1)

    def test_a_file_without_functions_is_named(self):
        empty, full = self.write("empty.mlir", "func.func private @f()\n"), self.write("full.mlir", FOLDED)
        for arguments in ([empty, full], [full, empty], [*CANONICALIZE, empty]):
            self.assertIn("empty.mlir' holds no function", assay("check", *arguments, expect=2).stderr)

    def test_unchanged_whatever_the_spelling(self):
        path = self.write("f.mlir", FOLDED)
        generic = run("mlir-opt-22", "--mlir-print-op-generic", "--mlir-print-debuginfo", path).stdout
        [result] = check(path, "-", stdin="\ufeff" + generic.replace("\n", "\r\n"))
        self.assertEqual((result["name"], result["verdict"], result["unchanged"]), ("f", "proved", True))

    def test_bad_usage(self):
        path = self.write("f.mlir", FOLDED)
        self.assertIn("takes two files", assay("check", path, expect=2).stderr)
        self.assertIn("--passes needs --tool", assay("check", "--passes", "--cse", path, expect=2).stderr)

    def test_dumped_queries_stay_in_their_folder(self):
        pair = [self.write(side, (BUGS / "muli-muli-keeps-nsw" / side).read_text().replace("@f", '@"../f"'))
                for side in ("before.mlir", "fixed.mlir")]
        check("--strategy", "bitblast", "--dump-smt", self.folder / "dump", *pair)
        self.assertEqual({path.parent.name for path in self.folder.rglob("*.smt2")}, {"dump"})

    def test_progress_is_shown_on_a_terminal_only(self):
        path = self.write("f.mlir", FOLDED)
        self.assertEqual(assay("check", *CANONICALIZE, path).stderr, "")
        reader, terminal = pty.openpty()
        self.addCleanup(os.close, reader)
        self.addCleanup(os.close, terminal)
        subprocess.run([ASSAY, "check", *CANONICALIZE, path], stdout=subprocess.DEVNULL, stderr=terminal, check=True,
                       env={**os.environ, "TERM": "xterm"})
        self.assertIn(b"Checking changed functions: 0 of 1", os.read(reader, 4096))


if __name__ == "__main__":
    unittest.main()
