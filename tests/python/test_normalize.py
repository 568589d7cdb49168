"""`--normalize` and `--cse` on seeded random functions, each written in several ways, and on very deep ones."""

import json
import random
import resource
import unittest
from dataclasses import dataclass, field

from harness import SCALE, TestWithFolder, assay, run

MIRRORS = {"eq": "eq", "ne": "ne", "slt": "sgt", "sgt": "slt", "ule": "uge", "uge": "ule"}
PARAMETERS = {"%a": "i8", "%b": "i8", "%p": "i1", "%i": "index", "%m": "memref<?xi8>"}


@dataclass(eq=False)
class Op:
    """`text` has {0}, {1}... for the operands, and {r0}, {r1}... for the regions. `mirror` is for swapped operands."""
    text: str
    operands: list
    results: list = field(default_factory=list)
    kind: str = "pure"  # or "read", or "output"
    mirror: str = ""
    regions: list = field(default_factory=list)

    def needs(self):
        return set(self.operands).union(*(op.needs() for region in self.regions for op in region))


class Generator:
    def __init__(self, rng, repeats, loops_write):
        self.rng, self.repeats, self.loops_write, self.count = rng, repeats, loops_write, 0

    def fresh(self, scope, type_):
        self.count += 1
        scope[f"%v{self.count}"] = type_
        return f"%v{self.count}"

    def pick(self, scope, type_):
        names = [name for name in scope if scope[name] == type_]
        return self.rng.choice(names[-4:] if self.rng.random() < 0.6 else names)

    def plain_op(self, scope, effects):
        rng = self.rng
        x, y, p = self.pick(scope, "i8"), self.pick(scope, "i8"), self.pick(scope, "i1")
        commuting = f"arith.{rng.choice(['addi', 'addi', 'muli', 'xori', 'maxsi'])} {{0}}, {{1}} : i8"
        predicate, wide = rng.choice(list(MIRRORS)), "arith.mului_extended {0}, {1} : i8"
        flagged = "arith.addi {0}, {1} overflow<nsw> : i8"
        choices = [Op(commuting, [x, y], ["i8"], mirror=commuting)] * 5 + [
            Op(flagged, [x, y], ["i8"], mirror=flagged),
            Op(f"arith.{rng.choice(['subi', 'divui', 'remsi'])} {{0}}, {{1}} : i8", [x, y], ["i8"]),
            Op(f"arith.constant {rng.randrange(1, 4)} : i8", [], ["i8"]),
            Op(f"arith.cmpi {predicate}, {{0}}, {{1}} : i8", [x, y], ["i1"],
               mirror=f"arith.cmpi {MIRRORS[predicate]}, {{0}}, {{1}} : i8"),
            Op("arith.select {0}, {1}, {2} : i8", [p, x, y], ["i8"]),
            Op(wide, [x, y], ["i8", "i8"], mirror=wide)]
        if effects:
            choices += [Op("memref.load %m[%i] : memref<?xi8>", [], ["i8"], "read"),
                        Op("llvm.freeze {0} : i8", [x], ["i8"], "read"),
                        Op("memref.store {0}, %m[%i] : memref<?xi8>", [x], [], "output"),
                        Op('"test.effect"({0}) : (i8) -> i8', [x], ["i8"], "output")]
        return rng.choice(choices)

    def region_op(self, scope, depth, effects):
        effects = effects and self.rng.random() < 0.6
        if self.rng.random() < 0.5 or (self.loops_write and not effects):
            op = Op("scf.if {0} -> i8 {{\n{r0}}} else {{\n{r1}}}", [self.pick(scope, "i1")], ["i8"])
            inner = [dict(scope), dict(scope)]
        else:
            inner = [dict(scope)]
            turn, carried = self.fresh(inner[0], "i8"), self.fresh(inner[0], "i8")
            op = Op(f"scf.for {turn} = %a to %b step %a iter_args({carried} = {{0}}) -> i8 : i8 {{{{\n{{r0}}}}}}",
                    [self.pick(scope, "i8")], ["i8"])
        op.regions = [self.block(names, self.rng.randrange(6), depth + 1, effects, "scf.yield {0} : i8")
                      for names in inner]
        if self.loops_write and len(inner) == 1:
            op.regions[0].insert(0, Op("memref.store %a, %m[%i] : memref<?xi8>", [], [], "output"))
        kinds = {each.kind for region in op.regions for each in region[:-1]}
        # A read inside may be dead, and then the op is pure after all. Keeping it in place is right either way.
        op.kind = "output" if "output" in kinds else "read" if "read" in kinds else "pure"
        return op

    def block(self, scope, size, depth, effects, terminator):
        ops = []
        for _ in range(size):
            plain = [op for op in ops if not op.regions]
            if plain and self.rng.random() < self.repeats:
                twin = self.rng.choice(plain[-5:])
                op = Op(twin.text, twin.operands, [scope[name] for name in twin.results], twin.kind, twin.mirror)
            elif depth < 2 and self.rng.random() < 0.12:
                op = self.region_op(scope, depth, effects)
            else:
                op = self.plain_op(scope, effects)
            op.results = [self.fresh(scope, type_) for type_ in op.results]
            ops.append(op)
        return ops + [Op(terminator, [self.pick(scope, "i8") for _ in range(terminator.count("{"))], kind="output")]

    def function(self):
        """The blocks, with their labels. The first dominates the others."""
        scope, size, ending = dict(PARAMETERS), self.rng.randrange(5, 30), "return {0}, {1}, {2} : i8, i8, i8"
        if self.rng.random() < 0.7:
            return [("", self.block(scope, size, 0, True, ending))]
        blocks = [("", self.block(scope, size, 0, True, "cf.cond_br %p, ^left, ^right"))]
        for label, terminator in (("^left:\n", "cf.br ^join({0} : i8)"), ("^right:\n", "cf.br ^join({0} : i8)")):
            blocks.append((label, self.block(dict(scope), 5, 1, True, terminator)))
        return blocks + [(f"^join({self.fresh(scope, 'i8')}: i8):\n", self.block(scope, 5, 1, True, ending))]


