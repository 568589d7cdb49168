"""Runs whose reports the tests of every format read."""

import json
import os
import tempfile
from pathlib import Path

from harness import INPUTS, assay

WORK = tempfile.TemporaryDirectory()
FOLDER = Path(WORK.name).resolve()
MARKUP = """</script><!--<img src=x onerror=alert(1)> ]]> &amp; "' `` ``` *a* [b](c) | {0} @d #1 :+1: \u00e9"""
AWKWARD = MARKUP.encode() + b"\x01\x1b[31m\xff\xef\xbf\xbf\n# e"


class Case:
    def __init__(self, *arguments, expect=1):
        self.arguments, self.expect = arguments, expect
        self.results = json.loads(self.report("json"))["results"]

    def report(self, format_):
        return self.write(format_).read_text(encoding="utf-8")

    def write(self, format_):
        path = FOLDER / f"report.{format_}"
        assay(*self.arguments, "--timeout", "120", "--cache", FOLDER / "cache", "--format", format_, "-o", path,
              expect=self.expect, cwd=FOLDER, errors="replace")
        return path


def put(name, content):
    path = FOLDER / os.fsdecode(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    return os.fsdecode(name)


def rules():
    return Case("prove", INPUTS / "reports" / "verdicts.rules")


def functions():
    return Case("check", INPUTS / "reports" / "before.mlir", INPUTS / "reports" / "after.mlir")


def function(name, op):
    return (f'func.func @"{name}"(%x: i8, %y: i8) -> i8 {{\n  %r = arith.{op} %x, %y : i8\n  return %r : i8\n}}\n')


def awkward_function():
    """A wrong function. Its name and its path are AWKWARD."""
    name = "".join(chr(byte) if 32 <= byte < 127 and byte != ord('"') else f"\\{byte:02X}" for byte in AWKWARD)
    return Case("check", put(b"a " + AWKWARD + b".mlir", function(name, "addi").encode()),
                put("awkward.mlir", function(name, "subi").encode()))


def awkward_rule():
    """A wrong rule that holds a comment. That and its path are AWKWARD."""
    comment = AWKWARD.replace(b"\n", b"\n// ")
    return Case("prove", put(b"a " + AWKWARD + b".rules",
                             b"rule r: arith.subi(x, y) // " + comment + b"\n  => arith.subi(y, x)\n"))


def many(count, wrong):
    """Functions f0, f1, ..., of which the last ones are wrong."""
    before = "".join(function(f"f{i}", "addi") for i in range(count))
    after = "".join(function(f"f{i}", "addi" if i < count - wrong else "subi") for i in range(count))
    return Case("check", put("many.mlir", before.encode()), put("many_after.mlir", after.encode()))


def with_baseline():
    path = put("known.rules", b"rule r: arith.subi(x, y) => x")
    assay("prove", path, "--cache", "cache", "--write-baseline", "baseline", cwd=FOLDER)
    return Case("prove", path, "--baseline", "baseline", expect=0)


def with_unread_input():
    good = put("good.mlir", function("f", "addi").encode())
    return Case("check", "--tool", "mlir-opt-22", "--passes", "--cse", good, put("bad.mlir", b"}"), expect=2)
