// The directives for the functions and modules of the llvm and spirv dialects.
#include "ir/memo.h"
#include "ir/syntax.h"

// The header after the name. `arguments` is of Argument.
static Signature *read_header(Reading *reading, GArray *arguments) {
  Signature *signature = signature_new(reading->parser->arena);
  const char *start = scan_start(reading->scanner);
  if (!follow_pattern(reading, "$symbol_name:sym_name"))
    return NULL;
  signature->name = scanned_since(reading->scanner, start);
  if (!parse_function_header(reading->parser, signature, arguments))
    return NULL;
  Arena *arena = reading->parser->module->arena;
  const char *inputs = parameter_attributes(arena, signature->inputs);
  const char *results = parameter_attributes(arena, signature->results);
  if (inputs)
    add_property(reading, span_of("arg_attrs"), span_of(inputs));
  if (results)
    add_property(reading, span_of("res_attrs"), span_of(results));
  return signature;
}

// The types with commas between them, each without `prefix`.
static const char *list_types(const Reading *reading, const GArray *parameters, const char *prefix) {
  g_autoptr(GString) list = g_string_new("");
  for (guint i = 0; i < parameters->len; i++) {
    const char *text = type_at(&reading->parser->module->types, g_array_index(parameters, Parameter, i).type)->text;
    g_string_append_printf(list, "%s%s", i ? ", " : "", g_str_has_prefix(text, prefix) ? text + strlen(prefix) : text);
  }
  return arena_string(reading->parser->arena, list->str, list->len);
}

// The position of the keyword that is next, which is stepped over; the first is the default.
static int read_choice(Scanner *scanner, const char *const *keywords, int count) {
  for (int i = 0; i < count; i++)
    if (scan_keyword(scanner, keywords[i]))
      return i;
  return 0;
}

// prefix := [linkage] [visibility] [unnamed-address] [convention]
static void read_llvm_prefix(Reading *reading) {
  static const char *const LINKAGES[] = {"external",     "private",     "internal", "available_externally",
                                         "linkonce",     "weak",        "common",   "appending",
                                         "linkonce_odr", "extern_weak", "weak_odr"};
  static const char *const VISIBILITIES[] = {"default", "hidden", "protected"};
  static const char *const ADDRESSES[] = {"none", "local_unnamed_addr", "unnamed_addr"};
  Scanner *scanner = reading->scanner;
  add_printed_property(reading, span_of("linkage"), "#llvm.linkage<%s>",
                       LINKAGES[read_choice(scanner, LINKAGES, G_N_ELEMENTS(LINKAGES))]);
  add_printed_property(reading, span_of("visibility_"), "%d : i64",
                       read_choice(scanner, VISIBILITIES, G_N_ELEMENTS(VISIBILITIES)));
  add_printed_property(reading, span_of("unnamed_addr"), "%d : i64",
                       read_choice(scanner, ADDRESSES, G_N_ELEMENTS(ADDRESSES)));
  Span convention = scan_word(scanner);
  convention = convention.length ? convention : span_of("ccc");
  add_printed_property(reading, span_of("CConv"), "#llvm.cconv<%.*s>", SPAN_ARGUMENTS(convention));
}

// llvm-function := prefix symbol header ['attributes' attributes] [region]
bool read_llvm_function(Reading *reading, G_GNUC_UNUSED Span argument) {
  read_llvm_prefix(reading);
  g_autoptr(GArray) arguments = g_array_new(FALSE, FALSE, sizeof(Argument));
  const Signature *signature = read_header(reading, arguments);
  if (!signature)
    return false;
  if (signature->results->len > 1)
    return FAIL(reading->parser->diagnostics, signature->name, "an llvm.func has at most one result");
  add_printed_property(reading, span_of("function_type"), "!llvm.func<%s (%s)>",
                       signature->results->len ? list_types(reading, signature->results, "!llvm.") : "void",
                       list_types(reading, signature->inputs, "!llvm."));
  return parse_function_body(reading->parser, reading->draft, signature, arguments);
}

// spirv-function := symbol header string ['attributes' attributes] [region]
bool read_spirv_function(Reading *reading, G_GNUC_UNUSED Span argument) {
  g_autoptr(GArray) arguments = g_array_new(FALSE, FALSE, sizeof(Argument));
  const Signature *signature = read_header(reading, arguments);
  Span control;
  if (!signature || !scan_string(reading->scanner, &control))
    return false;
  add_printed_property(reading, span_of("function_control"), "#spirv.function_control<%s>",
                       unquoted(reading->parser->arena, control));
  add_printed_property(reading, span_of("function_type"), "(%s) -> (%s)", list_types(reading, signature->inputs, ""),
                       list_types(reading, signature->results, ""));
  return parse_function_body(reading->parser, reading->draft, signature, arguments);
}

static bool read_spirv_model(Reading *reading, const char *property, const char *what) {
  Span model = scan_word(reading->scanner);
  add_printed_property(reading, span_of(property), "#spirv.%s<%.*s>", property, SPAN_ARGUMENTS(model));
  return model.length || scan_unexpected(reading->scanner, what);
}

// spirv-module := [symbol] word word ['requires' attribute] ['attributes' attributes] region
bool read_spirv_module(Reading *reading, G_GNUC_UNUSED Span argument) {
  return (scan_peek(reading->scanner) != '@' || follow_pattern(reading, "$symbol_name:sym_name")) &&
         read_spirv_model(reading, "addressing_model", "an addressing model such as Logical") &&
         read_spirv_model(reading, "memory_model", "a memory model such as GLSL450") &&
         follow_pattern(reading, "?requires $property:vce_triple ;") &&
         parse_module_body(reading->parser, reading->draft);
}