class Writer:
    """Writes a function with a random schedule, naming and commutation."""

    def __init__(self, rng):
        self.rng, self.names = rng, {}

    def name(self, value):
        return self.names.get(value, value)

    def hoist(self, ops, visible):
        """Splits off some pure ops that need only what is visible outside."""
        out, kept = [], []
        for op in ops:
            leaves = op.kind == "pure" and not op.regions and op.needs() <= visible and self.rng.random() < 0.5
            (out if leaves else kept).append(op)
            visible = visible | set(op.results) if leaves else visible
        return out, kept

    def loosen(self, ops, visible):
        result = []
        for op in ops:
            regions = []
            for region in op.regions:
                out, kept = self.hoist(self.loosen(region, visible), visible)
                result += out
                regions.append(kept)
            result.append(Op(op.text, op.operands, op.results, op.kind, op.mirror, regions))
            visible = visible | set(op.results)
        return result

    def shuffle(self, ops):
        """Reads keep the outputs around them, and outputs their order. Pure ops go anywhere."""
        before = {op: {other for other in ops[:place]
                       if set(other.results) & op.needs() or op is ops[-1]
                       or ("output" in (op.kind, other.kind) and "pure" not in (op.kind, other.kind))}
                  for place, op in enumerate(ops)}
        order = []
        while len(order) < len(ops):
            order.append(self.rng.choice([op for op in ops if op not in order and before[op] <= set(order)]))
        return order

    def block(self, ops):
        lines = []
        for op in self.shuffle(ops):
            swaps = op.mirror and self.rng.random() < 0.5
            operands = [self.name(value) for value in (op.operands[::-1] if swaps else op.operands)]
            regions = {f"r{index}": self.block(region) for index, region in enumerate(op.regions)}
            self.names.update((value, f"%n{self.rng.getrandbits(48):x}") for value in op.results)
            results = ", ".join(map(self.name, op.results)) + " = " * bool(op.results)
            lines.append(results + (op.mirror if swaps else op.text).format(*operands, **regions) + "\n")
        return "".join(lines)

    def function(self, name, blocks):
        entry, others = self.loosen(blocks[0][1], set(PARAMETERS)), []
        visible = set(PARAMETERS).union(*(op.results for op in entry))
        for label, ops in blocks[1:]:
            out, kept = self.hoist(self.loosen(ops, visible), visible)
            entry[-1:-1] = out
            others.append((label, kept))
        parameters = ", ".join(f"{name}: {type_}" for name, type_ in PARAMETERS.items())
        body = "".join(label + self.block(ops) for label, ops in [("", entry)] + others)
        return f"func.func @{name}({parameters}) -> (i8, i8, i8) {{\n{body}}}\n"


def spellings(seed, count, repeats, ways, loops_write=False):
    """Several modules with the same functions."""
    rng = random.Random(seed)
    functions = [Generator(rng, repeats, loops_write).function() for _ in range(count)]
    return ["".join(Writer(rng).function(f"f{index}", blocks) for index, blocks in enumerate(functions))
            for _ in range(ways)]


