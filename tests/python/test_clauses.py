"""Each poison and UB clause of smt/ is pinned down: the probes hold, and whatever mutates a clause breaks one.

A mutant is a copy of the binary with other text where it embeds the file, so none needs a build.
"""

import re
import shutil
import unittest
from pathlib import Path

from harness import ASSAY, ROOT, TestWithFolder, run
from probes import PROBES

CONFUSABLE = [("nsw", "nuw"), ("nnan", "ninf"), ("=", "distinct"), ("and", "or"), ("smin", "smax"), ("bvuge", "bvugt"),
              ("bvuge", "bvsge"), ("bvugt", "bvsgt"), ("bvsgt", "bvsge"), ("bvslt", "bvsle"), ("bvslt", "bvult"),
              ("bvsaddo", "bvuaddo"), ("bvssubo", "bvusubo"), ("bvsmulo", "bvumulo"), ("bvsrem", "bvurem"),
              ("fp.isNaN", "fp.isInfinite"), ("fp.fits_sbv", "fp.fits_ubv")]
# Mutants that mean what the original does.
EQUIVALENT = {
    # The result is NaN then too, and a scale is never infinite.
    "fast-c: (and nnan (fp.isNaN c)) becomes false",
    "scaling: without :include fast-b",
    # The sum of two numbers up to 8 is never negative in 8 bits, and likewise in more.
    "bit-field: (or (bvugt offset N) (bvugt count N) (bvugt (bvadd start length) N)) "
    "becomes (or (bvugt offset N) (bvugt count N) (bvsgt (bvadd start length) N))",
}


def parse(text):
    stack = [[]]
    for token in re.findall(r'"[^"]*"|;.*|[()]|[^\s();]+', text):
        if token == "(":
            stack.append([])
        elif token == ")":
            stack[-2].append(stack.pop())
        elif token[0] != ";":
            stack[-1].append(token)
    return stack[0]


def show(expression):
    return expression if isinstance(expression, str) else f"({' '.join(map(show, expression))})"


def replaced(items, start, end, *others):
    return [*items[:start], *others, *items[end:]]


def slips(expression):
    """The expression with one word confused with another, or with one operand of a conjunction or disjunction less."""
    if isinstance(expression, str):
        yield from (other for pair in CONFUSABLE for word, other in (pair, pair[::-1]) if word == expression)
        return
    for i, part in enumerate(expression):
        yield from (replaced(expression, i, i + 1, slip) for slip in slips(part))
        if i > 0 and expression[0] in ("and", "or"):
            yield replaced(expression, i, i + 1, "true" if expression[0] == "and" else "false")


def mutants(definition, clause_groups):
    """Each is a description and the whole definition."""
    for i, key in enumerate(definition):
        if key in (":poison", ":ub"):
            at = i + 1 + (definition[i + 1][0] == '"')
            for other in ("false", "true", *slips(definition[at])):
                if other != definition[at]:
                    yield f"{show(definition[at])} becomes {show(other)}", replaced(definition, at, at + 1, other)
            other = ":ub" if key == ":poison" else ":poison"
            yield f"{show(definition[at])} becomes {other}", replaced(definition, i, i + 1, other)
        elif key == ":strict" or (key == ":include" and definition[i + 1] in clause_groups):
            yield f"without {key} {show(definition[i + 1])}", replaced(definition, i, i + 2)


def failures(binary, probe):
    """Each run that does not come out as the probe says."""
    if isinstance(probe, str):
        done = run(binary, "prove", "-", "--timeout=120", stdin=probe, expect=None)
        yield from [done] * (done.returncode != 0)
        return
    ops, types, cases = probe
    *arguments, result = types.split()
    header = ", ".join(f"%{i}: {type_}" for i, type_ in enumerate(arguments))
    lines = [f"%{len(arguments) + i} = {op}" for i, op in enumerate(ops.split("; "))]
    function = "\n".join([f"func.func @f({header}) -> {result} {{", *lines,
                          f"return %{len(arguments) + len(lines) - 1} : {result}", "}"])
    for case in cases.split("; "):
        values, expected = case.split(": ")
        done = run(binary, "run", "-", "--", *values.split(), stdin=function, expect=None)
        yield from [done] * (done.stdout != expected + "\n")


def first_failure(binary, name):
    return next((done for probe in PROBES.get(name, []) for done in failures(binary, probe)), None)


class Clauses(TestWithFolder):
    maxDiff = None

    def test_the_probes_hold(self):
        self.assertEqual([(name, failure) for name in PROBES if (failure := first_failure(ASSAY, name))], [])

    def test_each_mutant_breaks_a_probe(self):
        files = {path.read_bytes(): parse(path.read_text()) for path in sorted((ROOT / "smt").glob("*.smt"))}
        groups = {name for definitions in files.values() for form, name, *options in definitions
                  if form == "define-clauses" and
                  {word for word in options if word[0] == ":"} - {":include"} in ({":poison"}, {":ub"})}
        original, mutant = Path(ASSAY).read_bytes(), shutil.copy(ASSAY, self.folder)
        survivors, count = set(), 0

        def embed(text, replacement):
            self.assertLessEqual(len(replacement), len(text))
            with open(mutant, "r+b") as binary:
                binary.seek(original.index(text))
                binary.write(replacement.ljust(len(text)))

        for text, definitions in files.items():
            for i, definition in enumerate(definitions):
                for description, changed in mutants(definition, groups):
                    embed(text, "".join(map(show, replaced(definitions, i, i + 1, changed))).encode())
                    failure = first_failure(mutant, definition[1])
                    count += not failure or not failure.stderr.startswith("smt/")  # or else it does not even load
                    if not failure:
                        survivors.add(f"{definition[1]}: {description}")
            embed(text, text)
        print(f"{count} mutants, of which {len(survivors)} survive")
        self.assertEqual(survivors, EQUIVALENT)


if __name__ == "__main__":
    unittest.main()
