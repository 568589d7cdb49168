"""`assay import`, `assay prove FILE.td`, and the example of a user's own dialect."""

import os
import re
import shutil
import unittest
from pathlib import Path

from harness import ASSAY, INPUTS, ROOT, TestWithFolder, assay, prove, run

PATTERNS = INPUTS / "import" / "patterns.td"
HEADER = 'include "mlir/IR/PatternBase.td"\ninclude "mlir/Dialect/Arith/IR/ArithOps.td"\n'
IDEMPOTENT = "Pat<(Arith_OrIOp $a, $a), (replaceWithValue $a)>;\n"
QUICK = ("--timeout", "120")


class Patterns(TestWithFolder):
    def test_each_pattern_gets_its_verdict_at_its_line_and_keeps_it_as_a_rule(self):
        text = PATTERNS.read_text()
        expected = list(re.finditer(r"^// expect (\w+) ?(.*)\ndef (\w+)", text, re.M))
        options = (*QUICK, "--cache", self.folder / "cache")
        results = prove(PATTERNS, *options, expect=1)
        self.assertEqual(list(results), [match[3] for match in expected])
        rules = self.folder / "imported.rules"
        warnings = assay("import", PATTERNS, "-o", rules, expect=3).stderr
        again = prove(rules, *options, expect=1)
        for match in expected:
            verdict, reason, name = match.groups()
            line = text.count("\n", 0, match.start(3)) + 1
            with self.subTest(name):
                result = results[name]
                self.assertEqual((result["verdict"], result["file"], result["line"]), (verdict, str(PATTERNS), line))
                self.assertIn(reason, result.get("reason", ""))
                if verdict == "unsupported":
                    self.assertIn(f"// unsupported {name}: ", rules.read_text())
                    self.assertIn(f"patterns.td:{line}:1: warning: '{name}' is unsupported", warnings)
                else:
                    self.assertEqual(again.get(name + "-2", again[name])["verdict"], verdict)
        self.assertNotIn("injected", again)
        self.assertTrue(results["GainsFlag"]["repairs"])
        self.assertFalse(results["EitherDoesNot"].get("repairs"))

    def test_includes_names_and_line_endings(self):
        self.write("inc/other.td", "def Included : " + IDEMPOTENT)
        text = HEADER + 'include "other.td"\ndef : ' + IDEMPOTENT + 'def "rule" : ' + IDEMPOTENT
        path = self.write("my file.td", "\ufeff" + text.replace("\n", "\r\n"))
        results = prove(path, f"-I{self.folder / 'inc'}", *QUICK)
        self.assertEqual({name: (Path(result["file"]).name, result["line"]) for name, result in results.items()},
                         {"my_file_4": ("my file.td", 4), "_rule_": ("my file.td", 5), "Included": ("other.td", 1)})

    def test_bad_input(self):
        self.assertIn("bad.td:3:", assay("import", self.write("bad.td", HEADER + "def X : Nope;\n"), expect=2).stderr)
        self.assertIn("holds no patterns", assay("prove", self.write("empty.td", HEADER), expect=2).stderr)
        self.assertIn("needs a .td file", assay("import", expect=2).stderr)
        good = self.write("good.td", HEADER + "def Same : " + IDEMPOTENT)
        self.assertIn("used twice", assay("prove", good, good, expect=2).stderr)
        self.assertIn("llvm-tblgen-22", assay("import", good, expect=2, env={"PATH": str(self.folder)}).stderr)
        for helpers, message in [('(means "f($0)" $0)', "starts with (assay-helpers 1)"),
                                 ("(assay-helpers 2)", "only version 1"),
                                 ('(assay-helpers 1) (means "f($0)")', "expected (means"),
                                 ('(assay-helpers 1) (means "f($0)" (frob $0))', "unknown kind of meaning"),
                                 ('(assay-helpers 1) (means "f($0)" (equal $0))', "cannot take 1")]:
            self.assertIn(message, assay("import", good, "--helpers", self.write("h", helpers), expect=2).stderr)

    def test_helpers_of_version_1_keep_their_meaning(self):
        pattern = """def {0} : Pat<(Arith_OrIOp (Arith_ConstantOp:$c $k), (Arith_ConstantOp $one)),
            (replaceWithValue $c),
            [(Constraint<CPred<"{1}">> $k), (Constraint<CPred<"$0.getValue().isOne()">> $one)]>;\n"""
        path = self.write("own.td", HEADER + pattern.format("Odd", "!own::isEven(own::itself($0))")
                          + pattern.format("Even", "own::isEven($0)"))
        results = prove(path, "--helpers", INPUTS / "import" / "own.helpers", *QUICK, expect=1)
        self.assertEqual((results["Odd"]["verdict"], results["Even"]["verdict"]), ("proved", "unsound"))

    def test_a_helper_may_be_any_text(self):
        code = "[&] { return odd($0); }()"
        path = self.write("odd.td", HEADER + f"""
            def Odd : Pat<(Arith_OrIOp (ConstantLikeMatcher:$c APIntAttr:$k), (Arith_ConstantOp $one)),
                          (replaceWithValue $c),
                          [(Constraint<CPred<"{code}">> $k), (Constraint<CPred<"$0.getValue().isOne()">> $one)]>;""")
        self.assertEqual(prove(path, expect=3)["Odd"]["verdict"], "unsupported")
        helpers = self.write("odd.helpers", f'(assay-helpers 1) (implies "{code}" "$0 & 1 == 1")')
        self.assertEqual(prove(path, "--helpers", helpers, *QUICK)["Odd"]["verdict"], "proved")


class Example(TestWithFolder):
    def test_the_readme_runs_and_its_gate_closes(self):
        folder = Path(shutil.copytree(ROOT / "examples" / "dialect", self.folder / "dialect"))
        steps = re.findall(r"```sh\n(.*?)```", (folder / "README.md").read_text(), re.S)
        options = {"cwd": folder, "env": {**os.environ, "PATH": f"{Path(ASSAY).parent}:{os.environ['PATH']}"}}
        for step in steps:
            run("sh", "-ec", step, **options)
        self.assertEqual(re.findall(r"dsp\.\w+", (folder / "output.mlir").read_text()), ["dsp.sub_sat"])
        self.assertIn("MergeSubtractions", (folder / "assay.xml").read_text())
        helpers = folder / "dsp.helpers"
        helpers.write_text(helpers.read_text().replace("dsp.add_sat($0, $1)", "$0 + $1"))
        run("sh", "-ec", steps[-1], expect=1, **options)


if __name__ == "__main__":
    unittest.main()
