// The integer encoding of exact products.
//
// Most proofs need only the order of a few products that share a factor: q * b against q' * b, say. Stating that much
// as linear facts lets the product itself stay an unknown function, and linear arithmetic is decidable, steady from one
// Z3 to the next, and well trodden. The real product is used only when that fails.
#include "prove/encoder.h"

// The facts about pairs grow as the square of this.
enum { MOST_PAIRED = 8 };

// What one factor's value says about the product.
static void describe_factor(Encoder *encoder, Product product) {
  Z3_ast a = product.left, b = product.right, value = product.value;
  add_fact_if(encoder, IS(a, 0), IS(value, 0));
  add_fact_if(encoder, IS(a, 1), EQ(value, b));
  add_fact_if(encoder, IS(a, -1), EQ(value, NEG(b)));
  Z3_ast twice = TIMES(INT(2), b);
  add_fact_if(encoder, LE(INT(2), a), ITE(NEGATIVE(b), LE(value, twice), LE(twice, value)));
  add_fact_if(encoder, LE(a, INT(-2)), ITE(NEGATIVE(b), LE(NEG(twice), value), LE(value, NEG(twice))));
}

// Where the right factors are equal and `low` has the lesser left one, the products lie one such factor apart, or two
// or more.
static void order_products(Encoder *encoder, Product low, Product high) {
  Z3_ast stepped = PLUS(low.value, low.right), twice = PLUS(stepped, low.right);
  Z3_ast apart = ITE(NEGATIVE(low.right), LE(high.value, twice), LE(twice, high.value));
  add_fact_if(encoder, AND(EQ(low.right, high.right), LT(low.left, high.left)),
              ITE(EQ(PLUS(low.left, INT(1)), high.left), EQ(high.value, stepped), apart));
}

static void relate_products(Encoder *encoder, Product first, Product second) {
  Z3_ast shares = EQ(first.right, second.right);
  add_fact_if(encoder, AND(shares, EQ(first.left, second.left)), EQ(first.value, second.value));
  add_fact_if(encoder, AND(shares, EQ(first.left, NEG(second.left))), EQ(first.value, NEG(second.value)));
  order_products(encoder, first, second);
  order_products(encoder, second, first);
}

static Product swapped(Product product) { return (Product){product.right, product.left, product.value}; }

Z3_ast exact_product(Encoder *encoder, Z3_ast a, Z3_ast b) {
  if (encoder->precision != LINEAR || Z3_is_numeral_ast(encoder->context, a) || Z3_is_numeral_ast(encoder->context, b))
    return TIMES(a, b);
  for (guint i = 0; i < encoder->products->len; i++) {
    Product known = g_array_index(encoder->products, Product, i);
    if ((known.left == a && known.right == b) || (known.left == b && known.right == a))
      return known.value;
  }
  Product product = {a, b, unknown_function(encoder, "times", NULL, a, b)};
  describe_factor(encoder, product);
  describe_factor(encoder, swapped(product));
  for (guint i = 0; i < MIN(encoder->products->len, MOST_PAIRED); i++) {
    Product other = g_array_index(encoder->products, Product, i);
    relate_products(encoder, product, other);
    relate_products(encoder, product, swapped(other));
    relate_products(encoder, swapped(product), other);
    relate_products(encoder, swapped(product), swapped(other));
  }
  g_array_append_val(encoder->products, product);
  return product.value;
}
