// Custom syntax must give the ops that mlir-opt prints in generic form, or `check` could not pair the two.
#include "built_ins.h"

#include "ir/canonical.h"
#include "ir/text.h"

static void gather_signatures(Arena *arena, const Module *module, RegionId region, GPtrArray *signatures) {
  for (BlockId id = module->regions.at[region].first; id; id = module->blocks.at[id].next) {
    const Block *block = &module->blocks.at[id];
    g_ptr_array_add(signatures, "block");
    for (uint32_t i = 0; i < block->argument_count; i++)
      g_ptr_array_add(signatures, (void *)type_signature(module, module->values.at[block->first_argument + i].type));
    for (OpId next = block->first; next; next = op_at(module, next)->next) {
      const Op *op = op_at(module, next);
      g_ptr_array_add(signatures, (void *)op_signature(arena, module, op));
      for (RegionId inner = op_detail(module, op)->first_region; inner; inner = module->regions.at[inner].next)
        gather_signatures(arena, module, inner, signatures);
    }
  }
  g_ptr_array_add(signatures, "end of region");
}

static const Module *read_module(Arena *arena, const Source *source, const Semantics *semantics) {
  Diagnostics *diagnostics = diagnostics_new(arena, false);
  const GPtrArray *modules = parse_mlir(arena, source, semantics, diagnostics);
  assert_string_equal(diagnostics->text->str, "");
  return modules->pdata[0];
}

static const Source *generic_form(Arena *arena, char *path) {
  char *command[] = {"mlir-opt-22", "--mlir-print-op-generic", path, NULL};
  g_autofree char *output = NULL;
  int status = -1;
  assert_true(g_spawn_sync(NULL, command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &output, NULL, &status, NULL));
  assert_int_equal(status, 0);
  return source_from_string(arena, "generic.mlir", output);
}

static void custom_and_generic_forms_agree(void **state) {
  g_autoptr(Arena) arena = arena_new();
  char *const *paths = *state;
  const Semantics *semantics = load_built_ins(arena, paths[0]);
  const Source *source = read_source(arena, paths[1], SIZE_LIMIT, diagnostics_new(arena, false));
  assert_non_null(source);
  const Module *custom = read_module(arena, source, semantics);
  const Module *generic = read_module(arena, generic_form(arena, paths[1]), semantics);
  const Op *wrapper = op_at(generic, generic->blocks.at[generic->regions.at[generic->top].first].first);
  GPtrArray *read = arena_pointer_array(arena), *expected = arena_pointer_array(arena);
  gather_signatures(arena, custom, custom->top, read);
  gather_signatures(arena, generic, op_detail(generic, wrapper)->first_region, expected);
  for (guint i = 0; i < MIN(read->len, expected->len); i++)
    assert_string_equal(read->pdata[i], expected->pdata[i]);
  assert_int_equal(read->len, expected->len);
}

// The arguments are the folder of the semantics, and the file to read.
int main(G_GNUC_UNUSED int count, char **arguments) {
  const struct CMUnitTest tests[] = {cmocka_unit_test_prestate(custom_and_generic_forms_agree, arguments + 1)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
