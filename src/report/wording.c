#include "report/wording.h"

enum { LISTED_WIDTHS = 6 };

Standing finding_standing(const Finding *finding) {
  if (finding->verdict == finding->expected)
    return finding->verdict == VERDICT_PROVED ? STANDING_PROVED : STANDING_MARKED;
  if (!finding_fails_run(finding))
    return STANDING_KNOWN;
  return finding->verdict == VERDICT_PROVED || finding->verdict == VERDICT_UNSOUND ? STANDING_FAILED
                                                                                   : STANDING_UNDECIDED;
}

size_t count_standing(const Report *report, Standing standing) {
  size_t count = 0;
  for (size_t i = 0; i < report->count; i++)
    count += finding_standing(&report->findings[i]) == standing;
  return count;
}

const char *report_headline(Arena *arena, const Report *report) {
  size_t failed = count_standing(report, STANDING_FAILED), undecided = count_standing(report, STANDING_UNDECIDED);
  const char *all = arena_printf(arena, "%zu %s%s", report->count, report->subject, plural(report->count));
  if (failed > 0)
    return arena_printf(arena, "%zu of %s failed", failed, all);
  if (undecided > 0)
    return arena_printf(arena, "%zu of %s undecided", undecided, all);
  if (report->unread > 0)
    return describe_unread(arena, report);
  if (report->count == 0)
    return all;
  if (count_standing(report, STANDING_KNOWN) > 0)
    return arena_printf(arena, "No new failure in %s", all);
  if (count_standing(report, STANDING_PROVED) == report->count)
    return arena_printf(arena, "%s proved", all);
  return arena_printf(arena, count_standing(report, STANDING_PROVED) ? "%s as expected" : "%s refuted, as marked", all);
}

const char *describe_unread(Arena *arena, const Report *report) {
  return arena_printf(arena, "%zu input%s could not be checked", report->unread, plural(report->unread));
}

const char *finding_remark(Arena *arena, const Finding *finding) {
  bool is_expected = finding->verdict == finding->expected;
  if (finding->is_unchanged)
    return "unchanged";
  if (finding->verdict == VERDICT_UNSOUND)
    return is_expected ? "as marked" : "";
  if (finding->verdict != VERDICT_PROVED)
    return finding->reason;
  const char *limits = finding->coverage.limits ? arena_printf(arena, " (%s)", finding->coverage.limits) : "";
  return arena_printf(arena, "for %s%s%s", finding->coverage.scope, limits,
                      is_expected ? "" : ", but it is marked as a known-bad rule");
}

const char *finding_gist(Arena *arena, const Finding *finding) {
  return finding->verdict == VERDICT_UNSOUND && finding->explanation_count > 0 ? finding->explanations[0].summary
                                                                               : finding_remark(arena, finding);
}

const char *finding_text(Arena *arena, const Finding *finding) {
  GString *text = g_string_new("");
  write_text_finding(palette(false), finding, text);
  return g_strchomp(arena_take_text(arena, text));
}

const char *explanation_lead(const Finding *finding, unsigned index) {
  if (finding->verdict == VERDICT_PROVED)
    return "Outside that scope it is wrong. ";
  if (finding->verdict == VERDICT_UNKNOWN)
    return "This run may not be possible. ";
  return index > 0 ? "It also fails in another way. " : "";
}

static const NamedWidth *width_at(const GArray *widths, guint index) {
  return &g_array_index(widths, NamedWidth, index);
}

const char *widths_phrase(Arena *arena, const GArray *widths) {
  const char *text = "";
  for (guint i = 0; i < widths->len; i++)
    text =
        arena_printf(arena, "%s%s%s = %u", text, i ? ", " : "", width_at(widths, i)->name, width_at(widths, i)->width);
  return text;
}

// "N = 1 to 8, 16 and 32" for one variable, and "(N = 1, M = 2), ..." for several.
static void append_widths(Arena *arena, const GPtrArray *list, GString *out) {
  GPtrArray *words = arena_pointer_array(arena);
  bool has_one = ((const GArray *)list->pdata[0])->len == 1;
  if (has_one)
    g_string_append_printf(out, "%s = ", width_at(list->pdata[0], 0)->name);
  for (guint i = 0; !has_one && i < MIN(list->len, LISTED_WIDTHS + 1); i++)
    g_ptr_array_add(words, i == LISTED_WIDTHS ? arena_printf(arena, "%u more", list->len - i)
                                              : arena_printf(arena, "(%s)", widths_phrase(arena, list->pdata[i])));
  for (guint i = 0; has_one && i < list->len; i++) {
    uint32_t first = width_at(list->pdata[i], 0)->width, last = first;
    for (; i + 1 < list->len && width_at(list->pdata[i + 1], 0)->width == last + 1; i++)
      last++;
    g_ptr_array_add(words,
                    first == last ? arena_printf(arena, "%u", first) : arena_printf(arena, "%u to %u", first, last));
  }
  append_list(out, words, "and");
}

const char *describe_survey(Arena *arena, const Finding *finding) {
  GString *out = g_string_new("The rule fails only at some widths. Of those tried, it fails at ");
  append_widths(arena, finding->fails_at, out);
  append_widths(arena, finding->holds_at, g_string_append(out, ", and holds at "));
  return arena_take_text(arena, g_string_append_c(out, '.'));
}

const char *describe_advice(Arena *arena, const Finding *finding, unsigned index) {
  const Advice *advice = &finding->advice[index];
  if (finding->verdict == VERDICT_PROVED)
    return arena_printf(arena, "You could %s. This is proved for %s:", advice->change, advice->scope);
  const char *share = advice->percent < 100 ? arena_printf(arena, "%u%% of the", advice->percent) : "all";
  return arena_printf(arena,
                      "%s %s. This keeps %s sampled cases, and is proved for %s:", index ? "Or" : "To repair it,",
                      advice->change, share, advice->scope);
}
