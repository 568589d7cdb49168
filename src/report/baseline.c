#include "report/baseline.h"

#include <stdlib.h>

static const char MARK[] = "assay-baseline", VERSION[] = "1", BLANKS[] = " \t";
static const char HEADING[] =
    "# Known failures, one a line: verdict, file, name. Assay's --write-baseline keeps this list.\n";

typedef struct {
  Verdict verdict;
  const char *file, *name;
  const char *note; // from its `#` on, or ""
  Span span;
  const Finding *finding; // that it stands for in this run
  bool is_stale;
} Entry;

struct Baseline {
  Arena *arena;
  const char *folder;
  GPtrArray *entries;
  GHashTable *by_key; // the Entries of a file and a name: the chunks of a file may hold namesakes
  GHashTable *files;  // for each file of a finding, its path from `folder`
};

static const char *real_folder(Arena *arena, const char *path) {
  g_autofree char *folder = g_path_get_dirname(path);
  char *real = arena_adopt(arena, realpath(folder, NULL), free);
  return real ? real : arena_adopt(arena, g_canonicalize_filename(folder, NULL), g_free);
}

static char *relative_path(const char *folder, const char *path) {
  g_auto(GStrv) from = g_strsplit(strcmp(folder, "/") == 0 ? "" : folder + 1, "/", -1);
  g_auto(GStrv) to = g_strsplit(path + 1, "/", -1);
  size_t shared = 0;
  while (from[shared] && to[shared + 1] && strcmp(from[shared], to[shared]) == 0)
    shared++;
  GString *text = g_string_new("");
  for (size_t i = shared; from[i]; i++)
    g_string_append(text, "../");
  g_autofree char *rest = g_strjoinv("/", to + shared);
  return g_string_free(g_string_append(text, rest), FALSE);
}

// The same however the file was named, and from whatever folder.
static const char *file_of(Baseline *baseline, const Finding *finding) {
  char *known = g_hash_table_lookup(baseline->files, finding->file);
  if (known)
    return known;
  g_autofree char *base = g_path_get_basename(finding->file);
  g_autofree char *path = g_build_filename(real_folder(baseline->arena, finding->file), base, NULL);
  known = arena_adopt(baseline->arena, relative_path(baseline->folder, path), g_free);
  g_hash_table_insert(baseline->files, (void *)finding->file, known);
  return known;
}

static const char *escaped(Arena *arena, const char *text) {
  return *text ? arena_adopt(arena, g_uri_escape_string(text, "/$+:<>@", TRUE), g_free) : "\"\"";
}

static char *key_of(Arena *arena, const char *file, const char *name) {
  return arena_printf(arena, "%s %s", escaped(arena, file), escaped(arena, name));
}

static GPtrArray *entries_for(Baseline *baseline, const Finding *finding) {
  return g_hash_table_lookup(baseline->by_key, key_of(baseline->arena, file_of(baseline, finding), finding->name));
}

static void add_entry(Baseline *baseline, Entry entry) {
  Entry *kept = arena_copy(baseline->arena, &entry, sizeof entry);
  char *key = key_of(baseline->arena, entry.file, entry.name);
  if (!g_hash_table_contains(baseline->by_key, key))
    g_hash_table_insert(baseline->by_key, key, arena_pointer_array(baseline->arena));
  g_ptr_array_add(g_hash_table_lookup(baseline->by_key, key), kept);
  g_ptr_array_add(baseline->entries, kept);
}

// The word after `previous`. It is empty at a comment, and at the end of the line.
static Span next_word(Span previous) {
  const char *start = previous.start + previous.length;
  start += strspn(start, BLANKS);
  return (Span){previous.source, start, strcspn(start, " \t\n#")};
}

static const char *unescaped(Arena *arena, Span word) {
  if (span_is(word, "\"\""))
    return "";
  return word.length ? arena_adopt(arena, g_uri_unescape_segment(word.start, word.start + word.length, NULL), g_free)
                     : NULL;
}

static bool read_entry(Baseline *baseline, Span first, Diagnostics *diagnostics) {
  Arena *arena = baseline->arena;
  Span file = next_word(first), name = next_word(file), rest = next_word(name);
  Entry entry = {.file = unescaped(arena, file),
                 .name = unescaped(arena, name),
                 .note = g_strchomp(arena_string(arena, rest.start, strcspn(rest.start, "\n"))),
                 .span = span_between(first, name)};
  if (!verdict_from_name(span_copy(arena, first), &entry.verdict) || entry.verdict == VERDICT_PROVED)
    return FAIL(diagnostics, first, "a line of a baseline starts with 'unsound', 'unknown' or 'unsupported'");
  if (!entry.file || !entry.name || rest.length > 0)
    return FAIL(diagnostics,
                !entry.file   ? file
                : !entry.name ? name
                              : rest,
                "expected a file and a name, with %%20 for a space in them and %%25 for a percent sign");
  add_entry(baseline, entry);
  return true;
}

