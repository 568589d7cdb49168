#include "prove/explanation.h"

Explanation explanation_new(Arena *arena, FailureKind kind) {
  return (Explanation){.kind = kind,
                       .widths = arena_array(arena, sizeof(NamedWidth)),
                       .inputs = arena_array(arena, sizeof(Step)),
                       .source = arena_array(arena, sizeof(Step)),
                       .target = arena_array(arena, sizeof(Step)),
                       .before = arena_pointer_array(arena),
                       .after = arena_pointer_array(arena),
                       .unnamed_flags = arena_pointer_array(arena)};
}

const char *spoken_value(Arena *arena, Step step) {
  return step.extreme ? arena_printf(arena, "%s (%s)", step.value, step.extreme) : step.value;
}

const char *summarise_failure(Arena *arena, FailureKind kind, Step before, Step after, const char *which) {
  switch (kind) {
  case FAILURE_VALUE:
    return arena_printf(arena, "The target gives another value%s: %s, where the source gives %s.", which,
                        spoken_value(arena, after), spoken_value(arena, before));
  case FAILURE_POISON:
    return arena_printf(arena, "The target is more poisonous%s: it gives %s, where the source gives %s.", which,
                        after.value, spoken_value(arena, before));
  default:
    return arena_printf(arena, "The target has new undefined behaviour (UB), where the source gives %s.",
                        spoken_value(arena, before));
  }
}

// Users' text need not be UTF-8, and a GVariant's must be.
static GVariant *pack_text(const char *text) { return g_variant_new_take_string(g_utf8_make_valid(text, -1)); }

static GVariant *pack_maybe(const char *text) {
  return g_variant_new_maybe(G_VARIANT_TYPE_STRING, text ? pack_text(text) : NULL);
}

static GVariant *pack_steps(const GArray *steps) {
  GVariantBuilder list = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(msmsmsmsmsmsu)"));
  for (guint i = 0; i < steps->len; i++) {
    const Step *step = &g_array_index(steps, Step, i);
    g_variant_builder_add(&list, "(@ms@ms@ms@ms@ms@msu)", pack_maybe(step->name), pack_maybe(step->expression),
                          pack_maybe(step->type), pack_maybe(step->value), pack_maybe(step->extreme),
                          pack_maybe(step->mark), step->line);
  }
  return g_variant_builder_end(&list);
}

GVariant *explanation_pack(const Explanation *explanation) {
  GVariantBuilder widths = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(su)"));
  for (guint i = 0; i < explanation->widths->len; i++) {
    const NamedWidth *width = &g_array_index(explanation->widths, NamedWidth, i);
    g_variant_builder_add(&widths, "(su)", width->name, width->width);
  }
  GVariant *lists[] = {pack_steps(explanation->inputs), pack_steps(explanation->source),
                       pack_steps(explanation->target)};
  return g_variant_new("(u@sa(su)@aa(msmsmsmsmsmsu)@as@as)", explanation->kind, pack_text(explanation->summary),
                       &widths, g_variant_new_array(NULL, lists, G_N_ELEMENTS(lists)),
                       g_variant_new_strv((const char *const *)explanation->before->pdata, explanation->before->len),
                       g_variant_new_strv((const char *const *)explanation->after->pdata, explanation->after->len));
}

static void unpack_steps(GVariant *lists, size_t child, GArray *steps) {
  g_autoptr(GVariantIter) each = NULL;
  g_variant_get_child(lists, child, "a(msmsmsmsmsmsu)", &each);
  for (Step step; g_variant_iter_next(each, "(m&sm&sm&sm&sm&sm&su)", &step.name, &step.expression, &step.type,
                                      &step.value, &step.extreme, &step.mark, &step.line);)
    g_array_append_val(steps, step);
}

static void unpack_texts(GVariantIter *each, GPtrArray *texts) {
  for (const char *text = NULL; g_variant_iter_next(each, "&s", &text);)
    g_ptr_array_add(texts, (void *)text);
}

Explanation explanation_unpack(Arena *arena, GVariant *packed) {
  Explanation explanation = explanation_new(arena, FAILURE_VALUE);
  g_autoptr(GVariantIter) widths = NULL, before = NULL, after = NULL;
  g_autoptr(GVariant) lists = NULL;
  g_variant_get(packed, "(u&sa(su)@aa(msmsmsmsmsmsu)asas)", &explanation.kind, &explanation.summary, &widths, &lists,
                &before, &after);
  for (NamedWidth width; g_variant_iter_next(widths, "(&su)", &width.name, &width.width);)
    g_array_append_val(explanation.widths, width);
  unpack_steps(lists, 0, explanation.inputs);
  unpack_steps(lists, 1, explanation.source);
  unpack_steps(lists, 2, explanation.target);
  unpack_texts(before, explanation.before);
  unpack_texts(after, explanation.after);
  return explanation;
}
