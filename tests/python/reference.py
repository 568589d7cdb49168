"""A reference meaning for each op, on Python's integers. It shares nothing with smt/ or the C evaluator.

A value is its bits read as unsigned, or POISON.
"""

import itertools
import operator
import re
from fractions import Fraction
from math import ceil, floor, trunc

POISON = None


class UndefinedBehaviour(Exception):
    pass


def signed(value, width):
    return value - (1 << width) if value >> (width - 1) else value


def unsigned(value, _width):
    return value


def fits(number, width, read):
    return read(number % (1 << width), width) == number


def checked(exact, flags, width):
    """`exact` maps a way of reading bits to the exact result."""
    for flag, read in (("nsw", signed), ("nuw", unsigned)):
        if flag in flags and not fits(exact(read), width, read):
            return POISON
    return exact(unsigned)


ARITHMETIC = {"addi": operator.add, "subi": operator.sub, "muli": operator.mul}
DIVISIONS = {"divui": trunc, "divsi": trunc, "ceildivui": ceil, "ceildivsi": ceil, "floordivsi": floor,
             "remui": trunc, "remsi": trunc}
BITWISE = {"andi": operator.and_, "ori": operator.or_, "xori": operator.xor}
EXTREMES = ["maxsi", "maxui", "minsi", "minui"]
SHIFTS = ["shli", "shrui", "shrsi"]
BINARY = [*ARITHMETIC, *DIVISIONS, *BITWISE, *EXTREMES, *SHIFTS]
EXTENDED = ["addui_extended", "mulsi_extended", "mului_extended"]
UNARY = {
    "math.absi": lambda a, width: abs(signed(a, width)),
    "math.ctlz": lambda a, width: width - a.bit_length(),
    "math.cttz": lambda a, width: (a & -a).bit_length() - 1 if a else width,
    "math.ctpop": lambda a, width: bin(a).count("1"),
    "spirv.SNegate": lambda a, width: -a,
    "spirv.Not": lambda a, width: ~a,
    "spirv.LogicalNot": lambda a, width: 1 - a,
}
PREDICATES = ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"]
FLAGS = {**dict.fromkeys([*ARITHMETIC, "shli", "trunci"], ["nsw", "nuw"]),
         **dict.fromkeys(["divui", "divsi", "shrui", "shrsi"], ["exact"])}


def flag_sets(op):
    names = FLAGS.get(op, [])
    return [subset for size in range(len(names) + 1) for subset in itertools.combinations(names, size)]


def reading(op):
    return signed if "si" in op or op == "index_cast" else unsigned


def divide(op, flags, a, b, width):
    read = reading(op)
    least = 1 << (width - 1)
    if b in (POISON, 0) or (read is signed and signed(b, width) == -1 and a in (POISON, least)):
        raise UndefinedBehaviour
    if a is POISON:
        return POISON
    a, b = read(a, width), read(b, width)
    quotient = DIVISIONS[op](Fraction(a, b))
    if "exact" in flags and a % b:
        return POISON
    return a - quotient * b if op.startswith("rem") else quotient


def shift(op, flags, a, b, width):
    if b >= width or ("exact" in flags and a % (1 << b)):
        return POISON
    if op == "shli":
        return checked(lambda read: read(a, width) << b, flags, width)
    return reading(op)(a, width) >> b


def compute(op, flags, operands, width, result_width):
    a, b = operands[0], operands[-1]
    if op in DIVISIONS:
        return divide(op, flags, a, b, width)
    if op == "select":
        return POISON if a is POISON else operands[1] if a else b
    if POISON in operands:
        return POISON
    if op in ARITHMETIC:
        return checked(lambda read: ARITHMETIC[op](read(a, width), read(b, width)), flags, width)
    if op in BITWISE:
        return BITWISE[op](a, b)
    if op in EXTREMES:
        return (max if op.startswith("max") else min)(a, b, key=lambda value: reading(op)(value, width))
    if op in SHIFTS:
        return shift(op, flags, a, b, width)
    if op in UNARY:
        return UNARY[op](a, width)
    if op in PREDICATES:
        read = signed if op[0] == "s" else unsigned
        return int(getattr(operator, op[-2:])(read(a, width), read(b, width)))
    if op == "trunci":
        return checked(lambda read: read(a, width), flags, result_width)
    assert op in ("extui", "extsi", "index_cast", "index_castui", "bitcast"), op
    return reading(op)(a, width)


def apply(op, flags, operands, width, result_width):
    """The list of results. A comparison goes by its predicate, and `width` is that of the last operand."""
    if op not in EXTENDED:
        result = compute(op, flags, operands, width, result_width)
        return [POISON if result is POISON else result % (1 << result_width)]
    if POISON in operands:
        return [POISON, POISON]
    a, b = (reading(op)(operand, width) for operand in operands)
    high, low = divmod(a + b if op == "addui_extended" else a * b, 1 << width)
    return [low, high % (1 << width)]


def refines(after, before):
    """Each side is a list of results, or "ub"."""
    return before == "ub" or (after != "ub" and all(old in (POISON, new) for old, new in zip(before, after)))


def all_values(width):
    return [*range(1 << width), POISON]


class Function:
    """A `func.func` of scalars in custom syntax, one op to a line."""

    def __init__(self, text):
        header, *body, last = text.strip().removesuffix("}").strip().splitlines()
        self.text = text
        self.arguments = re.findall(r"(%\w+): (\w+)", header)
        self.ops = [self.parse_op(line) for line in body]
        self.returned = re.findall(r"%[\w#]+", last)

    @staticmethod
    def parse_op(line):
        result, op, rest = re.match(r"\s*(%\w+)(?::2)? = (?:arith\.)?(\S+)(.*)", line).groups()
        rest, _, types = rest.partition(" : ")
        types = re.findall(r"index|i\d+", types) or ["i1"]
        result_type = types[0] if op in EXTENDED else "i1" if op == "cmpi" else types[-1]
        words = re.findall(r"%[\w#]+|-?\w+", rest)
        return (result, words[0] if op == "cmpi" else op, words, [word for word in words if word[0] == "%"],
                types[0], result_type)

    def run(self, inputs, index_width=64):
        def width(type_):
            return index_width if type_ == "index" else int(type_[1:])

        values = {name: value for (name, _), value in zip(self.arguments, inputs)}
        for result, op, words, operands, operand_type, result_type in self.ops:
            if op.endswith("onstant"):
                values[result] = int({"true": 1, "false": 0}.get(words[0], words[0])) % (1 << width(result_type))
            elif op == "ub.poison":
                values[result] = POISON
            else:
                try:
                    results = apply(op, words, [values[name] for name in operands], width(operand_type),
                                    width(result_type))
                except UndefinedBehaviour:
                    return "ub"
                values[result] = results[0]
                values.update({f"{result}#{i}": value for i, value in enumerate(results)})
        return [values[name] for name in self.returned]


def functions(text):
    return [Function(match) for match in re.findall(r"func\.func.*?\n}", text, re.DOTALL)]


def mlir_op(op, flags, operands, type_, result_type=None):
    """An op in custom syntax, from its name on."""
    name = f"arith.cmpi {op}," if op in PREDICATES else op if "." in op else f"arith.{op}"
    suffix = " exact" if "exact" in flags else f" overflow<{', '.join(flags)}>" if flags else ""
    types = f"{type_} to {result_type}" if result_type else f"{type_}, i1" if op == "addui_extended" else type_
    return f"{name} {', '.join(operands)}{suffix} : {types}"
