#include "cli/reproducers.h"

#include <errno.h>
#include <glib/gstdio.h>

#define PLAIN G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-"

static const char *const FILES[SIDES] = {"before.mlir", "after.mlir"};

typedef struct {
  Invocation *invocation;
  const char *folder;
  GHashTable *taken; // names of folders, in lower case
  Transformation transformation;
} Shelf;

static void append_word(GString *out, const char *word) {
  g_autofree char *quoted = g_shell_quote(word);
  g_string_append_printf(out, " %s", *word && !word[strspn(word, PLAIN "./=,+")] ? word : quoted);
}

static void append_comment(GString *out, const char *text) {
  g_autoptr(GString) line = g_string_new("");
  append_printable(line, text, strlen(text));
  g_string_append_printf(out, "# %s\n", g_strdelimit(line->str, "\n", ' '));
}

// Gives what the line prints, in words.
static const char *append_run(Arena *arena, const Invocation *invocation, const Reproducer *reproducer,
                              ReproducerSide side, GString *out) {
  g_string_append_printf(out, "assay run %s", FILES[side]);
  append_word(out, arena_printf(arena, "--function=%s", reproducer->name));
  if (reproducer->index_width)
    g_string_append_printf(out, " --index-width %u", reproducer->index_width);
  for (char **path = invocation->semantics_paths; path && *path; path++)
    append_word(g_string_append(out, " --semantics"), arena_adopt(arena, g_canonicalize_filename(*path, NULL), g_free));
  g_string_append(out, reproducer->values->len ? " --" : "");
  for (guint i = 0; i < reproducer->values->len; i++)
    append_word(out, reproducer->values->pdata[i]);
  char **lines = reproducer_run(arena, invocation->semantics, reproducer, side, &invocation->options);
  const char *printed =
      lines ? arena_adopt(arena, g_strjoinv("; ", lines), g_free) : "stops at an op without a meaning";
  append_comment(g_string_append(out, "  "), printed);
  return printed;
}

static void append_runner(Arena *arena, RunnerProgram program, GString *out) {
  if (!program.text) {
    append_comment(out, arena_printf(arena, "There is no program for mlir-runner: %s.", program.obstacle));
    return;
  }
  g_string_append_printf(out, "mlir-opt-22 runner.mlir %s |\n  mlir-runner-22 --entry-point-result=void",
                         program.passes);
  // LLVM calls MLIR's library to round to bf16.
  if (strstr(program.text, "bf16"))
    g_string_append(out,
                    " --mattr=-avx512bf16,-avxneconvert \\\n    --shared-libs=\"$(dirname \"$(realpath \"$(command "
                    "-v mlir-runner-22)\")\")/../lib/libmlir_c_runner_utils.so.22.1\"");
  g_string_append_c(out, '\n');
}

static const char *script_for(Arena *arena, const Shelf *shelf, const char *name, const Reproducer *reproducer,
                              RunnerProgram program) {
  g_autoptr(GString) out = g_string_new("#!/bin/sh\n");
  append_comment(out, arena_printf(arena, "A counterexample to %s.", name));
  if (reproducer->is_from_passes && shelf->transformation.tool) {
    g_autoptr(GString) command = g_string_new("after.mlir comes from:");
    append_word(command, shelf->transformation.tool->program);
    for (char **pass = shelf->transformation.passes; pass && *pass; pass++)
      append_word(command, *pass);
    append_comment(out, g_string_append(command, " before.mlir")->str);
  }
  g_string_append(out, "cd -- \"$(dirname -- \"$0\")\" || exit\n");
  const char *before = append_run(arena, shelf->invocation, reproducer, BEFORE, out);
  if (strcmp(before, append_run(arena, shelf->invocation, reproducer, AFTER, out)) == 0)
    append_comment(out, "These lines do not show it, as when it rests on an op's choice or on the bits of a NaN. "
                        "'assay check before.mlir after.mlir' does.");
  append_runner(arena, program, out);
  return arena_string(arena, out->str, out->len);
}

