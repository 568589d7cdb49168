#include "reproduce/shrink.h"

#include "reproduce/draft.h"

typedef struct {
  Arena *arena;
  const Semantics *semantics;
  const char *text, *path;
  ShrinkTest test;
  GHashTable *tried; // digests of texts
  guint op_count;    // in `text`
} Shrinker;

// False if it does not apply to this op. None makes the function larger, so shrinking ends.
typedef bool Edit(Arena *arena, Draft draft, OpId id);

static bool is_outermost(Draft draft, OpId id) {
  return draft_is_plain(draft) && op_at(draft.module, id)->block == function_entry(draft.module, draft.function->op);
}

// The function ends after this op, and returns its results.
static bool return_early(Arena *arena, Draft draft, OpId id) {
  Op op = *op_at(draft.module, id);
  if (!is_outermost(draft, id) || op.result_count == 0)
    return false;
  ValueId *results = ARENA_NEW(arena, ValueId, op.result_count);
  for (uint32_t i = 0; i < op.result_count; i++)
    results[i] = op.first_result + i;
  draft_set_results(draft, results, op.result_count);
  for (OpId end = draft_entry(draft)->last; op_at(draft.module, end)->previous != id;)
    if (!draft_erase(draft, op_at(draft.module, end)->previous))
      return false;
  return true;
}

static bool make_argument(Arena *arena, Draft draft, OpId id) {
  const Op *op = op_at(draft.module, id);
  if (!draft_is_plain(draft) || op->result_count == 0)
    return false;
  GArray *arguments = draft_arguments(arena, draft);
  for (ValueId value = op->first_result; value < op->first_result + op->result_count; value++)
    g_array_append_val(arguments, value);
  draft_set_arguments(draft, arguments);
  return draft_erase(draft, id);
}

static bool erase(Arena *arena G_GNUC_UNUSED, Draft draft, OpId id) { return draft_erase(draft, id); }

// The first operand of the result's type takes its place.
static bool bypass(Arena *arena G_GNUC_UNUSED, Draft draft, OpId id) {
  Module *module = draft.module;
  const Op *op = op_at(module, id);
  for (uint32_t i = 0; op->result_count == 1 && i < op->operand_count; i++) {
    if (value_type(module, op_operand(module, op, i)) == value_type(module, op->first_result)) {
      value_replace_uses(module, op->first_result, op_operand(module, op, i));
      return draft_erase(draft, id);
    }
  }
  return false;
}

// The region's one block takes the op's place, and what it yields that of the results.
static bool inline_region(Draft draft, OpId id, RegionId region) {
  Module *module = draft.module;
  const Block *block = &module->blocks.at[module->regions.at[region].first];
  const Op *op = op_at(module, id), *end = op_at(module, block->last);
  if (!block->last || block->next || block->argument_count > 0 || end->operand_count != op->result_count)
    return false;
  for (uint32_t i = 0; i < op->result_count; i++) {
    if (value_type(module, op_operand(module, end, i)) != value_type(module, op->first_result + i))
      return false;
    value_replace_uses(module, op->first_result + i, op_operand(module, end, i));
  }
  for (OpId inner = block->first; inner != block->last; inner = block->first) {
    op_unlink(module, inner);
    op_insert(module, inner, op->block, id);
  }
  return draft_erase(draft, id);
}

static RegionId first_region(Draft draft, OpId id) {
  return op_detail(draft.module, op_at(draft.module, id))->first_region;
}

static bool inline_first_region(Arena *arena G_GNUC_UNUSED, Draft draft, OpId id) {
  return inline_region(draft, id, first_region(draft, id));
}

static bool inline_second_region(Arena *arena G_GNUC_UNUSED, Draft draft, OpId id) {
  return inline_region(draft, id, draft.module->regions.at[first_region(draft, id)].next);
}

static bool drop_flags(Arena *arena G_GNUC_UNUSED, Draft draft, OpId id) {
  Op *op = op_at(draft.module, id);
  bool had_flags = op->flags != 0;
  op->flags = 0;
  return had_flags;
}

static void drop_unused_arguments(Arena *arena, Draft draft) {
  GArray *arguments = draft_arguments(arena, draft);
  for (guint i = arguments->len; i-- > 0;)
    if (!draft.module->values.at[g_array_index(arguments, ValueId, i)].first_use)
      g_array_remove_index(arguments, i);
  draft_set_arguments(draft, arguments);
}

static bool try_edit(Shrinker *shrinker, Edit *edit, guint place) {
  g_autoptr(Arena) arena = arena_new();
  Draft draft = draft_open(arena, shrinker->semantics, shrinker->text, shrinker->path);
  if (!draft.function || !edit(arena, draft, g_array_index(draft_ops(arena, draft), OpId, place)))
    return false;
  draft_sweep(draft, true);
  if (draft_is_plain(draft))
    drop_unused_arguments(arena, draft);
  const char *text = draft_text(arena, draft);
  char *digest = arena_adopt(shrinker->arena, g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1), g_free);
  if (strcmp(text, shrinker->text) == 0 || !g_hash_table_add(shrinker->tried, digest))
    return false;
  shrinker->test.most_calls--;
  if (!shrinker->test.holds(text, shrinker->test.context))
    return false;
  shrinker->text = arena_string(shrinker->arena, text, strlen(text));
  shrinker->op_count = draft_ops(arena, draft)->len;
  return true;
}

// Tries each edit on every `stride`th op, from the last.
static bool try_edits(Shrinker *shrinker, guint stride) {
  static Edit *const EDITS[] = {return_early,         make_argument, erase,     inline_first_region,
                                inline_second_region, bypass,        drop_flags};
  bool has_shrunk = false;
  for (size_t i = 0; i < G_N_ELEMENTS(EDITS); i++)
    for (guint back = stride; back < shrinker->op_count && shrinker->test.most_calls > 0; back += stride)
      has_shrunk |= try_edit(shrinker, EDITS[i], shrinker->op_count - 1 - back);
  return has_shrunk;
}

const char *shrink_function(Arena *arena, const Semantics *semantics, const char *text, const char *path,
                            ShrinkTest test) {
  Draft draft = draft_open(arena, semantics, text, path);
  Shrinker shrinker = {
      arena, semantics, text, path, test, arena_string_table(arena), draft.function ? draft_ops(arena, draft)->len : 0};
  // Wide strides come first, so that a long function costs few calls.
  for (guint stride = shrinker.op_count / 2; stride > 1; stride = MIN(stride, shrinker.op_count) / 2)
    try_edits(&shrinker, stride);
  while (try_edits(&shrinker, 1))
    continue;
  return shrinker.text;
}
