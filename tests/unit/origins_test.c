// What is read through a tool keeps the positions and the names of the user's file.
#include "testing.h"

#include "input/tool.h"

static const char TEXT[] =
    "func.func private @first()\n"
    "// -----\n"
    "func.func @f(%x: i8, %y: i8) -> (i8, i8) {\n"
    "  %low, %high = arith.mului_extended %x, %y : i8\n"
    "  %0 = arith.maxsi %low, %high : i8\n"
    "\t%pair:2 = \"d.two\"(%0) {s = \"\xC3\xA9\"} : (i8) -> (i8, i8) %last = arith.xori %x, %y : i8\n"
    "  return %pair#1, %last : i8, i8\n"
    "}\n";

static const Chunk *read_chunks(Arena *arena, const char *text, guint count) {
  char *passes[] = {"--arith-expand", NULL};
  GPtrArray *sources = arena_pointer_array(arena);
  g_ptr_array_add(sources, (void *)source_from_string(arena, "in.mlir", text));
  Tool tool = {.program = "mlir-opt-22", .timeout = 60, .jobs = 2};
  const GArray *chunks =
      read_through_tool(arena, &tool, sources, &(Request){semantics_new(arena), passes, true, false})->pdata[0];
  assert_int_equal(chunks->len, count);
  return &g_array_index(chunks, Chunk, 0);
}

// "LINE:COLUMN NAME" for the op of this name, with the name of its last result.
static const char *describe(Arena *arena, const Module *module, const char *name) {
  for (OpId id = 1; id < module->ops.count; id++) {
    const Op *op = op_at(module, id);
    Position position = span_position(op_origin(module, id));
    if (strcmp(module->names->pdata[op->name], name) == 0)
      return arena_printf(arena, "%u:%u %s", position.line, position.column,
                          value_name(arena, module, op->first_result + op->result_count - 1));
  }
  return "no such op";
}

static void assert_origins(Arena *arena, const Chunk *chunk) {
  assert_null(chunk->failure);
  assert_string_equal(describe(arena, chunk->before, "arith.mului_extended"), "4:17 %high");
  assert_string_equal(describe(arena, chunk->before, "d.two"), "6:12 %pair#1");
  assert_string_equal(describe(arena, chunk->before, "arith.xori"), "6:61 %last");
  // Of the two ops that the pass makes of one, the last takes its name.
  assert_string_equal(describe(arena, chunk->after, "arith.select"), "5:8 %0");
  assert_string_equal(describe(arena, chunk->after, "arith.cmpi"), "5:8 %1");
}

static void origins_hold_where_the_tool_splits(G_GNUC_UNUSED void **state) {
  g_autoptr(Arena) arena = arena_new();
  assert_origins(arena, &read_chunks(arena, TEXT, 2)[1]);
}

static void origins_hold_beside_a_chunk_that_fails(G_GNUC_UNUSED void **state) {
  g_autoptr(Arena) arena = arena_new();
  const Chunk *chunks =
      read_chunks(arena, arena_printf(arena, "%s// -----\nbad\n// -----\nbad // expected-error {{}}\n", TEXT), 4);
  assert_origins(arena, &chunks[1]);
  assert_non_null(strstr(chunks[2].failure->details, "in.mlir:10:1: error:"));
  assert_false(chunks[2].failure->is_expected);
  assert_true(chunks[3].failure->is_expected);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(origins_hold_where_the_tool_splits),
                                     cmocka_unit_test(origins_hold_beside_a_chunk_that_fails)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