static const char *claim_folder(const Shelf *shelf, const char *name, const char *suffix) {
  Arena *arena = shelf->invocation->arena;
  const char *stem = arena_printf(arena, "%s%s", g_strcanon(arena_printf(arena, "%.100s", name), PLAIN, '_'), suffix);
  const char *unique = *stem ? stem : "_";
  for (unsigned i = 2; !g_hash_table_add(shelf->taken, arena_adopt(arena, g_ascii_strdown(unique, -1), g_free)); i++)
    unique = arena_printf(arena, "%s.%u", *stem ? stem : "_", i);
  return arena_printf(arena, "%s/%s", shelf->folder, unique);
}

// The folder of a name's first counterexample has just that name.
static bool shelve(Arena *arena, const Shelf *shelf, const char *name, unsigned place, FailureKind kind,
                   const Reproducer *reproducer) {
  Diagnostics *diagnostics = shelf->invocation->diagnostics;
  if (!reproducer->sides[BEFORE] || !reproducer->sides[AFTER]) {
    diagnose_warning(diagnostics, NO_SPAN, "'%s' has no reproducer, since it cannot be written as a file of its own",
                     name);
    return true;
  }
  const char *folder = claim_folder(shelf, name, place ? arena_printf(arena, ".%s", failure_kind_name(kind)) : "");
  if (g_mkdir_with_parents(folder, 0777) != 0)
    return FAIL(diagnostics, NO_SPAN, "cannot make the folder '%s': %s", folder, g_strerror(errno));
  RunnerProgram program = runner_program(arena, shelf->invocation->semantics, reproducer);
  const char *const files[][2] = {{FILES[BEFORE], reproducer->sides[BEFORE]},
                                  {FILES[AFTER], reproducer->sides[AFTER]},
                                  {"runner.mlir", program.text},
                                  {"run.sh", script_for(arena, shelf, name, reproducer, program)}};
  for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
    const char *path = arena_printf(arena, "%s/%s", folder, files[i][0]), *text = files[i][1];
    if (!text)
      g_remove(path); // that of an earlier run
    else if (!write_file(path, text, strlen(text), diagnostics))
      return false;
  }
  return true;
}

void write_rule_reproducers(Invocation *invocation, const char *folder, const Outcome *outcomes, size_t count) {
  Shelf shelf = {.invocation = invocation, .folder = folder, .taken = arena_string_table(invocation->arena)};
  for (const Outcome *outcome = outcomes; folder && outcome < outcomes + count; outcome++) {
    for (unsigned i = 0; !outcome->rule->op && i < outcome->witness_count; i++) {
      g_autoptr(Arena) arena = arena_new();
      Reproducer reproducer = reproduce_rule(arena, invocation->semantics, outcome->rule, &outcome->witnesses[i]);
      if (!shelve(arena, &shelf, outcome->rule->name, i, outcome->witnesses[i].kind, &reproducer))
        return;
    }
  }
}

bool write_function_reproducers(Invocation *invocation, const char *folder, const Judgement *judgements, size_t count,
                                Shrinking shrinking) {
  g_auto(GStrv) words = NULL;
  if (!folder || (shrinking.passes && !g_shell_parse_argv(shrinking.passes, NULL, &words, NULL)))
    return true;
  Tool quiet = *shrinking.tool;
  quiet.progress = NULL;
  Shelf shelf = {invocation, folder, arena_string_table(invocation->arena), {&quiet, words, shrinking.is_off}};
  for (const Judgement *judgement = judgements; judgement < judgements + count; judgement++) {
    for (unsigned i = 0; judgement->verdict == VERDICT_UNSOUND && i < judgement->explanation_count; i++) {
      g_autoptr(Arena) arena = arena_new();
      const Explanation *explanation = &judgement->explanations[i];
      Reproducer reproducer =
          reproduce_function(arena, &judgement->pair, explanation, shelf.transformation, &invocation->options);
      if (!shelve(arena, &shelf, judgement->pair.before->name, i, explanation->kind, &reproducer))
        return false;
    }
  }
  return true;
}
