// Canonical text, origins and names, on modules that are read from strings.
#include "testing.h"

#include "ir/canonical.h"
#include "ir/text.h"

static int set_up(void **state) {
  *state = arena_new();
  return 0;
}

static int tear_down(void **state) {
  arena_free(*state);
  return 0;
}

static const GPtrArray *read_chunks(Arena *arena, const char *text) {
  Diagnostics *diagnostics = diagnostics_new(arena, false);
  const GPtrArray *modules =
      parse_mlir_with_origins(arena, source_from_string(arena, "in.mlir", text), semantics_new(arena), diagnostics);
  assert_string_equal(diagnostics->text->str, "");
  return modules;
}

static const Module *read_module(Arena *arena, const char *text) { return read_chunks(arena, text)->pdata[0]; }

static const Op *last_op(const Module *module) { return op_at(module, module->ops.count - 1); }

// The signatures of all the ops of a file.
static const char *signatures(Arena *arena, const char *text) {
  const GPtrArray *modules = read_chunks(arena, text);
  const char *all = "";
  for (guint i = 0; i < modules->len; i++) {
    const Module *module = modules->pdata[i];
    for (OpId op = 1; op < module->ops.count; op++)
      all = arena_printf(arena, "%s%s\n", all, op_signature(arena, module, op_at(module, op)));
  }
  return all;
}

static const char *with_attribute(Arena *arena, const char *attribute) {
  return arena_printf(arena, "\"d.op\"() {a = %s} : () -> ()", attribute);
}

