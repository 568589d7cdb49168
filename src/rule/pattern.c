// Gathers a rule's names, and resolves its source, target and condition in turn.
#include "rule/resolver.h"

static Name *declare(Resolver *resolver, const Token *token, const Expr *definition) {
  Diagnostics *diagnostics = resolver->context->diagnostics;
  const Name *earlier = g_hash_table_lookup(resolver->names, token->text);
  if (earlier) {
    diagnose_error(diagnostics, token->span, "'%s' already names something in this rule", token->text);
    diagnose_note(diagnostics, earlier->span, "it is named here");
    return NULL;
  }
  if (is_literal_name(token->text) || token_is(token, "_") || strchr(token->text, '.')) {
    diagnose_error(diagnostics, token->span, "'%s' cannot name a value", token->text);
    return NULL;
  }
  Name *name = ARENA_NEW(resolver->context->arena, Name, 1);
  *name = (Name){.span = token->span, .definition = definition, .node = NO_NODE};
  g_hash_table_insert(resolver->names, (void *)token->text, name);
  return name;
}

// The first argument of the source that is matched, as opposed to computed or a predicate.
static unsigned first_matched_argument(const Resolver *resolver, const Expr *expr) {
  bool is_call = expr->kind == EXPR_CALL;
  if (expr->kind == EXPR_OPERATOR ||
      (is_call && (token_is(&expr->token, "width") || token_is(&expr->token, "defined"))))
    return expr->argument_count;
  const OpDef *op = is_call ? find_called_op(resolver, expr) : NULL;
  return op && call_has_predicate(op, expr);
}

static bool declare_bound_names(Resolver *resolver, const Expr *expr) {
  if (expr->kind == EXPR_BIND && !declare(resolver, &expr->token, expr->arguments[0]))
    return false;
  for (unsigned i = first_matched_argument(resolver, expr); i < expr->argument_count; i++)
    if (!declare_bound_names(resolver, expr->arguments[i]))
      return false;
  return true;
}

static bool declare_variables(Resolver *resolver, const Expr *expr) {
  const char *text = expr->token.text;
  if (expr->kind == EXPR_NAME && !is_literal_name(text) && !g_hash_table_contains(resolver->names, text)) {
    Name *name = declare(resolver, &expr->token, NULL);
    if (!name)
      return false;
    bool constant = is_constant_name(text);
    name->node = add_node(resolver, (Node){.kind = constant ? NODE_CONSTANT : NODE_VALUE,
                                           .span = expr->span,
                                           .name = text,
                                           .matched = true,
                                           .constant = constant});
  }
  for (unsigned i = first_matched_argument(resolver, expr); i < expr->argument_count; i++)
    if (!declare_variables(resolver, expr->arguments[i]))
      return false;
  return true;
}

static bool declare_wheres(Resolver *resolver, const GPtrArray *wheres) {
  for (guint i = 0; i < wheres->len; i++) {
    const Expr *where = wheres->pdata[i];
    Name *name = declare(resolver, &where->token, where->arguments[0]);
    if (!name)
      return false;
    name->where = i + 1;
  }
  resolver->visible_wheres = wheres->len;
  return true;
}

static bool resolve_source(Resolver *resolver, const Expr *source, Pattern *pattern) {
  if (!declare_bound_names(resolver, source) || !declare_variables(resolver, source))
    return false;
  pattern->root = resolve_expr(resolver, source, IN_SOURCE);
  if (pattern->root == NO_NODE)
    return false;
  NodeKind kind = node_at(resolver, pattern->root)->kind;
  resolver->root_op = node_at(resolver, pattern->root)->op;
  return kind == NODE_OP || resolver->unsupported ||
         FAIL(resolver->context->diagnostics, source->span, "a rule's source must be an op%s",
              kind == NODE_RESULT ? "; to replace one result, write '=> (a, _)'" : "");
}

