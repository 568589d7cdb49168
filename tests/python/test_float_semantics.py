"""Holds the float entries of smt/ against exact arithmetic, by folding them on corner values."""

import itertools
import math
import operator
import re
import struct
import unittest
from fractions import Fraction

from harness import assay

FORMATS = {"f16": (5, 11), "bf16": (8, 8), "f32": (8, 24), "f64": (11, 53)}  # exponent bits, precision
INF, NAN, POISON = math.inf, math.nan, "poison"


def width(type_):
    return sum(FORMATS[type_]) if type_ in FORMATS else int(type_[1:])


def largest(type_):
    exponent, precision = FORMATS[type_]
    return math.ldexp(2 - 2.0 ** (1 - precision), 2 ** (exponent - 1) - 1)


def least(type_):
    exponent, precision = FORMATS[type_]
    return math.ldexp(1, 3 - 2 ** (exponent - 1) - precision)


def whole(size, negative, mode):
    if mode in ("", "to_nearest_even"):
        return round(size)
    if mode == "to_nearest_away":
        return math.floor(size + Fraction(1, 2))
    return math.ceil(size) if mode == ("downward" if negative else "upward") else math.floor(size)


def rounded(exact, type_, mode=""):
    """Every value of the four formats is a Python float."""
    if exact == 0 or (isinstance(exact, float) and not math.isfinite(exact)):
        return float(exact)
    size, negative = abs(Fraction(exact)), exact < 0
    power = Fraction(2) ** (size.numerator.bit_length() - size.denominator.bit_length())
    step = max((power if power <= size else power / 2) / 2 ** (FORMATS[type_][1] - 1), Fraction(least(type_)))
    size = whole(size / step, negative, mode) * step
    if size > largest(type_):
        size = largest(type_) if whole(Fraction(3, 4), negative, mode) == 0 else INF
    return -float(size) if negative else float(size)


def corners(type_):
    tie = 1 + 2.0 ** -8  # halfway between two values of bf16
    sizes = [0.0, least(type_), 0.5, 1.0, rounded(tie, type_), 2.5, rounded(0.1, type_), largest(type_), INF]
    return sizes + [-size for size in sizes] + [NAN]


def literal(value, type_):
    if type_ not in FORMATS:
        return str(value)
    if math.isfinite(value):
        return f"{value:.17e}"
    exponent, precision = FORMATS[type_]
    bits = (2 ** exponent - 1) << (precision - 1) | math.isnan(value) << (precision - 2)
    return hex(bits | (value < 0) << (width(type_) - 1))


def value_of(text, type_):
    if type_ not in FORMATS:
        return int({"true": "1", "false": "0"}.get(text, text)) % 2 ** width(type_)
    if not text.startswith("0x"):
        return rounded(float(text), type_)
    return NAN if int(text, 16) % 2 ** (FORMATS[type_][1] - 1) else -INF if int(text, 16) >> (width(type_) - 1) else INF


def exactly(function, type_, *operands):
    """Python's own floats settle the infinities, the NaNs and the sign of an exact zero."""
    if not all(map(math.isfinite, operands)):
        return function(*operands)
    exact = function(*map(Fraction, operands))
    return rounded(exact, type_) if exact else function(*operands)


def divide(type_, a, b):
    return a * math.copysign(INF, b) if b == 0 else exactly(operator.truediv, type_, a, b)


def order(x):
    return x, math.copysign(1, x)


def extreme(pick, nan_wins):
    def function(_, *operands):
        numbers = [x for x in operands if not math.isnan(x)]
        return NAN if len(numbers) < (2 if nan_wins else 1) else pick(numbers, key=order)
    return function


def to_whole(mode):
    return lambda _, a: math.copysign(whole(abs(Fraction(a)), a < 0, mode), a) if math.isfinite(a) else a


BINARY = {
    "arith.addf": lambda type_, a, b: exactly(operator.add, type_, a, b),
    "arith.subf": lambda type_, a, b: exactly(operator.sub, type_, a, b),
    "arith.mulf": lambda type_, a, b: exactly(operator.mul, type_, a, b),
    "arith.divf": divide,
    "arith.remf": lambda _, a, b: NAN if math.isinf(a) or b == 0 else math.fmod(a, b),
    "arith.maximumf": extreme(max, True),
    "arith.minimumf": extreme(min, True),
    "arith.maxnumf": extreme(max, False),
    "arith.minnumf": extreme(min, False),
    "math.copysign": lambda _, a, b: math.copysign(a, b),
}
UNARY = {
    "arith.negf": lambda _, a: -a,
    "math.absf": lambda _, a: abs(a),
    "math.ceil": to_whole("upward"),
    "math.floor": to_whole("downward"),
    "math.trunc": to_whole("toward_zero"),
    "math.round": to_whole("to_nearest_away"),
    "math.roundeven": to_whole("to_nearest_even"),
    "math.sqrt": lambda type_, a: NAN if a < 0 else rounded(math.sqrt(a), type_),
}
MODES = ["", "to_nearest_even", "downward", "upward", "toward_zero", "to_nearest_away"]


