#include "normalize/labels.h"

#include "ir/canonical.h"

Labels labels_new(Arena *arena, const Module *module) {
  return (Labels){module, ARENA_NEW(arena, uint64_t, module->names->len),
                  ARENA_NEW(arena, uint64_t, module->types.types->len)};
}

uint64_t hash_text(const char *text, size_t length) {
  uint64_t hash = length;
  for (size_t i = 0; i < length; i++)
    hash = mix(hash, (unsigned char)text[i]);
  return hash;
}

static uint64_t hash_string(const char *text) { return hash_text(text, strlen(text)); }

static bool has_attributes(const Module *module, const Op *op) {
  return op_detail(module, op)->properties.count + op_detail(module, op)->attributes.count > 0;
}

static uint64_t hash_constant(uint64_t hash, const Constant *constant) {
  for (const Bits *lane = constant->lanes; lane && lane < constant->lanes + constant->lane_count; lane++) {
    hash = mix(hash, lane->word);
    for (size_t i = 0; lane->big && i < mpz_size(lane->big); i++)
      hash = mix(hash, mpz_getlimbn(lane->big, (mp_size_t)i));
  }
  return hash;
}

uint64_t hash_label(Labels *labels, const Op *op) {
  const Module *module = labels->module;
  if (has_attributes(module, op)) {
    g_autoptr(Arena) arena = arena_new();
    return hash_string(op_signature(arena, module, op));
  }
  if (!labels->names[op->name])
    labels->names[op->name] = hash_string(module->names->pdata[op->name]);
  uint64_t hash = mix(labels->names[op->name], (uint64_t)op->predicate << 8 | op->flags);
  for (uint32_t i = 0; i < op->result_count; i++) {
    TypeId type = module->values.at[op->first_result + i].type;
    if (!labels->types[type])
      labels->types[type] = hash_string(type_signature(module, type));
    hash = mix(hash, labels->types[type]);
  }
  return hash_constant(hash, op_constant(module, op));
}

bool labels_equal(const Module *module, const Op *a, const Op *b) {
  if (a->name != b->name || a->kind != b->kind || a->flags != b->flags || a->predicate != b->predicate ||
      a->operand_count != b->operand_count || a->result_count != b->result_count ||
      !constants_equal(op_constant(module, a), op_constant(module, b)))
    return false;
  for (uint32_t i = 0; i < a->result_count; i++)
    if (module->values.at[a->first_result + i].type != module->values.at[b->first_result + i].type)
      return false;
  if (!has_attributes(module, a) && !has_attributes(module, b))
    return true;
  g_autoptr(Arena) arena = arena_new();
  return strcmp(op_signature(arena, module, a), op_signature(arena, module, b)) == 0;
}
