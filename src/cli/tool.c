#include "cli/tool.h"

#include "cli/progress.h"
#include "ir/text.h"

enum { MLIR_LIMIT = 1 << 30 }; // bytes; it also keeps the IR's indices inside 32 bits
enum { LONGEST_TIMEOUT = 1000000 };

static void show_runs(size_t done, size_t total) { show_progress("Running the tool", done, total); }

bool prepare_tool(Invocation *invocation, Tool *tool) {
  arena_adopt(invocation->arena, (void *)tool->program, g_free);
  tool->jobs = invocation->options.jobs;
  tool->memory = invocation->options.memory;
  tool->progress = show_runs;
  if (!(tool->timeout > 0 && tool->timeout <= LONGEST_TIMEOUT))
    return FAIL(invocation->diagnostics, NO_SPAN, "--tool-timeout takes a number of seconds above 0, and at most %d",
                LONGEST_TIMEOUT);
  g_autofree char *found = tool->program ? g_find_program_in_path(tool->program) : NULL;
  if (!tool->program || found)
    return true;
  const char *reason = strchr(tool->program, '/') ? "no such file" : "no such program in PATH";
  return FAIL(invocation->diagnostics, NO_SPAN, "cannot run the tool '%s': %s%s", tool->program,
              g_file_test(tool->program, G_FILE_TEST_EXISTS) && strchr(tool->program, '/') ? "it is not executable"
                                                                                           : reason,
              strchr(tool->program, ' ') ? "; --tool takes a program without arguments" : "");
}

// Outside comments, and not as the end of a word such as `alloc(`.
static bool has_locations(const Source *source) {
  return g_regex_match_simple("//.*(*SKIP)(*FAIL)|\\bloc\\(", source->text, 0, 0);
}

const Source *read_mlir_source(Invocation *invocation, const char *path) {
  return read_source(invocation->arena, path, MLIR_LIMIT, invocation->diagnostics);
}

GPtrArray *read_modules(Invocation *invocation, const Tool *tool, const char *path, Keeping keeping) {
  const Source *source = read_mlir_source(invocation, path);
  return source ? parse_modules(invocation, tool, source, keeping) : NULL;
}

GPtrArray *parse_modules(Invocation *invocation, const Tool *tool, const Source *source, Keeping keeping) {
  bool with_origins = keeping & KEEP_ORIGINS;
  Arena *arena = invocation->arena;
  if (!tool->program)
    return (with_origins ? parse_mlir_with_origins : parse_mlir)(arena, source, invocation->semantics,
                                                                 invocation->diagnostics);
  GPtrArray *sources = arena_pointer_array(arena), *modules = arena_pointer_array(arena);
  g_ptr_array_add(sources, (void *)source);
  Request request = {invocation->semantics, NULL, with_origins, keeping & KEEP_LOCATIONS && has_locations(source)};
  const GArray *chunks = read_through_tool(arena, tool, sources, &request)->pdata[0];
  clear_progress();
  for (guint i = 0; i < chunks->len; i++) {
    const Chunk *chunk = &g_array_index(chunks, Chunk, i);
    if (chunk->failure)
      diagnose_failure(invocation->diagnostics, chunk);
    else
      g_ptr_array_add(modules, chunk->before);
  }
  return modules->len == chunks->len ? modules : NULL;
}

static GPtrArray *read_paths(Invocation *invocation) {
  Arena *arena = invocation->arena;
  GPtrArray *paths = arena_pointer_array(arena), *sources = arena_pointer_array(arena);
  for (guint i = 0; i < invocation->paths->len; i++)
    find_files(arena, invocation->paths->pdata[i], ".mlir", paths, invocation->diagnostics);
  for (guint i = 0; i < paths->len; i++) {
    const Source *source = read_mlir_source(invocation, paths->pdata[i]);
    if (source)
      g_ptr_array_add(sources, (void *)source);
  }
  return sources;
}

char **split_passes(Invocation *invocation, const char *passes) {
  char **arguments = NULL;
  g_autoptr(GError) error = NULL;
  if (!g_shell_parse_argv(passes, NULL, &arguments, &error)) {
    diagnose_error(invocation->diagnostics, NO_SPAN, "cannot split --passes into arguments: %s", error->message);
    return NULL;
  }
  return arena_adopt(invocation->arena, arguments, (GDestroyNotify)g_strfreev);
}

GArray *run_passes_on_paths(Invocation *invocation, const Tool *tool, const char *passes) {
  char **arguments = passes ? split_passes(invocation, passes) : NULL;
  if (passes && !arguments)
    return NULL;
  const GPtrArray *files = read_through_tool(invocation->arena, tool, read_paths(invocation),
                                             &(Request){invocation->semantics, arguments, true, false});
  clear_progress();
  GArray *all = arena_array(invocation->arena, sizeof(Chunk));
  for (guint i = 0; i < files->len; i++) {
    const GArray *chunks = files->pdata[i];
    g_array_append_vals(all, chunks->data, chunks->len);
  }
  return all;
}
