"""The contract of the command line: JSON, exit codes, files, colour and processes."""

import json
import os
import pty
import subprocess
import unittest

from harness import ASSAY, HARD, INPUTS, ROOT, TestWithFolder, assay, prove, run

SOUND = "dialect arith\nrule sound: subi(0, subi(0, x)) => x\n"
WRONG = "dialect arith\nrule wrong: select(p, select(q, x, y), y) => select(andi(p, q), x, y)\n"
FUNCTION = "func.func @f(%x: i8) -> i8 {\n  // caf\u00e9\n  %0 = arith.andi %x, %x : i8\n  return %0 : i8\n}\n"


def saved_in_other_ways(text):
    data = text.encode()
    return [b"\xef\xbb\xbf" + data, data.replace(b"\n", b"\r\n"), data.replace(b"\n", b"\r"), data.rstrip(),
            data.replace(b"  ", b"\t"), text.encode("latin-1")]


class Json(unittest.TestCase):
    def test_a_proof(self):
        report = json.loads(assay("prove", "--format=json", "--no-cache", "-", stdin=SOUND).stdout)
        self.assertEqual(report, {"version": 1, "subject": "rule", "results": [
            {"name": "sound", "file": "<stdin>", "line": 2, "verdict": "proved", "expected": "proved",
             "every_width": True, "scope": "every width", "method": "polynomials",
             "quote": "rule sound: subi(0, subi(0, x)) => x", "quote_line": 2}]})

    def test_each_verdict_names_its_method_and_time(self):
        timed = {"env": {**os.environ, "ASSAY_TIMES": "1"}, "stdin": SOUND + WRONG, "expect": 1}
        results = prove("-", **timed).values()
        self.assertEqual([result["method"] for result in results], ["polynomials", "concrete search"])
        self.assertTrue(all(result["seconds"] > 0 for result in results))
        self.assertRegex(assay("prove", "-", **timed).stdout, r"for every width \[polynomials, \d+ ms\]")

    def test_a_counterexample(self):
        result = prove("-", stdin=WRONG, expect=1)["wrong"]
        self.assertEqual((result["verdict"], result["expected"]), ("unsound", "proved"))
        shown = {key: result["counterexample"][key] for key in ("kind", "widths", "inputs", "before", "after")}
        self.assertEqual(shown, {
            "kind": "poison", "widths": {"N": 8}, "before": ["0"], "after": ["poison"],
            "inputs": [{"name": "p", "type": "i1", "value": "false"}, {"name": "q", "type": "i1", "value": "poison"},
                       {"name": "x", "type": "i8", "value": "0"}, {"name": "y", "type": "i8", "value": "0"}]})


class ExitCodes(TestWithFolder):
    def test_each_code(self):
        unsupported = "rule declared: math.clampf(x, x, x) => x\n"
        for text, code in [(SOUND, 0), (WRONG.replace("rule", "unsound rule"), 0), (WRONG, 1),
                           (SOUND.replace("rule", "unsound rule"), 1), (unsupported, 3), (WRONG + unsupported, 1),
                           (WRONG + "rule never: addi(x, C) => x if C != C", 2), ("// nothing\n", 2)]:
            self.assertEqual(assay("prove", "-", stdin=text, expect=None).returncode, code, text)

    def test_a_timeout_is_unknown(self):
        result = prove("-", "--timeout", "0.5", stdin=HARD, expect=3)["hard"]
        self.assertEqual(result["verdict"], "unknown")
        self.assertIn("timeout after 0.5 s", result["reason"])

    def test_only_proved_rules_are_used(self):
        mlir = self.write("f.mlir", FUNCTION)
        for text, code, shown in [(WRONG, 1, "= poison"), (HARD, 3, "unknown: hard")]:
            for command in (["opt", mlir, "--rules"], ["emit", "--to", "c"], ["emit", "--to", "cpp"]):
                done = assay(*command, "-", "--timeout", "1", stdin=text, expect=code)
                self.assertEqual(done.stdout, "")
                self.assertIn(shown, done.stderr)

    def test_bad_usage(self):
        for arguments, message in [
            ([], "Usage: assay"), (["proev"], "did you mean 'prove'?"), (["prove", "--timout", "1"], "'--timeout'?"),
            (["prove", "--format", "jsno"], "did you mean 'json'?"), (["prove", "--timeout", "0"], "above 0"),
            (["prove", "--timeout", "nan"], "above 0"), (["prove", "-j", "0"], "-j takes"), (["prove", "-o"], "-o"),
            (["prove", "--index-width", "16"], "32 or 64"), (["prove", "--strategy", "luck"], "auto or bitblast"),
            (["opt"], "one MLIR file"), (["emit"], "needs --to"), (["emit", "--to", "go"], "takes c"),
            (["emit", "--to", "c", "--plugin", "mine"], "needs --to cpp"),
            (["emit", "--to", "cpp", "--plugin", 'a"); b'], "the name of a pass"),
        ]:
            self.assertIn(message, assay(*arguments, expect=2).stderr)

    def test_unknown_pass_or_dialect(self):
        for line, meant in (("pass arith-expnd", "arith-expand"), ("dialect airth", "arith")):
            error = assay("prove", "-", stdin=f"{line}\n{SOUND}", expect=2).stderr
            self.assertRegex(error, f"^<stdin>:1:\\d: error: unknown .* did you mean '{meant}'")

    def test_help_and_version(self):
        self.assertRegex(assay("--version").stdout, r"^assay \d+\.\d+\.\d+ \(Z3 ")
        for command in ("prove", "opt", "emit"):
            self.assertIn(command, assay("--help").stdout)
            self.assertIn(f"Example:\n  assay {command}", assay(command, "--help").stdout)


