"""A baseline lets known failures pass, and nothing else."""

import json
import shutil
import unittest

from harness import INPUTS, TestWithFolder, assay, run

GOOD, WRONG = "arith.addi(x, 0) => x", "arith.addi(x, 1) => x"
INEXACT, DECLARED = "math.exp(x: f32) => math.exp2(x)", "math.clampf(x, x, x) => x"


def chunks(*functions):
    return "\n// -----\n".join(
        f"func.func @{name}(%x: i8) -> i8 {{\n%c = arith.constant {number} : i8\nreturn %c : i8\n}}"
        for name, number in functions)


class Baseline(TestWithFolder):
    def rules(self, file="a.rules", **rules):
        self.write(file, "".join(f"rule {name}: {rule}\n" for name, rule in rules.items()))

    def assay(self, *arguments, **options):
        return assay(*arguments, **{"cwd": self.folder} | options)

    def gate(self, *arguments, **options):
        return self.assay("prove", *(arguments or ["a.rules"]), "--baseline", self.folder / "known", **options)

    def record(self, *arguments, **options):
        self.assay("prove", *(arguments or ["a.rules"]), "--write-baseline", "known", **options)
        return (self.folder / "known").read_text().splitlines()[2:]

    def test_known_new_and_fixed(self):
        self.rules(old=WRONG, good=GOOD, hard=INEXACT)
        self.assertEqual(self.record(), ["unknown a.rules hard", "unsound a.rules old"])
        self.rules(first=GOOD, hard=INEXACT, good=GOOD, old=WRONG)
        self.assertIn("2 proved, 1 unsound (1 known), 1 unknown (1 known)", self.gate().stdout)
        results = json.loads(self.gate("a.rules", "--format", "json").stdout)["results"]
        self.assertEqual([(result["verdict"], result.get("baseline")) for result in results],
                         [("proved", None), ("unknown", "known"), ("proved", None), ("unsound", "known")])

        self.rules(old=WRONG, good=WRONG, hard=INEXACT)
        self.assertEqual(self.gate(expect=1).stdout.count("The target gives another value"), 1)
        self.rules(old=WRONG, hard=INEXACT, new=DECLARED)
        self.gate(expect=3)

        self.rules(old=GOOD)
        done = self.gate()
        self.assertIn("fixed since the baseline", done.stdout)
        self.assertRegex(done.stderr, "known:3:1: warning: 'hard' is gone(.|\n)*known:4:1: warning: 'old' is fixed")
        self.assertEqual(self.record(), [])

    def test_a_line_excuses_nothing_worse_and_nothing_elsewhere(self):
        self.rules(a=INEXACT, b=WRONG)
        self.record()
        self.rules(a=DECLARED, b=INEXACT)
        self.gate()
        self.assertEqual(self.record(), ["unknown a.rules a", "unsound a.rules b"])
        self.rules(a=WRONG)
        self.gate(expect=1)
        self.rules("other.rules", b=WRONG)
        self.gate("other.rules", expect=1)
        self.write("a.rules", f"unsound rule b: {GOOD}")
        self.assertEqual(self.record(expect=1), [])

    def test_a_partial_run_leaves_other_lines_alone(self):
        self.rules(a=WRONG, b=WRONG)
        self.rules("c.rules", c=WRONG)
        lines = self.record(".")
        for part in (["c.rules"], [".", "--filter", "a"], [".", "--shard", "2/3"]):
            self.assertNotIn("known:", self.gate(*part).stderr)
        self.assertEqual(self.record(".", "--filter", "a"), lines)
        self.assertEqual(self.record("c.rules"), lines)
        (self.folder / "c.rules").unlink()
        self.assertEqual(self.record(), lines[:2])

    def test_shards_record_through_merge(self):
        self.rules(a=WRONG, b=WRONG, c=GOOD)
        shards = "".join(self.assay("prove", "a.rules", "--shard", f"{k}/2", "--format", "json", expect=1).stdout
                         for k in (1, 2))
        self.assay("merge", "-", "--write-baseline", "known", stdin=shards)
        self.gate()
        self.assay("merge", "-", stdin=self.gate("a.rules", "--format", "json").stdout)
        self.assay("prove", "a.rules", "--shard", "1/2", "--write-baseline", "known", expect=2)

    def test_paths_start_from_the_baseline(self):
        self.rules("sub/a.rules", a=WRONG)
        self.assertEqual(self.record(self.folder / "sub"), ["unsound sub/a.rules a"])
        (self.folder / "link").symlink_to("sub")
        self.gate("./link/../link/a.rules")
        self.gate("a.rules", cwd=self.folder / "sub")

    def test_the_first_format_loads_and_is_written_back(self):
        self.rules("gate/old.rules", wrong=WRONG, inexact=INEXACT, declared_only=DECLARED)
        known = shutil.copy(INPUTS / "known.baseline", self.folder / "gate")
        before = self.write("passes/naïve fold.mlir", chunks(("f", 0), ('"a#b"', 0), ("f", 0), ("f", 0)))
        after = chunks(("f", 1), ('"a#b"', 1), ("f", 0), ("f", 1))
        sample = (INPUTS / "known.baseline").read_text()
        windows = self.write("gate/windows", "\ufeff" + sample.replace("\n", "\r\n").replace(" old", "\told"))
        for option, path in (("--baseline", known), ("--baseline", windows), ("--write-baseline", known)):
            self.assay("prove", "gate", option, path)
            self.assertEqual(self.assay("check", before, "-", option, path, stdin=after).stderr, "")
        self.assertEqual((self.folder / "gate/known.baseline").read_text(), sample)
        self.assay("check", before, "-", "--baseline", known, stdin=after.replace("constant 0", "constant 1"), expect=1)

    def test_branches_merge(self):
        rules = {name: WRONG for name in "bdfh"}
        versions = []
        for change in ({"b": GOOD}, {}, {"g": WRONG}):
            self.rules(**rules | change)
            self.record()
            versions.append(shutil.copy(self.folder / "known", self.folder / str(len(versions))))
        self.write("known", run("git", "merge-file", "--stdout", *versions).stdout)
        self.rules(**rules | {"b": GOOD, "g": WRONG})
        self.assertNotIn("known:", self.gate().stderr)

    def test_bad_files_are_errors_and_stay_untouched(self):
        self.rules(a=WRONG)
        self.assertIn("cannot read", self.gate(expect=2).stderr)
        for text, message in (("rule a: b", "1:1: error: this is no baseline"),
                              ("assay-baseline 2", "1:16: error: this Assay reads baselines of version 1"),
                              ("assay-baseline 1\n<<<<<<< HEAD", "2:1: error: a line of a baseline starts"),
                              ("assay-baseline 1\nproved a.rules a", "2:1: error"),
                              ("assay-baseline 1\nunsound a.rules", "2:16: error: expected a file and a name"),
                              ("assay-baseline 1\nunsound my a.rules a", "2:20: error"),
                              ("assay-baseline 1\nunsound a%zz a", "2:9: error")):
            known = self.write("known", text)
            self.assertIn(message, self.assay("prove", "a.rules", "--write-baseline", known, expect=2).stderr)
            self.assertEqual(known.read_text(), text)


if __name__ == "__main__":
    unittest.main()