static bool resolve_target(Resolver *resolver, const Expr *target, Pattern *pattern) {
  unsigned wanted = node_result_count(node_at(resolver, pattern->root));
  bool is_tuple = target->kind == EXPR_TUPLE;
  NodeId whole = is_tuple ? NO_NODE : resolve_expr(resolver, target, IN_TARGET);
  if (!is_tuple && whole == NO_NODE)
    return false;
  unsigned count = is_tuple ? target->argument_count : node_result_count(node_at(resolver, whole));
  if (count != wanted)
    return FAIL(resolver->context->diagnostics, target->span, "the source has %u result%s, but the target has %u",
                wanted, plural(wanted), count);
  unsigned replaced = 0;
  for (unsigned i = 0; i < count; i++) {
    pattern->targets[i] = NO_NODE;
    pattern->target_spans[i] = is_tuple ? target->arguments[i]->span : target->span;
    if (is_tuple && target->arguments[i]->kind == EXPR_NAME && token_is(&target->arguments[i]->token, "_"))
      continue;
    pattern->targets[i] = is_tuple ? resolve_value(resolver, target->arguments[i], IN_TARGET) : whole + (count > 1) + i;
    if (pattern->targets[i] == NO_NODE)
      return false;
    replaced++;
  }
  return replaced > 0 || FAIL(resolver->context->diagnostics, target->span, "the target replaces no result");
}

static bool resolve_condition(Resolver *resolver, const Expr *condition, Pattern *pattern) {
  pattern->condition = condition ? resolve_value(resolver, condition, IN_TARGET) : NO_NODE;
  return !condition ||
         (pattern->condition != NO_NODE && expect_constant(resolver, pattern->condition, condition, "a condition"));
}

// A name that nothing uses is still checked, and then left out, so that it cannot narrow the rule's types.
static bool check_unused_wheres(Resolver *resolver, const GPtrArray *wheres) {
  guint node_count = resolver->nodes->len, annotation_count = resolver->annotations->len;
  for (guint i = wheres->len; i-- > 0;) {
    const Expr *where = wheres->pdata[i];
    const Name *name = g_hash_table_lookup(resolver->names, where->token.text);
    if (name->node != NO_NODE)
      continue;
    Expr use = {.kind = EXPR_NAME, .span = name->span, .token = where->token};
    if (resolve_expr(resolver, &use, IN_TARGET) == NO_NODE)
      return false;
    if (resolver->context->warns)
      diagnose_warning(resolver->context->diagnostics, name->span, "nothing uses '%s', so it is not part of the target",
                       where->token.text);
  }
  g_array_set_size(resolver->nodes, node_count);
  g_array_set_size(resolver->annotations, annotation_count);
  return true;
}

bool *pattern_target_nodes(Arena *arena, const Pattern *pattern) {
  bool *used = ARENA_NEW(arena, bool, pattern->node_count);
  for (unsigned i = 0; i < node_result_count(&pattern->nodes[pattern->root]); i++)
    if (pattern->targets[i] != NO_NODE)
      used[pattern->targets[i]] = true;
  for (NodeId id = pattern->node_count; id-- > 0;) {
    const Node *node = &pattern->nodes[id];
    bool descends = used[id] && node->kind != NODE_WIDTH && (!node->matched || node->kind == NODE_RESULT);
    for (unsigned i = 0; descends && i < node->operand_count; i++)
      used[node->operands[i]] = true;
  }
  return used;
}

Pattern *resolve_pattern(const RuleContext *context, const RuleSyntax *syntax, const char **unsupported) {
  Arena *arena = context->arena;
  Resolver resolver = {.context = context,
                       .nodes = arena_array(arena, sizeof(Node)),
                       .annotations = arena_array(arena, sizeof(Annotation)),
                       .names = arena_string_table(arena)};
  Pattern *pattern = ARENA_NEW(arena, Pattern, 1);
  bool resolved = resolve_source(&resolver, syntax->source, pattern) && declare_wheres(&resolver, syntax->wheres) &&
                  resolve_target(&resolver, syntax->target, pattern) &&
                  resolve_condition(&resolver, syntax->condition, pattern) &&
                  check_unused_wheres(&resolver, syntax->wheres);
  *unsupported = resolved ? resolver.unsupported : NULL;
  if (!resolved || *unsupported)
    return NULL;
  pattern->nodes = node_at(&resolver, 0);
  pattern->node_count = resolver.nodes->len;
  pattern->annotations = resolver.annotations;
  if (pattern_target_nodes(arena, pattern)[pattern->root]) {
    diagnose_error(context->diagnostics, syntax->target->span, "the target uses the op that it replaces");
    return NULL;
  }
  return pattern;
}
