// Carries a judgement from its worker.
#include "check/compare.h"

// verdict, reason, method, has index, explanations
#define LINE_TYPE "(umsmsba" EXPLANATION_TYPE ")"

char *judgement_to_line(const Judgement *judgement) {
  GVariantBuilder explanations = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a" EXPLANATION_TYPE));
  for (unsigned i = 0; i < judgement->explanation_count; i++)
    g_variant_builder_add_value(&explanations, explanation_pack(&judgement->explanations[i]));
  g_autofree char *reason = judgement->reason ? g_utf8_make_valid(judgement->reason, -1) : NULL;
  g_autoptr(GVariant) packed = g_variant_ref_sink(
      g_variant_new(LINE_TYPE, judgement->verdict, reason, judgement->method, judgement->has_index, &explanations));
  return g_variant_print(packed, FALSE);
}

bool judgement_from_line(Arena *arena, const char *line, Judgement *judgement) {
  GVariant *packed = g_variant_parse(G_VARIANT_TYPE(LINE_TYPE), line, NULL, NULL, NULL);
  if (!packed)
    return false;
  arena_adopt(arena, packed, (GDestroyNotify)g_variant_unref);
  g_variant_get_data(packed); // from here on, all of its text lies in one place
  gboolean has_index = FALSE;
  g_autoptr(GVariant) explanations = NULL;
  g_variant_get(packed, "(um&sm&sb@a" EXPLANATION_TYPE ")", &judgement->verdict, &judgement->reason, &judgement->method,
                &has_index, &explanations);
  judgement->has_index = has_index;
  for (; judgement->explanation_count < g_variant_n_children(explanations); judgement->explanation_count++) {
    g_autoptr(GVariant) explanation = g_variant_get_child_value(explanations, judgement->explanation_count);
    judgement->explanations[judgement->explanation_count] = explanation_unpack(arena, explanation);
  }
  return true;
}