class Floats(unittest.TestCase):
    def check(self, cases):
        """Each case is an op with `{}` for each operand, its typed operands, its result's type, and the result."""
        functions = []
        for op, operands, result, _ in cases:
            lines = [f"%c{i} = arith.constant {literal(*pair)} : {pair[1]}" for i, pair in enumerate(operands)]
            lines += ["%r = " + op.format("%c0", "%c1", "%c2"), f"return %r : {result}"]
            functions.append(f"func.func @f{len(functions)}() -> {result} {{\n" + "\n".join(lines) + "\n}\n")
        output = assay("opt", "--canonicalize", "-", stdin="".join(functions)).stdout
        found = re.findall(r"\{\n *%0 = (?:ub\.|arith\.constant )(\S+).*\n *return %0 ", output)
        self.assertEqual(len(found), len(cases))
        for text, (op, operands, result, expected) in zip(found, cases):
            self.assertEqual(repr(text if text == POISON else value_of(text, result)), repr(expected), (op, operands))

    def arithmetic(self, ops, count, types, flags=""):
        for (name, function), type_ in itertools.product(ops.items(), types):
            for operands in itertools.product(corners(type_), repeat=count):
                if name.endswith("numf") and not any(operands) and len(set(map(order, operands))) == 2:
                    continue  # either zero will do
                result = function(type_, *operands)
                test = {"nnan": math.isnan, "ninf": math.isinf}.get(flags)
                op = f"{name} {', '.join(['{}'] * count)} fastmath<{flags or 'none'}> : {type_}"
                poison = test and any(map(test, (*operands, result)))
                yield op, [(x, type_) for x in operands], type_, POISON if poison else result

    def test_arithmetic(self):
        self.check([*self.arithmetic(BINARY, 2, FORMATS), *self.arithmetic(UNARY, 1, FORMATS)])

    def test_fma_rounds_once(self):
        fma = {"math.fma": lambda type_, *operands: exactly(lambda a, b, c: a * b + c, type_, *operands)}
        for flags in ("", "nnan", "ninf"):
            self.check(list(self.arithmetic(fma, 3, ["f16"], flags)))

    def test_nnan_and_ninf_give_poison(self):
        for flags in ("nnan", "ninf"):
            self.check([*self.arithmetic(BINARY, 2, ["f32"], flags), *self.arithmetic(UNARY, 1, ["f32"], flags)])

    def test_comparisons(self):
        relations = {"eq": "=", "gt": ">", "ge": ">=", "lt": "<", "le": "<=", "ne": "<>"}
        predicates = {"false": "", "true": "<=>?", "ord": "<=>", "uno": "?"}
        predicates |= {kind + name: holds + "?" * (kind == "u") for name, holds in relations.items() for kind in "ou"}
        self.check([(f"arith.cmpf {name}, {{}}, {{}} : f32", [(a, "f32"), (b, "f32")], "i1",
                     int(("<" if a < b else ">" if a > b else "=" if a == b else "?") in holds))
                    for name, holds in predicates.items() for a, b in itertools.product(corners("f32"), repeat=2)])

    def test_classification(self):
        tests = {"isnan": math.isnan, "isinf": math.isinf, "isfinite": math.isfinite,
                 "isnormal": lambda x: 2.0 ** -14 <= abs(x) < INF}
        self.check([(f"math.{name} {{}} : f16", [(a, "f16")], "i1", int(test(a)))
                    for name, test in tests.items() for a in corners("f16") + [2.0 ** -14, 2.0 ** -15]])

    def test_casts_between_floats(self):
        pairs = [(narrow, wide) for narrow in FORMATS for wide in FORMATS if width(narrow) < width(wide)]
        self.check([(f"arith.extf {{}} : {narrow} to {wide}", [(a, narrow)], wide, a)
                    for narrow, wide in pairs for a in corners(narrow)])
        self.check([(f"arith.truncf {{}} {mode} : {wide} to {narrow}", [(a, wide)], narrow, rounded(a, narrow, mode))
                    for narrow, wide in pairs for a in corners(wide) for mode in MODES])

    def test_casts_of_integers(self):
        cases = []
        for type_, bits, kind in itertools.product(FORMATS, (1, 8, 32, 64), "su"):
            low, high = (-2 ** (bits - 1), 2 ** (bits - 1)) if kind == "s" else (0, 2 ** bits)
            cases += [(f"arith.{kind}itofp {{}} : i{bits} to {type_}", [(n, f"i{bits}")], type_, rounded(n, type_))
                      for n in (low, low + 1, 0, high - 1, high // 3)]
            edges = [rounded(Fraction(2 * n + half, 2), type_) for n in (low, high) for half in (-2, -1, 0, 1)]
            cases += [(f"arith.fpto{kind}i {{}} : {type_} to i{bits}", [(a, type_)], f"i{bits}",
                       int(a) % 2 ** bits if math.isfinite(a) and low <= int(a) < high else POISON)
                      for a in corners(type_) + edges]
        self.check(cases)

    def test_bitcast(self):
        self.check([("arith.bitcast {} : f32 to i32", [(a, "f32")], "i32", int.from_bytes(struct.pack(">f", a), "big"))
                    for a in corners("f32")])

    def test_scaling(self):
        scales = {"0x00": 2.0 ** -127, "0x7E": 0.5, "0x80": 2.0, "0xFE": 2.0 ** 127, "0xFF": NAN}
        cases = []
        for text, scale in scales.items():
            cases += [("arith.scaling_extf {}, {} : f16, f8E8M0FNU to f32", [(a, "f16"), (text, "f8E8M0FNU")], "f32",
                       BINARY["arith.mulf"]("f32", a, scale)) for a in corners("f16")]
            cases += [(f"arith.scaling_truncf {{}}, {{}} {mode} : f32, f8E8M0FNU to f16",
                       [(a, "f32"), (text, "f8E8M0FNU")], "f16", rounded(divide("f32", a, scale), "f16", mode))
                      for a in corners("f32") for mode in MODES]
        self.check(cases)


if __name__ == "__main__":
    unittest.main()
