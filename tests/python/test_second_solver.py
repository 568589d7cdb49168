"""--dump-smt writes standalone SMT-LIB, and cvc5 never contradicts the answer that Z3 gave to it.

The short form takes a seeded sample of the library's rules and of their queries. The long form takes every rule.
"""

import collections
import random
import re
import unittest

from harness import INPUTS, ROOT, SCALE, TestWithFolder, assay, run

RULES, QUERIES = 12, 15 * SCALE**2  # the latter for each theory and answer
WORK = f"--rlimit={50000 * SCALE}"
DIVISIONS = ROOT / "rules" / "arith" / "expand_division.rules"


def sample(items, count):
    return random.Random(1).sample(items, min(count, len(items)))


def some_rules(count):
    """Each stands alone, after the line that names its dialect."""
    rules = []
    for path in sorted((ROOT / "rules").rglob("*.rules")):
        dialect = ""
        for item in re.split(r"(?m)^(?=dialect |pass |rule |unsound rule )", path.read_text()):
            if item.startswith("dialect "):
                dialect = item
            elif item.startswith(("rule ", "unsound rule ")):
                rules.append(dialect + item)
    return "".join(sample(rules, count if SCALE == 1 else len(rules)))


class SecondSolver(TestWithFolder):
    def recheck(self, *command, **options):
        """Counts the queries on which the two agree, by theory and answer."""
        assay(*command, "--dump-smt", self.folder / "dump", **options)
        groups, agreed, undecided = collections.defaultdict(list), collections.Counter(), 0
        for path in sorted((self.folder / "dump").glob("*.smt2")):
            text = path.read_text()
            theory = re.search(r"\.(bits|functions|floats|integers)\.", path.name)[1]
            groups[theory, re.search(r":status (\w+)", text)[1]].append(path)
        for (theory, status), paths in groups.items():
            for path in sample(paths, QUERIES):
                # Debian's cvc5 reads floats of every format, but solves only for f32 and f64 unless it is told to.
                options = ["--parse-only"] if status == "unknown" else [WORK, "--fp-exp"]
                answer = run("cvc5", *options, path).stdout.strip()
                self.assertIn(answer, (status, "unknown") if status != "unknown" else ("",), path.name)
                agreed[theory, status] += answer == status
                undecided += answer == "unknown"
        print(f"{self.id()}: cvc5 agrees on {sum(agreed.values())} queries and gives up on {undecided}")
        return agreed

    def test_the_library_as_it_is_proved(self):
        self.assertTrue(+self.recheck("prove", "-", "--timeout=120", stdin=some_rules(3 * RULES)))

    def test_the_library_width_by_width(self):
        agreed = self.recheck("prove", "-", "--strategy=bitblast", "--timeout=1", stdin=some_rules(RULES), expect=None)
        self.assertTrue(agreed["bits", "unsat"])

    def test_proofs_over_the_integers(self):
        self.assertTrue(self.recheck("prove", DIVISIONS, "--timeout=120")["integers", "unsat"])

    def test_floats(self):
        rule = "unsound rule r: arith.addf(x: f32, 0.0) => x\nrule s: arith.maximumf(x: f32, -inf) => x"
        agreed = self.recheck("prove", "-", "--strategy=bitblast", "--timeout=120", stdin=rule)
        self.assertTrue(any(count for (theory, _), count in agreed.items() if theory != "integers"))

    def test_functions(self):
        bug = INPUTS / "bugs" / "addi-addi-keeps-nsw"
        for after, code, answer in (("fixed.mlir", 0, "unsat"), ("after.mlir", 1, "sat")):
            agreed = self.recheck("check", bug / "before.mlir", bug / after, "--strategy=bitblast", "--timeout=120",
                                  expect=code)
            self.assertTrue(agreed["bits", answer])


if __name__ == "__main__":
    unittest.main()