static void spellings_of_one_attribute_agree(void **state) {
  static const char *const PAIRS[][2] = {
      {"1", "0x1 : i64"},
      {"255 : i8", "-1 : i8"},
      {"true", "1 : i1"},
      {"0.123456789 : f32", "0.123456791 : f32"},
      {"1.5", "1.500000e+00 : f64"},
      {"{b, \"a\" = [1, 2]}", "{a = [1 : i64,2], // why\n b = unit}"},
      {"\"a\\n\\\"\"", "\"a\\0A\\22\""},
      {"@a::@\"b\"", "@\"a\"::@b"},
      {"[#d.a<x://y>, // why >\n (!d.a<z>, // )\n i8) -> i8]", "[#d.a<x://y>, (!d.a<z>, i8) -> i8]"},
      {"(i32) -> (f32)", "(i32)->f32"},
      {"memref<4 x ? x f32, 1>", "memref<4x?xf32, 1 : i64>"},
      {"dense<[1.0, 1.0]> : tensor<2xf32>", "dense<1.000000e+00> : tensor<2xf32>"},
      {"array<i8: 255, 0x2>", "array<i8:-1,2>"},
      {"affine_map<(i, j)[n] -> (1 + 2 * j, i - n)>", "affine_map<(d0, d1)[s0] -> (d1 * 2 + 1, d0 - s0)>"},
      {"affine_set<(i) : (i <= 9)>", "affine_set<(d0) : (-d0 + 9 >= 0)>"},
      {"#d.a<x = [1, 2], affine_map<(i) -> (i)>>", "#d.a< x=[1,2],affine_map<(d0)->(d0)> >"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(PAIRS); i++)
    assert_string_equal(signatures(*state, with_attribute(*state, PAIRS[i][0])),
                        signatures(*state, with_attribute(*state, PAIRS[i][1])));
}

static void different_attributes_differ(void **state) {
  static const char *const PAIRS[][2] = {
      {"1", "1 : i32"},
      {"255 : ui8", "-1 : ui8"},
      {"0.0", "-0.0"},
      {"0x1 : f32", "1.0 : f32"},
      {"0.123456789", "0.123456791"},
      {"\"a b\"", "\"a  b\""},
      {"\"a // b\"", "\"a // c\""},
      {"\"\\\\n\"", "\"\\n\""},
      {"@a", "\"a\""},
      {"@a::@b", "@\"a::@b\""},
      {"[1, 2]", "[2, 1]"},
      {"array<i8: 1, 1>", "array<i8: 1>"},
      {"dense<[1, 2]> : tensor<2xi8>", "dense<1> : tensor<2xi8>"},
      {"dense<\"0x01\"> : tensor<1xi8>", "dense<\"0x02\"> : tensor<1xi8>"},
      {"vector<[4]xi8>", "vector<4xi8>"},
      {"#d.a<http://a>", "#d.a<http://b>"},
      {"[!d<a//b\n>]", "[!d<a//c\n>]"},
      {"#d.a<x // y\n z>", "#d.a<x // y z\n>"},
      {"tensor<2x!d.t<<a://b>, c>>", "tensor<2x!d.t<<a://b>, d>>"},
      {"#d.a<x y>", "#d.a<xy>"},
      {"#d.a<(- >)>", "#d.a<(->)>"},
      {"#d.a<{x, y}>", "#d.a<{y, x}>"},
      {"#d.a<1>", "#d.a<1 : i64>"},
      {"affine_map<(i, j) -> (i)>", "affine_map<(j, i) -> (i)>"},
      {"affine_map<(d1, d0) -> (d0)>", "affine_map<(d0, d1) -> (d0)>"},
      {"affine_map<(i) -> (-i floordiv 2)>", "affine_map<(i) -> (-(i floordiv 2))>"},
      {"affine_map<(i) -> (2 * i mod 3)>", "affine_map<(i) -> (2 * (i mod 3))>"},
      {"affine_set<(i) : (i >= 0)>", "affine_set<(i) : (i == 0)>"},
      {"[1 2]", "[12]"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(PAIRS); i++)
    assert_string_not_equal(signatures(*state, with_attribute(*state, PAIRS[i][0])),
                            signatures(*state, with_attribute(*state, PAIRS[i][1])));
}

static void custom_and_generic_forms_agree(void **state) {
  static const char *const PAIRS[][2] = {
      {"\"d.op\"() <{b = 1}> {operand_segment_sizes = array<i32: 0>} : () -> () loc(\"a\":1:1)",
       "\"d.op\"() <{operandSegmentSizes = array<i32: 0>}> {b = 1} : () -> ()"},
      {"module @m attributes {d.a} {}", "\"builtin.module\"() <{sym_name = \"m\"}> ({^bb0:}) {d.a} : () -> ()"},
      {"!t = i8\n#a = [1]\n#b = #a\nfunc.func private @\"f g\"(i1 {}, memref<2x!t> {d.x = #b}) -> (i8 {d.y})",
       "\"func.func\"() <{arg_attrs = [{}, {d.x = [1]}], function_type = (i1, memref<2xi8>) -> i8, res_attrs = "
       "[{d.y}], sym_name = \"f g\", sym_visibility = \"private\"}> ({}) : () -> ()"},
      {"func.func @f() { call @f() : () -> ()\n return }",
       "\"func.func\"() <{function_type = () -> (), sym_name = \"f\"}> ({ \"func.call\"() <{callee = @f}> : () -> ()\n"
       "\"func.return\"() : () -> () }) : () -> ()"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(PAIRS); i++)
    assert_string_equal(signatures(*state, PAIRS[i][0]), signatures(*state, PAIRS[i][1]));
}

static void a_changed_definition_changes_the_text(void **state) {
  static const char *const FILES[][2] = {
      {"#a = ", "\n#b = [#a]\n\"d.op\"() {x = #d.in<#b>} : () -> ()"},
      {"#a = ", "\n// -----\n\"d.op\"() : () -> memref<2xi8, #a>"},
      {"#b = [#a]\n#a = ", "\n\"d.op\"() {x = #b} : () -> ()"},
      {"\"d.op\"() {x = dense_resource<k> : tensor<1xi8>} : () -> ()\n{-# dialect_resources: {builtin: {k: \"0x0",
       "\"}} #-}"},
      {"\"d.op\"() {x = #d.r<\"k\">} : () -> ()\n// -----\n{-# dialect_resources: {d: {k: \"0x0", "\"}} #-}"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(FILES); i++)
    assert_string_not_equal(signatures(*state, arena_printf(*state, "%s1%s", FILES[i][0], FILES[i][1])),
                            signatures(*state, arena_printf(*state, "%s2%s", FILES[i][0], FILES[i][1])));
}

static const char *doubling_aliases(Arena *arena, const char *seed) {
  enum { COUNT = 20000 };
  g_autoptr(GString) text = g_string_new("");
  g_string_printf(text, "#a0 = %s\n", seed);
  for (int i = 1; i <= COUNT; i++)
    g_string_append_printf(text, "#a%d = [#a%d, #a%d]\n", i, i - 1, i - 1);
  return arena_printf(arena, "%s\"d.op\"() {a = #a%d} : () -> ()", text->str, COUNT);
}

static void aliases_do_not_explode(void **state) {
  const char *first = signatures(*state, doubling_aliases(*state, "@x"));
  assert_string_equal(first, signatures(*state, doubling_aliases(*state, "@\"x\"")));
  assert_string_not_equal(first, signatures(*state, doubling_aliases(*state, "@y")));
  const Module *module = read_module(*state, doubling_aliases(*state, "@x"));
  assert_int_equal(op_named_symbols(*state, module, last_op(module))->len, 1);
}

static void integers_are_read(void **state) {
  static const char *const CASES[][2] = {
      {"array<i32: 1, -2>", " 1 -2"},
      {"array<i64>", ""},
      {"[0 : i32, 7]", " 0 7"},
      {"255 : i8", " -1"},
      {"dense<[[1], [2]]> : vector<2x1xi32>", " 1 2"},
      {"dense<3> : vector<3xi32>", " 3 3 3"},
      {"dense<\"0x0100FFFF\"> : vector<2xi16>", " 1 -1"},
      {"dense<[1]> : vector<2xi32>", "none"},
      {"dense<0> : vector<9999999999xi32>", "none"},
      {"18446744073709551616 : i128", "none"},
      {"0x1 : f32", "none"},
      {"[\"a\"]", "none"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
    const Module *module = read_module(*state, with_attribute(*state, CASES[i][0]));
    const GArray *integers = op_integers(*state, module, last_op(module), "a");
    const char *text = integers ? "" : "none";
    for (guint j = 0; integers && j < integers->len; j++)
      text = arena_printf(*state, "%s %" G_GINT64_FORMAT, text, g_array_index(integers, int64_t, j));
    assert_string_equal(text, CASES[i][1]);
    assert_null(op_integers(*state, module, last_op(module), "b"));
  }
}

static void symbols_are_found(void **state) {
  const Module *module = read_module(
      *state, "#a = [@m::@\"x y\"]\n\"d.op\"() {sym_name = \"me\", a = #a, s = \"@no\", b = @z} : () -> !d.t<@w, @z>");
  GPtrArray *symbols = op_named_symbols(*state, module, last_op(module));
  g_ptr_array_add(symbols, NULL);
  assert_string_equal(arena_adopt(*state, g_strjoinv(",", (char **)symbols->pdata), g_free), "z,w,x y");
  assert_string_equal(op_symbol_name(*state, module, last_op(module)), "me");
  assert_string_equal(op_attribute(*state, module, last_op(module), "s"), "\"@no\"");
}

static void origins_are_the_users(void **state) {
  const GPtrArray *chunks = read_chunks(*state, "// -----\n%r:2, %s = \"d.a\"() : () -> (i1, i1, i1)\n"
                                                "  \"d.b\"(%r#1, %s) {k =\n  1} : (i1, i1) -> ()\n// -----\n");
  assert_int_equal(chunks->len, 3);
  const Module *module = chunks->pdata[1];
  assert_int_equal(span_position(op_origin(module, 2)).line, 3);
  assert_int_equal(span_position(op_origin(module, 2)).column, 3);
  assert_string_equal(value_name(*state, module, op_at(module, 1)->first_result), "%r#0");
  assert_string_equal(op_text(*state, module, 2), "d.b %r#1, %s {k = 1}");
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(spellings_of_one_attribute_agree),
      TEST(different_attributes_differ),
      TEST(custom_and_generic_forms_agree),
      TEST(a_changed_definition_changes_the_text),
      TEST(aliases_do_not_explode),
      TEST(integers_are_read),
      TEST(symbols_are_found),
      TEST(origins_are_the_users),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
