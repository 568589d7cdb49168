// libFuzzer's entry to the parser that $ASSAY_FUZZ names: "rules", "smt" or "mlir". Run it by scripts/trust.
#include "../unit/built_ins.h"

#include "ir/canonical.h"
#include "ir/text.h"
#include "rule/rule.h"

// libFuzzer passes no context.
static const Semantics *built_ins(void) {
  static const Semantics *semantics;
  return semantics ? semantics : (semantics = load_built_ins(arena_new(), "smt"));
}

static bool read_rules(Arena *arena, const Source *source, Diagnostics *diagnostics) {
  return rule_library_read(rule_library_new(arena, built_ins()), source, diagnostics);
}

// On top of the families of types alone: all of smt/ would take most of the time.
static bool read_semantics(Arena *arena, const Source *source, Diagnostics *diagnostics) {
  Semantics *semantics = semantics_new(arena);
  GPtrArray *sources = arena_pointer_array(arena);
  g_ptr_array_add(sources, (void *)read_source(arena, "smt/builtin.smt", SIZE_LIMIT, diagnostics));
  g_ptr_array_add(sources, (void *)source);
  bool read = semantics_load(semantics, sources, diagnostics);
  RuleLibrary *library = rule_library_new(arena, semantics);
  for (guint i = 0; read && i < semantics->ops->len; i++)
    read = rule_library_add_laws(library, semantics->ops->pdata[i], diagnostics);
  return read;
}

// What is read must have a canonical form, and what is printed must read again.
static bool read_mlir(Arena *arena, const Source *source, Diagnostics *diagnostics) {
  const GPtrArray *modules = parse_mlir_with_origins(arena, source, built_ins(), diagnostics);
  if (!modules)
    return false;
  for (guint i = 0; i < modules->len; i++) {
    const Module *module = modules->pdata[i];
    for (OpId op = 1; op < module->ops.count; op++)
      op_signature(arena, module, op_at(module, op));
  }
  g_autoptr(GString) text = g_string_new("");
  print_mlir(modules, text);
  if (!parse_mlir(arena, source_from_string(arena, "printed", text->str), built_ins(), diagnostics))
    g_error("%s", diagnostics->text->str);
  return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  const char *parser = g_getenv("ASSAY_FUZZ");
  g_autoptr(Arena) arena = arena_new();
  Diagnostics *diagnostics = diagnostics_new(arena, false);
  // In a block of its own, so that reading past its end is seen. A NUL byte is refused before any parser runs.
  char *text = arena_adopt(arena, g_strdup(arena_string(arena, (const char *)data, size)), g_free);
  const Source *source = source_new(arena, "input", text, strlen(text));
  bool read = g_strcmp0(parser, "rules") == 0 ? read_rules(arena, source, diagnostics)
              : g_strcmp0(parser, "smt") == 0 ? read_semantics(arena, source, diagnostics)
                                              : read_mlir(arena, source, diagnostics);
  if (!read && diagnostics->errors == 0)
    g_error("the input was refused without a reason");
  return 0;
}
