"""In a copy of the source: the build takes in new rules by itself, and fails on a wrong rule or a false trait."""

import shutil
import unittest

from harness import ROOT, TestWithFolder, run

FUNCTION = "func.func @f(%x: i8) -> i8 {\n%0 = arith.remui %x, %x : i8\nreturn %0 : i8\n}"


class BuildGate(TestWithFolder):
    def build(self, expect):
        return run("meson", "compile", "-C", self.folder / "build", expect=expect).stdout

    def canonicalized(self):
        return run(self.folder / "build" / "assay", "opt", "--canonicalize", "-", stdin=FUNCTION).stdout

    def test_the_build_is_the_gate(self):
        for name in ("src", "smt", "rules/index", "scripts", "tests"):
            shutil.copytree(ROOT / name, self.folder / name)
        for name in ("meson.build", "meson_options.txt"):
            shutil.copy(ROOT / name, self.folder)
        run("meson", "setup", "build", "--optimization", "0", cwd=self.folder)
        self.build(0)
        self.assertIn("arith.remui", self.canonicalized())

        added = self.write("rules/new topic/self.rules", "dialect arith\nrule gate_test: remui(x, x) => 0\n")
        self.build(0)
        self.assertNotIn("arith.remui", self.canonicalized())

        added.write_text("dialect arith\nrule gate_test: remui(x, x) => 1\n")
        log = self.build(1)
        self.assertIn("rules/new topic/self.rules:2: unsound: gate_test", log)
        self.assertIn("another value: 1, where the source gives 0", log)

        added.write_text("dialect arith\nrule gate_test: math.clampf(x, x, x) => x\n")
        self.assertIn("unsupported: gate_test", self.build(1))

        added.unlink()
        self.write("smt/mine.smt", "(define-op mine.minus ((a Int.N) (b Int.N)) Int.N\n"
                                   "  :traits (commutative) :value (bvsub a b))")
        self.assertIn("smt/mine.smt:2: unsound: mine.minus.commutative", self.build(1))


if __name__ == "__main__":
    unittest.main()
