// Starting the tool costs more than most chunks do, so a file is first given to it whole, to be split there.
// Only if that fails is it tried in one piece, and then chunk by chunk.
#include "input/tool.h"

#include "input/process.h"
#include "input/relocate.h"
#include "ir/scanner.h"
#include "ir/text.h"

enum { DETAIL_LINES = 20, DETAIL_LINE_LIMIT = 400 };
enum { BEFORE, AFTER, SIDES };

typedef enum { SPLIT_BY_TOOL, IN_ONE_PIECE, CHUNK_BY_CHUNK, SETTLED } Attempt;

// A stretch of a file, and what the tool made of it on each side.
typedef struct {
  Span text;
  Process *runs[SIDES];
  Span printed[SIDES]; // once the run has succeeded
} Piece;

typedef struct {
  const Source *source;
  const GArray *chunks; // of Span
  Attempt attempt;
  GArray *pieces;
} File;

typedef struct {
  Arena *arena, *scratch;
  const Tool *tool;
  const Request *request;
  size_t done, total;
} Reader;

static unsigned side_count(const Reader *reader) { return reader->request->passes ? SIDES : 1; }

static char **arguments_for(const Reader *reader, unsigned side, bool split) {
  GPtrArray *arguments = arena_pointer_array(reader->scratch);
  g_ptr_array_add(arguments, (void *)reader->tool->program);
  for (char **pass = reader->request->passes; side == AFTER && *pass; pass++)
    g_ptr_array_add(arguments, *pass);
  g_ptr_array_add(arguments, "--allow-unregistered-dialect");
  g_ptr_array_add(arguments, "--mlir-print-op-generic");
  if (reader->request->with_origins || reader->request->with_locations)
    g_ptr_array_add(arguments, "--mlir-print-debuginfo");
  if (split)
    g_ptr_array_add(arguments, "--split-input-file");
  g_ptr_array_add(arguments, NULL);
  return (char **)arguments->pdata;
}

// Empty lines stand for what comes before the piece, so that the tool counts lines as the user does.
static void add_piece(const Reader *reader, File *file, Span text, GPtrArray *runs) {
  g_autofree char *padding = g_strnfill(span_position(text).line - 1, '\n');
  const char *input = arena_printf(reader->scratch, "%s%.*s", padding, SPAN_ARGUMENTS(text));
  Piece piece = {.text = text};
  for (unsigned side = 0; side < side_count(reader); side++) {
    Process run = {.arguments = arguments_for(reader, side, file->attempt == SPLIT_BY_TOOL), .input = input};
    piece.runs[side] = arena_copy(reader->scratch, &run, sizeof run);
    g_ptr_array_add(runs, piece.runs[side]);
  }
  g_array_append_val(file->pieces, piece);
}

static void plan(const Reader *reader, File *file, GPtrArray *runs) {
  file->pieces = arena_array(reader->scratch, sizeof(Piece));
  if (file->attempt != CHUNK_BY_CHUNK)
    add_piece(reader, file, (Span){file->source, file->source->text, file->source->length}, runs);
  for (guint i = 0; file->attempt == CHUNK_BY_CHUNK && i < file->chunks->len; i++)
    add_piece(reader, file, g_array_index(file->chunks, Span, i), runs);
}

// NUL bytes, as in bytecode, would cut the text short.
static bool has_text(const Process *run) {
  return process_succeeded(run) && strlen(run->output->str) == run->output->len;
}

// Makes a piece of each chunk, if what the tool printed for the whole file lines up with them.
static bool share_out(const Reader *reader, File *file) {
  Piece whole = g_array_index(file->pieces, Piece, 0);
  const GArray *printed[SIDES] = {0};
  for (unsigned side = 0; side < side_count(reader); side++) {
    if (!has_text(whole.runs[side]))
      return false;
    printed[side] =
        split_chunks(reader->scratch, source_from_string(reader->scratch, "", whole.runs[side]->output->str));
    if (printed[side]->len != file->chunks->len)
      return false;
  }
  g_array_set_size(file->pieces, 0);
  for (guint i = 0; i < file->chunks->len; i++) {
    whole.text = g_array_index(file->chunks, Span, i);
    for (unsigned side = 0; side < side_count(reader); side++)
      whole.printed[side] = g_array_index(printed[side], Span, i);
    g_array_append_val(file->pieces, whole);
  }
  return true;
}

