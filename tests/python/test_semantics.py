"""Holds each entry of smt/ against the reference, by folding it on every small input and on wide corner values."""

import itertools
import unittest

import reference
from harness import assay
from reference import POISON

SMALL, WIDE = [1, 2, 3], [8, 64, 65, 128]


def values(width):
    if width in SMALL:
        return reference.all_values(width)
    least = 1 << (width - 1)
    return [number % (1 << width) for number in (0, 1, -1, -7, width - 1, width, least, least - 1)] + [POISON]


def folding(op, flags, operands, types, result_type=None):
    lines = [f"%c{i} = " + ("ub.poison" if value is POISON else f"arith.constant {value}") + f" : {type_}"
             for i, (value, type_) in enumerate(zip(operands, types))]
    results = ["i1" if op in reference.PREDICATES else result_type or types[-1]]
    if op in reference.EXTENDED:
        results.append("i1" if op == "addui_extended" else types[0])
    names = [f"%c{i}" for i in range(len(operands))]
    lines.append(f"%r{':2' * (len(results) - 1)} = " + reference.mlir_op(op, flags, names, types[-1], result_type))
    lines.append(f"return {', '.join(f'%r#{i}' for i in range(len(results)))} : {', '.join(results)}")
    return f"func.func @f() -> ({', '.join(results)}) {{\n" + "\n".join(lines) + "\n}\n"


class Semantics(unittest.TestCase):
    def check(self, cases, index_widths=(64,)):
        text = "// -----\n".join(cases)
        before = reference.functions(text)
        after = reference.functions(assay("opt", "--canonicalize", "-", stdin=text).stdout)
        self.assertEqual(len(after), len(cases))
        for old, new in zip(before, after):
            expected = [old.run([], width) for width in index_widths]
            self.assertEqual([new.run([], width) for width in index_widths], expected, old.text + new.text)
            if len(index_widths) == 1:
                folded = all(op.endswith(("onstant", "poison")) for _, op, *_ in new.ops)
                self.assertEqual(folded, expected != ["ub"], old.text + new.text)

    def test_binary_ops(self):
        self.check([folding(op, flags, operands, [f"i{width}"] * 2)
                    for op in reference.BINARY + reference.EXTENDED + reference.PREDICATES
                    for flags in reference.flag_sets(op) for width in SMALL + WIDE
                    for operands in itertools.product(values(width), repeat=2)])

    def test_unary_ops(self):
        widths = {"spirv.SNegate": [8, 64], "spirv.Not": [8, 64], "spirv.LogicalNot": [1]}
        self.check([folding(op, (), [value], [f"i{width}"]) for op in reference.UNARY
                    for width in widths.get(op, SMALL + WIDE) for value in values(width)])

    def test_select(self):
        self.check([folding("select", (), operands, ["i1", "i2", "i2"])
                    for operands in itertools.product(values(1), values(2), values(2))])

    def test_casts(self):
        pairs = list(itertools.combinations(SMALL + WIDE, 2))
        casts = [(op, *pair) for op in ("extui", "extsi") for pair in pairs]
        casts += [("trunci", wide, narrow) for narrow, wide in pairs] + [("bitcast", 3, 3)]
        self.check([folding(op, flags, [value], [f"i{old}"], f"i{new}") for op, old, new in casts
                    for flags in reference.flag_sets(op) for value in values(old)])

    def test_index_is_right_at_both_widths(self):
        indices = [0, 1, -1, 2, 31, 40, 2**31, 2**32 + 2, 2**63 - 1, -2**63]
        cases = [folding(op, flags, operands, ["index"] * 2)
                 for op in reference.BINARY + reference.EXTENDED + reference.PREDICATES
                 for flags in reference.flag_sets(op) for operands in itertools.product(indices, repeat=2)]
        cases += [folding(op, (), [value], ["index"]) for op in reference.UNARY if op[0] == "m" for value in indices]
        for op, width in itertools.product(["index_cast", "index_castui"], WIDE):
            cases += [folding(op, (), [value], ["index"], f"i{width}") for value in indices]
            cases += [folding(op, (), [value], [f"i{width}"], "index") for value in values(width)]
        self.check(cases, index_widths=(32, 64))


if __name__ == "__main__":
    unittest.main()