// The mark may stand more than once, so that files can be joined.
static bool read_lines(Baseline *baseline, const Source *source, Diagnostics *diagnostics) {
  bool is_marked = false;
  for (const char *line = source->text; *line; line += strcspn(line, "\n"), line += *line != '\0') {
    Span first = next_word((Span){source, line, 0}), second = next_word(first);
    if (first.length == 0)
      continue;
    if (span_is(first, MARK) && !span_is(second, VERSION))
      return FAIL(diagnostics, second, "this Assay reads baselines of version %s only", VERSION);
    if (span_is(first, MARK))
      is_marked = true;
    else if (!is_marked)
      return FAIL(diagnostics, first, "this is no baseline: one starts with '%s %s'", MARK, VERSION);
    else if (!read_entry(baseline, first, diagnostics))
      return false;
  }
  return true;
}

Baseline *baseline_read(Arena *arena, const char *path, const Source *source, Diagnostics *diagnostics) {
  Baseline *baseline = ARENA_NEW(arena, Baseline, 1);
  *baseline = (Baseline){arena, real_folder(arena, path), arena_pointer_array(arena), arena_string_table(arena),
                         arena_string_table(arena)};
  return !source || read_lines(baseline, source, diagnostics) ? baseline : NULL;
}

// A known-bad rule that is proved has no place in a baseline: its mark is wrong.
static bool can_be_listed(const Finding *finding) {
  return finding->verdict != finding->expected && finding->verdict != VERDICT_PROVED;
}

// The rounds in which findings take entries. A line excuses its own verdict, and one that is no worse: a known bug
// may time out, but an `unknown` that turns out `unsound` is news.
typedef enum { ROUND_SAME, ROUND_NO_WORSE, ROUND_FIXED, ROUNDS } Round;

static bool takes(Round round, const Finding *finding, const Entry *entry) {
  if (round == ROUND_FIXED)
    return finding->verdict == finding->expected;
  return can_be_listed(finding) &&
         (round == ROUND_SAME ? finding->verdict == entry->verdict : finding->verdict != VERDICT_UNSOUND);
}

static void take_entry(Round round, Finding *finding, const GPtrArray *entries, bool is_whole) {
  for (guint i = 0; entries && i < entries->len; i++) {
    Entry *entry = entries->pdata[i];
    if (!entry->finding && finding->baseline == BASELINE_ABSENT && takes(round, finding, entry)) {
      entry->finding = finding;
      finding->baseline = round == ROUND_FIXED ? BASELINE_FIXED : BASELINE_KNOWN;
    }
    entry->is_stale = entry->finding ? entry->finding->baseline == BASELINE_FIXED : is_whole || entries->len == 1;
  }
}

void baseline_apply(Baseline *baseline, Finding *findings, size_t count, bool is_whole) {
  GHashTable *seen = arena_string_table(baseline->arena);
  for (Finding *finding = findings; finding < findings + count; finding++) {
    finding->baseline = BASELINE_ABSENT;
    g_hash_table_add(seen, (void *)file_of(baseline, finding));
  }
  for (guint i = 0; i < baseline->entries->len; i++) {
    Entry *entry = baseline->entries->pdata[i];
    g_autofree char *path = g_build_filename(baseline->folder, entry->file, NULL);
    entry->is_stale = g_hash_table_contains(seen, entry->file) ? is_whole : !g_file_test(path, G_FILE_TEST_EXISTS);
  }
  for (Round round = 0; round < ROUNDS; round++)
    for (Finding *finding = findings; finding < findings + count; finding++)
      take_entry(round, finding, entries_for(baseline, finding), is_whole);
}

void baseline_point_out(const Baseline *baseline, Diagnostics *diagnostics) {
  for (guint i = 0; i < baseline->entries->len; i++) {
    const Entry *entry = baseline->entries->pdata[i];
    if (entry->is_stale)
      diagnose_warning(diagnostics, entry->span, "'%s' %s; delete this line, or run again with --write-baseline",
                       entry->name, entry->finding ? "is fixed" : "is gone, or no longer fails in this way");
  }
}

static int compare_entries(const void *a, const void *b) {
  const Entry *left = *(Entry *const *)a, *right = *(Entry *const *)b;
  int order = strcmp(left->file, right->file);
  order = order ? order : strcmp(left->name, right->name);
  return order ? order : (int)left->verdict - (int)right->verdict;
}

const char *baseline_update(Baseline *baseline, Finding *findings, size_t count) {
  for (Finding *finding = findings; finding < findings + count; finding++) {
    if (finding->baseline == BASELINE_ABSENT && can_be_listed(finding)) {
      finding->baseline = BASELINE_KNOWN;
      add_entry(baseline,
                (Entry){finding->verdict, file_of(baseline, finding), finding->name, "", NO_SPAN, finding, false});
    }
  }
  g_ptr_array_sort(baseline->entries, compare_entries);
  GString *text = g_string_new("");
  g_string_printf(text, "%s %s\n%s", MARK, VERSION, HEADING);
  for (guint i = 0; i < baseline->entries->len; i++) {
    const Entry *entry = baseline->entries->pdata[i];
    if (!entry->is_stale)
      g_string_append_printf(text, "%s %s%s%s\n", verdict_name(entry->verdict),
                             key_of(baseline->arena, entry->file, entry->name), *entry->note ? " " : "", entry->note);
  }
  return arena_take_text(baseline->arena, text);
}
