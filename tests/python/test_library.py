"""The library comes out as marked, and the reports and the docs show what the tool really does."""

import re
import unittest

from harness import INPUTS, ROOT, TestWithFolder, assay, prove, run

PATIENT = ["--timeout", "120"]


class Library(TestWithFolder):
    def test_rules_come_out_as_filed(self):
        results = prove("rules", *PATIENT, cwd=ROOT)
        for result in results.values():
            self.assertEqual(result["verdict"], "unsound" if "/unsound/" in result["file"] else "proved", result)
        written = [name for path in (ROOT / "rules").rglob("*.rules")
                   for name in re.findall(r"(?m)^(?:unsound )?rule (\w+)", path.read_text())]
        self.assertCountEqual(results, written)
        for name in ("ceildivui", "ceildivsi", "floordivsi"):
            self.assertEqual((results[name]["every_width"], results[name]["scope"]), (True, "every width"))

    def test_built_in_rules_are_the_folder_and_the_laws(self):
        built_in, folder = prove(*PATIENT, cwd=self.folder), prove("rules", *PATIENT, cwd=ROOT)
        self.assertEqual({name: result for name, result in built_in.items() if name in folder}, folder)
        laws = {name: result for name, result in built_in.items() if name not in folder}
        self.assertLessEqual({"arith.addi.commutative", "arith.andi.idempotent", "math.absi.idempotent",
                              "spirv.Not.involution", "arith.divsi.respects_poison"}, set(laws))
        self.assertEqual({(result["verdict"], result["file"][:4]) for result in laws.values()}, {("proved", "smt/")})

    def test_reports_are_current(self):
        for suffix, format_ in (("txt", "text"), ("json", "json"), ("md", "markdown-full"), ("html", "html")):
            made = assay("prove", "rules/unsound", "--format", format_, *PATIENT, cwd=ROOT).stdout
            self.assertEqual((ROOT / "reports" / f"unsound.{suffix}").read_text(), made, "run scripts/reports")

    def test_the_readme_shows_a_real_counterexample(self):
        [shown] = re.findall(r"```text\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)
        self.assertIn(shown, (ROOT / "reports" / "unsound.txt").read_text())

    def test_the_examples_of_the_docs_hold(self):
        examples = re.findall(r"```\n(dialect .*?)```", (ROOT / "docs" / "rules.md").read_text(), re.DOTALL)
        self.assertEqual(len(examples), 2)
        for example in examples:
            written = re.findall(r"(?m)^(?:unsound )?rule (\w+)", example)
            self.assertEqual(list(prove("-", *PATIENT, stdin=example)), written)
        [entry] = re.findall(r"```lisp\n(.*?)```", (ROOT / "docs" / "semantics.md").read_text(), re.DOTALL)
        self.assertIn("mine.average.idempotent", prove("--semantics", self.write("mine.smt", entry), *PATIENT))

    def test_another_solver_agrees_with_the_dumped_proofs(self):
        prove(ROOT / "rules" / "arith", INPUTS / "peepholes.rules", "--dump-smt", self.folder / "new", *PATIENT)
        queries = sorted((self.folder / "new").glob("*div*.fails*.smt2"))
        self.assertEqual({name for query in queries for name in query.name.split(".") if name in ("integers", "bits")},
                         {"integers", "bits"})
        for query in queries:
            if query.name.startswith(("ceildiv", "floordiv")):
                self.assertEqual(run("cvc5", query).stdout, "unsat\n", query.name)
        for query in (self.folder / "new").iterdir():
            run("cvc5", "--parse-only", query)


if __name__ == "__main__":
    unittest.main()