def opt(text, *passes):
    return assay("opt", *passes, "-", stdin=text).stdout


class RandomFunctions(TestWithFolder):
    def assert_same_functions(self, first, second):
        for one, other in zip(first.split("func.func"), second.split("func.func"), strict=True):
            self.assertEqual(one, other)

    def test_every_spelling_has_one_normal_form_which_is_stable(self):
        for repeats in (0.1, 0.5):
            first, *others = spellings(1, 150 * SCALE, repeats, 3)
            normal = opt(first, "--normalize")
            run("mlir-opt-22", "--allow-unregistered-dialect", stdin=normal)
            for text in others + [normal]:
                self.assertNotEqual(opt(text), opt(first))
                self.assert_same_functions(opt(text, "--normalize"), normal)

    def test_cse_leaves_nothing_for_a_second_run(self):
        text, = spellings(2, 150 * SCALE, 0.3, 1)
        merged = opt(text, "--cse")
        run("mlir-opt-22", "--allow-unregistered-dialect", stdin=merged)
        self.assertLess(merged.count("\n"), opt(text, "--normalize").count("\n"))
        self.assert_same_functions(opt(merged, "--cse"), merged)

    def test_check_proves_each_result(self):
        """`check` cannot follow a loop into a branch, so here every loop writes, which keeps it in place."""
        text, = spellings(3, 60 * SCALE, 0.2, 1, loops_write=True)
        before = self.write("before.mlir", text)
        for passes in (["--normalize"], ["--cse"]):
            done = assay("check", "--format", "json", "--timeout", "120", before,
                         self.write("after.mlir", opt(text, *passes)), expect=None)
            results = json.loads(done.stdout)["results"]
            self.assertEqual(len(results), 60 * SCALE)
            self.assertEqual([result for result in results if result["verdict"] != "proved"], [], passes)


def reached(edges, without):
    seen, pending = set(), [0]
    while pending:
        block = pending.pop()
        if block != without and block not in seen:
            seen.add(block)
            pending += edges[block]
    return seen


class RandomControlFlow(unittest.TestCase):
    def test_a_value_sinks_to_the_deepest_block_that_dominates_its_uses(self):
        """Many of these graphs have loops with several entries."""
        rng, text, expected = random.Random(4), "", []
        for index in range(400 * SCALE):
            size = rng.randrange(3, 12)
            edges = [[rng.randrange(1, size), rng.randrange(1, size)] for _ in range(size)]
            users = set(rng.choices(sorted(reached(edges, None)), k=2))
            dominators = [block for block in range(size) if not users & reached(edges, block)]
            expected.append(max(dominators, key=lambda block: len(reached(edges, block))))
            text += f"func.func @f{index}(%p: i1) {{\n%v = arith.constant 7 : i8\n"
            for block, (left, right) in enumerate(edges):
                text += f"^b{block}:\n" * (block > 0) + '"test.use"(%v) : (i8) -> ()\n' * (block in users)
                text += f"cf.cond_br %p, ^b{left}, ^b{right}\n"
            text += "}\n"
        functions = opt(text, "--normalize").split("func.func")[1:]
        self.assertEqual([each.split("arith.constant")[0].count("cf.cond_br") for each in functions], expected)


class DeepFunctions(unittest.TestCase):
    """With a stack of 512 KiB, recursion on any of these would crash."""
    DEPTH = 50_000

    def passes_keep(self, lines, word):
        text = "func.func @f(%v0: i32, %p: i1) -> i32 {\n" + "\n".join(lines) + f"\nreturn %v{self.DEPTH} : i32\n}}\n"
        output = assay("opt", "--cse", "--normalize", "-", stdin=text,
                       preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_STACK, (512 << 10, 512 << 10))).stdout
        self.assertEqual(output.count(word), self.DEPTH)

    def test_a_chain_of_ops(self):
        self.passes_keep((f"%v{i + 1} = arith.muli %v{i}, %v{i} : i32" for i in range(self.DEPTH)), "arith.muli")

    def test_a_chain_of_blocks(self):
        self.passes_keep((f"%v{i + 1} = arith.muli %v0, %v{i} : i32\ncf.br ^b{i}\n^b{i}:" for i in range(self.DEPTH)),
                         "arith.muli")

    def test_a_chain_of_branches_that_could_each_sink_into_the_next(self):
        self.passes_keep((f"%v{i + 1} = scf.if %p -> i32 {{ scf.yield %v{i} : i32 }} else {{ scf.yield %v0 : i32 }}"
                          for i in range(self.DEPTH)), "scf.if")


if __name__ == "__main__":
    unittest.main()