// After these ends, more runs would only multiply the wait.
static bool is_hopeless(const Process *run) { return run && run->end != PROCESS_EXITED && run->end != PROCESS_CRASHED; }

static Attempt next_attempt(const Reader *reader, File *file) {
  Process *const *runs = g_array_index(file->pieces, Piece, 0).runs;
  if (file->attempt == CHUNK_BY_CHUNK || file->chunks->len == 1 || is_hopeless(runs[BEFORE]) ||
      is_hopeless(runs[AFTER]))
    return SETTLED;
  bool was_read = process_succeeded(runs[BEFORE]);
  if (file->attempt == IN_ONE_PIECE)
    return was_read ? SETTLED : CHUNK_BY_CHUNK;
  if (share_out(reader, file))
    return SETTLED;
  return was_read ? CHUNK_BY_CHUNK : IN_ONE_PIECE;
}

static void count_run(void *context) {
  Reader *reader = context;
  reader->done++;
  if (reader->tool->progress)
    reader->tool->progress(reader->done, reader->total);
}

static void run_until_settled(Reader *reader, File *files, size_t count) {
  for (Attempt attempt = 0; attempt < SETTLED; attempt++) {
    GPtrArray *runs = arena_pointer_array(reader->scratch);
    for (File *file = files; file < files + count; file++)
      if (file->attempt == attempt)
        plan(reader, file, runs);
    reader->total += runs->len;
    run_processes(reader->scratch, runs,
                  &(Schedule){reader->tool->jobs, reader->tool->timeout, reader->tool->memory, count_run, reader});
    for (File *file = files; file < files + count; file++)
      if (file->attempt == attempt)
        file->attempt = next_attempt(reader, file);
  }
}

static const char *first_lines(Arena *arena, const char *words, const char *path) {
  g_autoptr(GString) text = g_string_new(words);
  g_string_replace(text, "<stdin>", path, 0);
  g_autoptr(GString) shown = g_string_new("");
  const char *line = text->str;
  for (unsigned i = 0; *line && i < DETAIL_LINES; i++) {
    size_t length = strcspn(line, "\n");
    append_printable(shown, line, MIN(length, DETAIL_LINE_LIMIT));
    g_string_append(shown, length > DETAIL_LINE_LIMIT ? "...\n" : "\n");
    line += length + (line[length] != '\0');
  }
  return arena_printf(arena, "%s%s", shown->str, *line ? "...\n" : "");
}

static const char *describe_end(const Reader *reader, const Process *run) {
  Arena *arena = reader->scratch;
  switch (run->end) {
  case PROCESS_NOT_STARTED: return "could not be started";
  case PROCESS_CRASHED: return arena_printf(arena, "crashed (%s)", g_strsignal(run->code));
  case PROCESS_TIMED_OUT: return arena_printf(arena, "timed out after %g s", reader->tool->timeout);
  case PROCESS_OUT_OF_MEMORY:
    return arena_printf(arena, "went over the memory limit of %zu MiB", reader->tool->memory >> 20);
  case PROCESS_FLOODED: return "printed more than 1 GiB";
  case PROCESS_EXITED: break;
  }
  return run->code ? arena_printf(arena, "failed (exit code %d)", run->code) : "printed something other than text";
}

static Failure *failure_new(const Reader *reader, const Piece *piece, unsigned side, const char *what,
                            const char *words) {
  const char *when = side == AFTER ? " while running the passes" : "";
  Failure failure = {arena_printf(reader->arena, "'%s' %s%s", reader->tool->program, what, when),
                     first_lines(reader->arena, words, piece->text.source->name), false};
  return arena_copy(reader->arena, &failure, sizeof failure);
}

static const Failure *failure_of_run(const Reader *reader, const Piece *piece, unsigned side) {
  const Process *run = piece->runs[side];
  Failure *failure = failure_new(reader, piece, side, describe_end(reader, run), run->errors->str);
  failure->is_expected = run->end == PROCESS_EXITED && run->code == 1 && strstr(run->errors->str, "error: ") &&
                         g_strstr_len(piece->text.start, (gssize)piece->text.length, "expected-error");
  return failure;
}