class Files(TestWithFolder):
    def test_unreadable_input_is_named(self):
        self.write("select.rules", SOUND)
        self.write("empty/notes.txt", "")
        self.write("wide.rules", SOUND.encode("utf-16"))
        with open(self.folder / "huge.rules", "wb") as huge:
            huge.truncate(17 << 20)
        for name, message in [("selcet.rules", "did you mean 'select.rules'?"), ("empty", "holds no .rules file"),
                              ("wide.rules", "save it as UTF-8"), ("huge.rules", "limit of 16 MiB")]:
            error = assay("prove", name, cwd=self.folder, expect=2).stderr
            self.assertTrue(error.startswith(f"{name}:1:1: error: "), error)
            self.assertIn(message, error)

    def test_folders_are_walked_in_order_and_once(self):
        self.write("b.rules", SOUND.replace("sound", "second"))
        self.write("a/deep.rules", SOUND.replace("sound", "first"))
        self.write(".hidden.rules", "rubbish")
        (self.folder / "a" / "loop").symlink_to(self.folder)
        self.assertEqual(list(prove(self.folder)), ["first", "second"])

    def test_files_as_people_save_them(self):
        semantics = (INPUTS / "mine.smt").read_text()
        for text, command in [("// caf\u00e9\n" + WRONG, ["prove", "--format", "json"]),
                              (FUNCTION, ["opt", "--canonicalize"]),
                              (semantics, ["prove", self.write("s.rules", SOUND), "--semantics"])]:
            clean = assay(*command, self.write("file", text), expect=None)
            self.assertTrue(clean.stdout)
            for data in saved_in_other_ways(text):
                saved = assay(*command, self.write("file", data), expect=clean.returncode)
                self.assertEqual(saved.stdout, clean.stdout)

    def test_output_is_whole_or_untouched(self):
        output = self.write("out", "precious")
        assay("opt", "-", "-o", output, stdin=FUNCTION + "rubbish", expect=2)
        assay("emit", "--to", "c", "-", "-o", output, stdin=WRONG, expect=1)
        big = self.write("big.mlir", "// -----\n".join([FUNCTION] * 100))
        full_disk = run("bash", "-c", 'trap "" XFSZ; ulimit -f 1; exec "$@"', "-",
                        ASSAY, "opt", big, "-o", output, expect=2)
        self.assertIn("cannot write", full_disk.stderr)
        self.assertEqual(output.read_text(), "precious")
        self.assertEqual(sorted(os.listdir(self.folder)), ["big.mlir", "out"])

    def test_output_goes_through_links_and_pipes(self):
        target = self.write("target", FUNCTION)
        target.chmod(0o600)
        (self.folder / "link").symlink_to(target)
        assay("opt", "--canonicalize", self.folder / "link", "-o", self.folder / "link")
        self.assertTrue((self.folder / "link").is_symlink())
        self.assertEqual(target.stat().st_mode & 0o777, 0o600)
        piped = assay("opt", "--canonicalize", "-", "-o", "/dev/stdout", stdin=FUNCTION).stdout
        self.assertEqual(target.read_text(), piped)

    def test_names_stay_text(self):
        path = self.write('a "b" \033[31m\\.rules', WRONG.replace("y), y)", "y), // \033[31m */ \\\n y)"))
        self.assertEqual(prove(path, expect=1)["wrong"]["file"], str(path))
        self.assertNotIn("\033", assay("prove", path, expect=1).stdout)

    def test_emitted_tables_compile(self):
        hostile = self.write("h.rules", "rule h: arith.andi(x, // */ ??/\n -9223372036854775808) // \\\n"
                                        " => arith.andi(x, -0x8000000000000000)\n"
                                        "rule big: arith.ori(x, 0x1ffffffffffffffff)"
                                        " => arith.ori(0x1ffffffffffffffff, x)")
        for paths in ([INPUTS / "peepholes.rules", hostile], [ROOT / "rules" / "unsound"]):
            source = assay("emit", "--to", "c", "--timeout", "120", *paths).stdout
            self.assertNotIn("select_and", source)
            run("cc", "-std=c17", "-pedantic", "-Wall", "-Wextra", "-Wconversion", "-Werror", "-fsyntax-only",
                "-I", ROOT / "src", "-xc", "-", stdin=source)


class Terminal(TestWithFolder):
    def on_terminal(self, **environment):
        ours, theirs = pty.openpty()
        inherited = {key: value for key, value in os.environ.items() if key != "NO_COLOR"}
        subprocess.run([ASSAY, "prove", self.write("w.rules", WRONG)], stdout=theirs,
                       env={**inherited, "TERM": "xterm", **environment})
        shown = os.read(ours, 65536).decode()
        os.close(ours)
        os.close(theirs)
        return shown

    def test_colour_respects_no_color(self):
        self.assertIn("\033[1;31munsound:", self.on_terminal())
        plain = self.on_terminal(NO_COLOR="1")
        self.assertIn("unsound: wrong", plain)
        self.assertNotIn("\033", plain)


if __name__ == "__main__":
    unittest.main()
