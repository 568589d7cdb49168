// The integer encoding's groundwork: the range of each width, wrapping, and powers of two.
#include "prove/encoder.h"

enum { LARGEST_NUMERAL_POWER = 1 << 16 };

void add_fact(Encoder *encoder, Z3_ast fact) { g_ptr_array_add(encoder->facts, fact); }

void add_fact_if(Encoder *encoder, Z3_ast condition, Z3_ast fact) {
  add_fact(encoder, Z3_mk_implies(encoder->context, condition, fact));
}

Z3_ast unknown_function(Encoder *encoder, const char *name, const Range *range, Z3_ast first, Z3_ast second) {
  Z3_context context = encoder->context;
  if (range && sort_is_variable(range->sort))
    name = arena_printf(encoder->arena, "%s.w%u", name, sort_variable(range->sort));
  else if (range)
    name = arena_printf(encoder->arena, "%s.i%d", name, range->sort);
  Z3_sort integer = Z3_mk_int_sort(context);
  unsigned count = second ? 2 : 1;
  Z3_func_decl function =
      Z3_mk_func_decl(context, Z3_mk_string_symbol(context, name), count, (Z3_sort[]){integer, integer}, integer);
  return Z3_mk_app(context, function, count, (Z3_ast[]){first, second});
}

static Z3_ast numeral_power(Encoder *encoder, uint64_t exponent) {
  g_autoptr(GString) digits = g_string_new("");
  bits_append_decimal(digits, bits_above_min(encoder->arena, 0, (uint32_t)exponent + 1), (uint32_t)exponent + 1, false);
  return Z3_mk_numeral(encoder->context, digits->str, Z3_mk_int_sort(encoder->context));
}

// What follows for two powers where the first one's exponent is at least 0 and less than the second one's.
static void order_powers(Encoder *encoder, Power low, Power high) {
  Z3_ast ordered = AND(LE(INT(0), low.exponent), LT(low.exponent, high.exponent));
  Z3_ast twice = TIMES(INT(2), low.power);
  add_fact_if(
      encoder, ordered,
      ITE(EQ(PLUS(low.exponent, INT(1)), high.exponent), EQ(high.power, twice), LE(TIMES(INT(2), twice), high.power)));
}

// Records that `power` is 2^exponent, and relates it to the powers that came before.
static void add_power(Encoder *encoder, Power power) {
  bool is_numeral = Z3_is_numeral_ast(encoder->context, power.power);
  for (guint i = 0; i < encoder->powers->len; i++)
    if (g_array_index(encoder->powers, Power, i).power == power.power)
      return;
  for (guint i = 0; i < encoder->powers->len; i++) {
    Power other = g_array_index(encoder->powers, Power, i);
    if (is_numeral && Z3_is_numeral_ast(encoder->context, other.power))
      continue;
    add_fact_if(encoder, AND(LE(INT(0), power.exponent), EQ(power.exponent, other.exponent)),
                EQ(power.power, other.power));
    order_powers(encoder, power, other);
    order_powers(encoder, other, power);
  }
  if (!is_numeral) {
    add_fact_if(encoder, IS(power.exponent, 0), IS(power.power, 1));
    add_fact_if(encoder, IS(power.exponent, 1), IS(power.power, 2));
    add_fact_if(encoder, LE(INT(0), power.exponent), LT(power.exponent, power.power));
    add_fact(encoder, LE(INT(1), power.power)); // for a negative exponent, let the power be 1
  }
  g_array_append_val(encoder->powers, power);
}

Z3_ast power_of_two(Encoder *encoder, Z3_ast exponent) {
  uint64_t known = 0;
  bool is_known = Z3_is_numeral_ast(encoder->context, exponent) &&
                  Z3_get_numeral_uint64(encoder->context, exponent, &known) && known <= LARGEST_NUMERAL_POWER;
  Z3_ast power = is_known ? numeral_power(encoder, known) : unknown_function(encoder, "power", NULL, exponent, NULL);
  add_power(encoder, (Power){exponent, power});
  return power;
}

static Z3_ast named_integer(Encoder *encoder, const char *prefix, Sort sort) {
  g_autofree char *name = g_strconcat(prefix, encoder->question->variables[sort_variable(sort)].name, NULL);
  return Z3_mk_const(encoder->context, Z3_mk_string_symbol(encoder->context, name), Z3_mk_int_sort(encoder->context));
}

const Range *range_of(Encoder *encoder, Sort sort) {
  for (guint i = 0; i < encoder->ranges->len; i++)
    if (((const Range *)encoder->ranges->pdata[i])->sort == sort)
      return encoder->ranges->pdata[i];
  Range *range = ARENA_NEW(encoder->arena, Range, 1);
  g_ptr_array_add(encoder->ranges, range);
  range->sort = sort;
  range->least = sort_width(sort, encoder->query->widths.of);
  range->open = sort_is_variable(sort) && (encoder->query->open >> sort_variable(sort) & 1);
  if (range->open) {
    range->width = named_integer(encoder, "width.", sort);
    range->half = named_integer(encoder, "half.", sort);
    range->modulus = TIMES(INT(2), range->half);
    add_fact(encoder,
             AND(LE(INT(range->least), range->width), LE(numeral_power(encoder, range->least - 1), range->half)));
    add_power(encoder, (Power){MINUS(range->width, INT(1)), range->half});
  } else {
    range->width = INT(range->least);
    range->half = numeral_power(encoder, range->least - 1);
    range->modulus = numeral_power(encoder, range->least);
    add_power(encoder, (Power){INT(range->least - 1), range->half});
  }
  return range;
}

Z3_ast in_range(Encoder *encoder, const Range *range, View view, Z3_ast value) {
  if (view == SIGNED)
    return AND(LE(NEG(range->half), value), LT(value, range->half));
  return AND(LE(INT(0), value), LT(value, range->modulus));
}

Z3_ast change_view(Encoder *encoder, const Range *range, Z3_ast value, View from, View to) {
  if (from == to)
    return value;
  if (to == SIGNED)
    return ITE(LT(value, range->half), value, MINUS(value, range->modulus));
  return ITE(NEGATIVE(value), PLUS(value, range->modulus), value);
}

void add_wrapping(Encoder *encoder, const Range *range, View view, Z3_ast when, Z3_ast value, Z3_ast exact) {
  Z3_ast nearby[] = {exact, MINUS(exact, range->modulus), PLUS(exact, range->modulus)};
  for (size_t i = 0; i < G_N_ELEMENTS(nearby); i++)
    add_fact_if(encoder, AND(when, in_range(encoder, range, view, nearby[i])), EQ(value, nearby[i]));
}