// Where the first token of a text is; its end if it has none.
static const char *first_token(Span text) {
  Scanner scanner = {.source = text.source, .next = text.start};
  const char *token = scan_start(&scanner);
  return MIN(token, text.start + text.length);
}

static bool is_blank(Span text) { return first_token(text) == text.start + text.length; }

static const Failure *read_side(const Reader *reader, const Piece *piece, unsigned side, Module **module) {
  const Process *run = piece->runs[side];
  Span printed = piece->printed[side].start ? piece->printed[side] : (Span){NULL, run->output->str, run->output->len};
  const Source *source =
      source_new(reader->arena, "<the tool's output>", span_copy(reader->arena, printed), printed.length);
  if (is_blank((Span){source, source->text, source->length}) && !is_blank(piece->text))
    return failure_new(reader, piece, side, "printed nothing", run->errors->str);
  Diagnostics *diagnostics = diagnostics_new(reader->scratch, false);
  const GPtrArray *modules = parse_mlir_with_origins(reader->arena, source, reader->request->semantics, diagnostics);
  if (!modules)
    return failure_new(reader, piece, side, "printed MLIR that cannot be read", diagnostics->text->str);
  if (modules->len > 1)
    return failure_new(reader, piece, side, "printed several chunks for one", run->errors->str);
  *module = modules->pdata[0];
  return NULL;
}

static Chunk read_piece(const Reader *reader, const Piece *piece, const GArray *lines) {
  Span start = {piece->text.source, is_blank(piece->text) ? piece->text.start : first_token(piece->text), 0};
  for (unsigned side = 0; side < side_count(reader); side++)
    if (!has_text(piece->runs[side]))
      return (Chunk){.start = start, .failure = failure_of_run(reader, piece, side)};
  Module *modules[SIDES] = {0};
  for (unsigned side = 0; side < side_count(reader); side++) {
    const Failure *failure = read_side(reader, piece, side, &modules[side]);
    if (failure)
      return (Chunk){.start = start, .failure = failure};
    if (reader->request->with_origins)
      relocate(modules[side], lines, start);
  }
  return (Chunk){start, modules[BEFORE], modules[AFTER], NULL};
}

GPtrArray *read_through_tool(Arena *arena, const Tool *tool, const GPtrArray *sources, const Request *request) {
  g_autoptr(Arena) scratch = arena_new();
  Reader reader = {arena, scratch, tool, request, 0, 0};
  File *files = ARENA_NEW(scratch, File, sources->len);
  for (guint i = 0; i < sources->len; i++) {
    const GArray *chunks = split_chunks(scratch, sources->pdata[i]);
    files[i] = (File){sources->pdata[i], chunks, chunks->len > 1 ? SPLIT_BY_TOOL : IN_ONE_PIECE, NULL};
  }
  run_until_settled(&reader, files, sources->len);
  GPtrArray *results = arena_pointer_array(arena);
  for (const File *file = files; file < files + sources->len; file++) {
    GArray *chunks = arena_array(arena, sizeof(Chunk));
    const GArray *lines = index_lines(scratch, file->source);
    for (guint i = 0; i < file->pieces->len; i++) {
      Chunk chunk = read_piece(&reader, &g_array_index(file->pieces, Piece, i), lines);
      g_array_append_val(chunks, chunk);
    }
    g_ptr_array_add(results, chunks);
  }
  return results;
}

ToolRun run_tool(Arena *arena, const Tool *tool, char **passes, const char *text) {
  Tool quiet = *tool;
  quiet.progress = NULL;
  Reader reader = {arena, arena, &quiet, &(Request){.passes = passes}, 0, 0};
  Process run = {.arguments = arguments_for(&reader, AFTER, true), .input = text};
  GPtrArray *runs = arena_pointer_array(arena);
  g_ptr_array_add(runs, &run);
  run_processes(arena, runs, &(Schedule){1, tool->timeout, tool->memory, count_run, &reader});
  return (ToolRun){run.output->str, process_succeeded(&run) ? NULL : describe_end(&reader, &run),
                   run.end != PROCESS_EXITED && run.end != PROCESS_NOT_STARTED};
}

void diagnose_failure(Diagnostics *diagnostics, const Chunk *chunk) {
  diagnose_error(diagnostics, chunk->start, "%s", chunk->failure->summary);
  g_string_append(diagnostics->text, chunk->failure->details);
}
