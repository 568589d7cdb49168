"""The cache changes no result, and saves exactly the work that it should."""

import hashlib
import hmac
import json
import os
import random
import subprocess
import time
import unittest

from harness import ASSAY, TestWithFolder, assay, prove

RULES = """dialect arith
rule cancel: subi(addi(x, y), y) => x
rule zero: xori(x, x) => 0
rule wrong: addi(x, C) => addi<nsw>(x, C)
"""
OP = "(define-op mine.op ((a Int.N) (b Int.N)) Int.N :value (%s a b))"
FUNCTION = "func.func @f(%%x: i8, %%y: i8) -> i8 {\n%%0 = %s : i8\nreturn %%0 : i8\n}\n"


class Cache(TestWithFolder):
    def setUp(self):
        super().setUp()
        self.cache = self.folder / "cache"

    def entries(self):
        """An entry that is written again is a new file."""
        return {(path, path.stat().st_ino, path.stat().st_mtime_ns) for path in self.cache.glob("*/*")
                if not path.read_bytes().endswith(b"no warnings")}

    def written_by(self, *arguments, **options):
        before = self.entries()
        self.output = assay(*arguments, "--cache", self.cache, **options).stdout
        return [path for path, *_ in self.entries() - before]

    def proved_afresh(self, rules, *arguments, expect=1):
        return len(self.written_by("prove", "-", "--repairs", "none", *arguments, stdin=rules, expect=expect))

    def test_only_what_changed_in_meaning_is_proved_again(self):
        self.assertEqual(self.proved_afresh(RULES), 3)
        self.assertEqual(self.proved_afresh(RULES), 0)
        respelt = "\n// moved\n" + RULES.replace("(x", "( left").replace(" x", " left").replace("rule ", "rule my_")
        self.assertEqual(self.proved_afresh(respelt.replace(" lefto", " xo")), 0)
        afresh = assay("prove", "-", "--repairs", "none", stdin=respelt.replace(" lefto", " xo"), expect=1)
        self.assertEqual(self.output, afresh.stdout)
        self.assertEqual(self.proved_afresh(RULES.replace("=> 0", "=> 1")), 1)
        self.assertIn("unsound: zero", self.output)

    def test_near_misses_do_not_share_an_entry(self):
        rules = ["addi<nsw>(x, y) => addi<nsw>(y, x)", "addi(x, y) => addi<nsw>(y, x)",
                 "divui(x, C) => x if C == 1", "divui(x, C) => x if C != 1",
                 "addi(x: i1, x) => 0", "addi(x: i2, x) => 0",
                 "shli(x, 1) => addi(x, x)", "shli(x, 1) => subi(x, x)",
                 "addf(x: f16, -0.0) => x", "addf(x: f16, 0.0) => x",
                 "addi(x: i128, 0x10000000000000000) => subi(x, -18446744073709551616)",
                 "addi(x: i128, 0x10000000000000000) => subi(x, -18446744073709551617)"]
        for i, rule in enumerate(rules):
            self.assertEqual(self.proved_afresh(f"dialect arith rule r: {rule}", expect=i % 2), 1, rule)

    def test_options_and_semantics_are_in_the_key(self):
        narrow = "dialect arith rule r: index_cast(index_cast(x: i64): index): i64 => x"
        self.proved_afresh(narrow, "--index-width", "64", expect=0)
        self.proved_afresh(narrow, expect=1)
        self.proved_afresh(RULES)
        self.assertEqual(self.proved_afresh(RULES, "--strategy", "bitblast"), 3)
        self.assertNotIn("every width", self.output)
        for meaning, code in (("bvsub", 0), ("bvadd", 1)):
            semantics = ["--semantics", self.write("mine.smt", OP % meaning)]
            self.proved_afresh("rule r: mine.op(x, x) => 0", *semantics, expect=code)
            sides = [self.write(name, FUNCTION % op) for name, op in
                     (("a.mlir", '"mine.op"(%x, %y) : (i8, i8) -> i8 //'), ("b.mlir", "arith.subi %x, %y"))]
            self.written_by("check", *sides, *semantics, expect=code)

    def test_a_function_keeps_its_proof_and_no_counterexample(self):
        before = self.write("a.mlir", FUNCTION % "arith.addi %x, %y")
        for after, code, written in (("arith.addi %y, %x", 0, 1), ("arith.addi   %y,\n %x", 0, 0),
                                     ("arith.addi %y, %x overflow<nsw>", 1, 0)):
            self.assertEqual(len(self.written_by("check", before, "-", stdin=FUNCTION % after, expect=code)), written)
            self.assertEqual(self.output, assay("check", before, "-", stdin=FUNCTION % after, expect=code).stdout)

    def test_a_run_that_was_cut_short_is_not_kept(self):
        """Whenever the time runs out, what is kept is what an unhurried run gives."""
        whole = assay("prove", "-", "--repairs", "none", stdin=RULES, expect=1).stdout
        for milliseconds in (0.001, 2, 5, 10, 20, 40):
            self.cache = self.folder / str(milliseconds)
            self.proved_afresh(RULES, "--timeout", milliseconds / 1000, expect=None)
            self.proved_afresh(RULES)
            self.assertEqual(self.output, whole)

    def test_a_hit_needs_the_time_that_its_proof_took(self):
        self.proved_afresh(RULES)
        for timeout, hits in ((100, 3), (0.000001, 0)):
            self.written_by("prove", "-", "--timeout", timeout, stdin=RULES, expect=None,
                            env=os.environ | {"ASSAY_TIMES": "1"})
            self.assertEqual(self.output.count("cached]"), hits)

    def test_a_damaged_entry_is_a_miss(self):
        paths = self.written_by("prove", "-", "--repairs", "none", stdin=RULES, expect=1)
        right, choice = self.output, random.Random(1)

        def flipped(entry):
            at = choice.choice([at for at in range(len(entry)) if at != 64])  # the space after the checksum
            return entry[:at] + bytes([entry[at] ^ 1]) + entry[at + 1:]

        for damage in (lambda _: b"", lambda entry: entry[:-1], lambda entry: entry[:64], lambda _: bytes(200),
                       flipped, flipped, flipped):
            for path in paths:
                path.write_bytes(damage(path.read_bytes()))
            self.assertEqual((self.proved_afresh(RULES), self.output), (3, right))
        contents = [path.read_bytes() for path in paths]
        for path, content in zip(paths, contents[1:] + contents[:1]):
            path.write_bytes(content)
        self.assertEqual((self.proved_afresh(RULES), self.output), (3, right))

    def test_a_counterexample_is_replayed(self):
        [refuted] = self.written_by("prove", "-", "--repairs", "none", stdin="rule r: arith.addi(x, 0) => 0", expect=1)
        sound = "rule r: arith.addi(x, 0) => x"
        [proved] = self.written_by("prove", "-", "--repairs", "none", stdin=sound)
        body = refuted.read_bytes()[65:]
        proved.write_bytes(hmac.new(proved.name.encode(), body, hashlib.sha256).hexdigest().encode() + b" " + body)
        self.assertEqual(self.proved_afresh(sound, expect=0), 1)

    def test_runs_share_a_folder_and_may_be_killed(self):
        rules = self.write("many.rules", "".join(
            f"rule r{i}: arith.addi(x: i8, {i}) => arith.subi(x, {-i + i % 2})\n" for i in range(24)))
        command = [ASSAY, "prove", rules, "--format", "json", "--cache", self.cache]
        for pause in (0.02, 0.05, 0.1):
            with subprocess.Popen(command, stdout=subprocess.DEVNULL) as doomed:
                time.sleep(pause)
                doomed.kill()
        for process in [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(3)]:
            results = json.loads(process.communicate()[0])["results"]
            self.assertEqual([result["verdict"] for result in results], ["proved", "unsound"] * 12)

    def test_warnings_are_never_lost(self):
        sound = "rule a: arith.addi(x, 0) => x\n"
        for rules, code in ((sound, 0), (sound, 0), (sound + sound.replace(" a:", " b:"), 2)) * 2:
            self.proved_afresh(rules, "--warnings-as-errors", expect=code)

    def test_queries_are_still_dumped(self):
        self.proved_afresh(RULES)
        self.proved_afresh(RULES, "--strategy", "bitblast")
        self.proved_afresh(RULES, "--strategy", "bitblast", "--dump-smt", self.folder / "queries")
        self.assertTrue(list(self.folder.glob("queries/cancel.fails.*.smt2")))

    def test_where_it_lies(self):
        def folders_used(*arguments, **variables):
            environment = {name: value for name, value in os.environ.items()
                           if name not in ("ASSAY_CACHE", "XDG_CACHE_HOME")}
            before = set(self.folder.rglob("*"))
            prove("-", *arguments, stdin=RULES, expect=1, cwd=self.folder,
                  env=environment | {"HOME": str(self.folder)} | variables)
            return {str(path.parents[1].relative_to(self.folder))
                    for path in set(self.folder.rglob("*")) - before if path.is_file()}

        self.assertEqual(folders_used("--no-cache", "--cache", "a"), set())
        self.assertEqual(folders_used(ASSAY_CACHE=""), set())
        self.assertEqual(folders_used("--cache", "a/b", ASSAY_CACHE="c"), {"a/b"})
        self.assertEqual(folders_used(ASSAY_CACHE="c"), {"c"})
        self.assertEqual(folders_used(XDG_CACHE_HOME=str(self.folder / "d")), {"d/assay"})
        self.assertEqual(folders_used(), {".cache/assay"})
        self.assertEqual((self.folder / ".cache/assay").stat().st_mode & 0o777, 0o700)
        file = self.write("file", "")
        self.assertEqual(folders_used(HOME=str(file)), set())
        self.assertIn(f"cannot use '{file}'", assay("prove", "--cache", file, expect=2).stderr)


if __name__ == "__main__":
    unittest.main()
