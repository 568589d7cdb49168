#include "repair/splice.h"

typedef struct {
  size_t start, end; // in the rule's text
  const char *text;
} Splice;

static size_t start_of(const Token *token) { return (size_t)(token->span.start - token->span.source->text); }
static size_t end_of(const Token *token) { return start_of(token) + token->span.length; }

static void splice(Splicer *splicer, size_t start, size_t end, const char *text) {
  g_array_append_vals(splicer->splices, &(Splice){start, end, text}, 1);
}

Splicer splicer_new(Arena *arena, const Rule *rule) {
  const Source *copy = source_from_string(arena, rule->name, span_copy(arena, rule->text));
  return (Splicer){arena, rule, tokenize(arena, copy, diagnostics_new(arena, false)),
                   arena_array(arena, sizeof(Splice))};
}

static int compare_splices(const void *first, const void *second) {
  const Splice *a = first, *b = second;
  return (a->start > b->start) - (a->start < b->start);
}

const char *splicer_finish(Splicer *splicer) {
  const Source *source = splicer->tokens->span.source;
  g_autoptr(GString) text = g_string_new("");
  size_t done = start_of(splicer->tokens + token_is(splicer->tokens, "unsound"));
  g_array_sort(splicer->splices, compare_splices);
  for (guint i = 0; i < splicer->splices->len; i++) {
    const Splice *next = &g_array_index(splicer->splices, Splice, i);
    if (next->start < done)
      continue;
    g_string_append(g_string_append_len(text, source->text + done, (gssize)(next->start - done)), next->text);
    done = next->end;
  }
  g_array_set_size(splicer->splices, 0);
  return arena_printf(splicer->arena, "%s%s", text->str, source->text + done);
}

static const Token *name_of(const Splicer *splicer, const Node *op) {
  const Token *token = splicer->tokens;
  while (token[1].kind != TOKEN_END && splicer->rule->text.start + start_of(token) < op->span.start)
    token++;
  return token;
}

// The '>' after an op's name, or else the name.
static const Token *end_of_flags(const Token *name) {
  const Token *token = name;
  while (token_is(name + 1, "<") && token[1].kind != TOKEN_END && !token_is(token, ">"))
    token++;
  return token;
}

GPtrArray *written_flags(const Splicer *splicer, const Node *op) {
  GPtrArray *flags = arena_pointer_array(splicer->arena);
  const Token *name = name_of(splicer, op), *end = end_of_flags(name);
  for (const Token *token = name + 1; token < end; token++)
    if (token->kind == TOKEN_NAME || token_is(token, "*"))
      g_ptr_array_add(flags, (void *)token->text);
  return flags;
}

void splice_flags(Splicer *splicer, const Node *op, const GPtrArray *flags) {
  const char *text = "";
  for (guint i = 0; i < flags->len; i++)
    text = arena_printf(splicer->arena, "%s%s%s%s", text, i ? ", " : "<", (const char *)flags->pdata[i],
                        i + 1 == flags->len ? ">" : "");
  const Token *name = name_of(splicer, op);
  splice(splicer, end_of(name), end_of(end_of_flags(name)), text);
}

void splice_around(Splicer *splicer, Span span, const char *before, const char *after) {
  size_t start = (size_t)(span.start - splicer->rule->text.start);
  splice(splicer, start, start, before);
  splice(splicer, start + span.length, start + span.length, after);
}

// The first such token outside parentheses, or else `where` or the end.
static const Token *find_outermost(const Token *token, const char *text) {
  for (int depth = 0; token->kind != TOKEN_END && !token_is(token, "where") && (depth > 0 || !token_is(token, text));
       token++)
    depth += token_is(token, "(") - token_is(token, ")");
  return token;
}

void splice_condition(Splicer *splicer, const char *condition) {
  const Token *word = find_outermost(splicer->tokens, "if"), *end = find_outermost(word, "where");
  bool needs_parentheses = find_outermost(word, "||") < end;
  if (needs_parentheses)
    splice(splicer, start_of(word + 1), start_of(word + 1), "(");
  splice(splicer, end_of(end - 1), end_of(end - 1),
         arena_printf(splicer->arena, "%s %s %s", needs_parentheses ? ")" : "", word < end ? "&&" : "if", condition));
}

const char *splice_out_condition(Splicer *splicer, unsigned part) {
  const Token *word = find_outermost(splicer->tokens, "if"), *end = find_outermost(word, "where");
  const char *joint = find_outermost(word, "||") < end ? "where" : "&&";
  const Token *before = word;
  for (; part > 0 && before < end; part--)
    before = find_outermost(before + 1, joint);
  if (before == end)
    return NULL;
  const Token *after = find_outermost(before + 1, joint);
  if (after < end) {
    splice(splicer, start_of(before + 1), start_of(after + 1), "");
  } else {
    // The white space before it goes too, unless a comment ends there.
    const char *text = before->span.source->text;
    bool has_comment = memchr(text + end_of(before - 1), '/', start_of(before) - end_of(before - 1));
    splice(splicer, has_comment ? start_of(before) : end_of(before - 1), end_of(after - 1), "");
  }
  return span_copy(splicer->arena, span_between(before[1].span, after[-1].span));
}

const char *unused_name(const Splicer *splicer, unsigned number) {
  for (unsigned tried = 0;; tried++) {
    const char *name = tried ? arena_printf(splicer->arena, "t%u", tried) : "t";
    const Token *token = splicer->tokens;
    while (token->kind != TOKEN_END && !token_is(token, name))
      token++;
    if (token->kind == TOKEN_END && number-- == 0)
      return name;
  }
}
