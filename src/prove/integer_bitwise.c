// The integer encoding of bitwise ops.
//
// In the signed view, a bitwise op is the same op on unbounded two's complement integers. At each bit, a Boolean
// function of some atoms equals one sum of their conjunctions with integer coefficients: x | y is x + y - (x & y).
// The same sum then holds of the whole integers, with -1 as the empty conjunction. So only conjunctions are left
// unknown, and any two spellings of one function get the same encoding.
#include "prove/encoder.h"

enum { MAX_ATOMS = 4, ROWS = 1 << MAX_ATOMS, MAX_DEPTH = 8 };

typedef struct {
  TermId ids[MAX_ATOMS + 1]; // in rising order
  unsigned count;
} Atoms;

static bool is_bitwise(const Term *term) { return term->kind >= TERM_BIT_NOT && term->kind <= TERM_BIT_XOR; }

static bool is_uniform(const Term *term) {
  return term->kind == TERM_NUMBER && !term->digits && (term->number == 0 || term->number == -1);
}

// Gathers what lies below `depth` levels of bitwise ops. False if that is too many atoms.
static bool gather_atoms(const Encoder *encoder, TermId id, unsigned depth, Atoms *atoms) {
  const Term *term = encoder_term(encoder, id);
  if (is_bitwise(term) && depth > 0)
    return gather_atoms(encoder, term->operands[0], depth - 1, atoms) &&
           (term->kind == TERM_BIT_NOT || gather_atoms(encoder, term->operands[1], depth - 1, atoms));
  unsigned place = 0;
  while (place < atoms->count && atoms->ids[place] < id)
    place++;
  if (is_uniform(term) || (place < atoms->count && atoms->ids[place] == id))
    return true;
  for (unsigned i = atoms->count++; i > place; i--)
    atoms->ids[i] = atoms->ids[i - 1];
  atoms->ids[place] = id;
  return atoms->count <= MAX_ATOMS;
}

// One bit of the term, where `row` has one bit for each atom.
static bool bit_at(const Encoder *encoder, TermId id, unsigned depth, const Atoms *atoms, unsigned row) {
  const Term *term = encoder_term(encoder, id);
  if (is_uniform(term))
    return term->number != 0;
  if (!is_bitwise(term) || depth == 0) {
    unsigned place = 0;
    while (place < MAX_ATOMS && atoms->ids[place] != id)
      place++;
    return row >> place & 1;
  }
  bool left = bit_at(encoder, term->operands[0], depth - 1, atoms, row);
  if (term->kind == TERM_BIT_NOT)
    return !left;
  bool right = bit_at(encoder, term->operands[1], depth - 1, atoms, row);
  return term->kind == TERM_BIT_AND ? left && right : term->kind == TERM_BIT_OR ? left || right : left != right;
}

// Facts about `both`, which is a & b, that single out a.
static void describe_operand(Encoder *encoder, const Range *range, Z3_ast a, Z3_ast b, Z3_ast both) {
  add_fact_if(encoder, OR(NOT(NEGATIVE(a)), NEGATIVE(b)), LE(both, a)); // clearing bits other than the sign lessens
  add_fact_if(encoder, IS(a, -1), EQ(both, b));
  add_fact_if(encoder, EQ(a, NEG(range->half)), EQ(both, ITE(NEGATIVE(b), a, INT(0))));
  add_fact_if(encoder, EQ(a, MINUS(range->half, INT(1))), EQ(both, ITE(NEGATIVE(b), PLUS(b, range->half), b)));
}

static Z3_ast conjunction(Encoder *encoder, const Range *range, Z3_ast a, Z3_ast b) {
  Z3_ast both = unknown_function(encoder, "bit_and", NULL, a, b);
  Z3_ast either = MINUS(PLUS(a, b), both);
  add_fact(encoder, AND(in_range(encoder, range, SIGNED, both), in_range(encoder, range, SIGNED, either)));
  add_fact(encoder, EQ(NEGATIVE(both), AND(NEGATIVE(a), NEGATIVE(b))));
  add_fact(encoder, EQ(NEGATIVE(either), OR(NEGATIVE(a), NEGATIVE(b))));
  add_fact(encoder, EQ(both, unknown_function(encoder, "bit_and", NULL, b, a)));
  // The function is the same at every width, so this carries it across a zero extension.
  Z3_ast unsigned_a = change_view(encoder, range, a, SIGNED, UNSIGNED),
         unsigned_b = change_view(encoder, range, b, SIGNED, UNSIGNED);
  add_fact(encoder, EQ(change_view(encoder, range, both, SIGNED, UNSIGNED),
                       unknown_function(encoder, "bit_and", NULL, unsigned_a, unsigned_b)));
  add_fact_if(encoder, EQ(a, b), EQ(both, a));
  add_fact_if(encoder, IS(PLUS(a, b), -1), IS(both, 0));
  describe_operand(encoder, range, a, b, both);
  describe_operand(encoder, range, b, a, both);
  return both;
}

// The conjunction of the atoms in `set`.
static Z3_ast conjoin(Encoder *encoder, const Range *range, const Atoms *atoms, unsigned set) {
  Z3_ast all = NULL;
  for (unsigned i = 0; i < atoms->count; i++) {
    if (!(set >> i & 1))
      continue;
    Z3_ast atom = encode_value(encoder, atoms->ids[i], SIGNED);
    all = all ? conjunction(encoder, range, all, atom) : atom;
  }
  return all ? all : INT(-1);
}

Z3_ast encode_bitwise(Encoder *encoder, TermId id) {
  const Range *range = range_of(encoder, encoder_term(encoder, id)->sort);
  unsigned depth = MAX_DEPTH;
  Atoms atoms = {0};
  for (; !gather_atoms(encoder, id, depth, &atoms); depth--) // at depth 1 there are two at most
    atoms.count = 0;

  // The coefficients are the Moebius transform of the truth table.
  int coefficients[ROWS];
  for (unsigned row = 0; row < ROWS; row++)
    coefficients[row] = bit_at(encoder, id, depth, &atoms, row);
  for (unsigned bit = 1; bit < ROWS; bit <<= 1)
    for (unsigned row = 0; row < ROWS; row++)
      if (row & bit)
        coefficients[row] -= coefficients[row ^ bit];

  Z3_ast sum = INT(0);
  for (unsigned set = 0; set < ROWS; set++)
    if (coefficients[set] != 0)
      sum = PLUS(sum, TIMES(INT(coefficients[set]), conjoin(encoder, range, &atoms, set)));
  add_fact(encoder, in_range(encoder, range, SIGNED, sum));
  return sum;
}
