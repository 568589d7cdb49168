// Shows the run in which an obligation fails, op by op.
#include "check/refute.h"

enum { MOST_SITES = 60 };

// One side of the run.
typedef struct {
  Arena *arena;
  const Snapshot *snapshot;
  const Side *side;
  const Frame *frame; // in which it fails
  const Twin *twin;   // at which it fails; may be NULL
  const bool *used;   // for each wire: the failure depends on it
  bool is_target;
  GArray *steps;
} Tracer;

// The witness sets the inputs of the refutation's window, which must stay as it is.
static Snapshot replay(const Refutation *refutation, const Witness *witness) {
  const Window *asked = refutation->window;
  Window *window = window_new(asked->arena, asked->graph, REACH_EXACT);
  for (guint i = 0; i < asked->shown->len; i++)
    window_show(window, ((const Shown *)asked->shown->pdata[i])->wire);
  return snapshot_new(window, witness->inputs, asked->question.inputs->len);
}

static const Hazard *striking_hazard(const Tracer *tracer, const Site *site) {
  for (guint i = 0; site->op && i < site->frame->hazards->len; i++) {
    const Hazard *hazard = frame_hazard(site->frame, i);
    if (hazard->op == site->op && snapshot_strikes(tracer->snapshot, hazard))
      return hazard;
  }
  return NULL;
}

static WireId first_poison(const Tracer *tracer, ValueId value) {
  for (uint32_t i = 0; tracer->side->wires[value] && i < value_layout(tracer->side, value)->count; i++)
    if (snapshot_get(tracer->snapshot, tracer->side->wires[value][i]).poison)
      return tracer->side->wires[value][i];
  return 0;
}

// Marks the op that makes poison and, in the target, the op at which poison from an argument gets in.
static const char *mark_of(const Tracer *tracer, const Site *site, ValueId value) {
  const Module *module = tracer->side->function->module;
  const Op *op = op_at(module, site->op);
  const Wire *first = wire_at(tracer->snapshot->window->graph, tracer->side->wires[value][0]);
  if (first->kind == WIRE_FRESH && (site->op ? op->kind == OP_OPAQUE : site->frame->parent != NULL))
    return tracer->used[tracer->side->wires[value][0]] ? "assumed: nothing is known of this value" : NULL;
  WireId poison = first_poison(tracer, value);
  if (!poison || !site->op || op_detail(module, op)->first_region)
    return NULL;
  ValueId outside = 0;
  for (uint32_t i = op->operand_count; i-- > 0;) {
    ValueId operand = op_operand(module, op, i);
    if (first_poison(tracer, operand) && (!tracer->is_target || module->values.at[operand].op))
      return NULL;
    outside = first_poison(tracer, operand) ? operand : outside;
  }
  return outside ? arena_printf(tracer->arena, "poison arises here: it comes in from %s",
                                value_name(tracer->arena, module, outside))
                 : snapshot_poison_mark(tracer->snapshot, poison);
}

static Step op_step(const Tracer *tracer, OpId op) {
  const Module *module = tracer->side->function->module;
  return op ? (Step){.expression = op_text(tracer->arena, module, op),
                     .line = span_position(op_origin(module, op)).line}
            : (Step){0};
}

// False if the run ends here, with UB.
static bool add_site(const Tracer *tracer, const Site *site) {
  const Module *module = tracer->side->function->module;
  const Hazard *hazard = striking_hazard(tracer, site);
  Step op = op_step(tracer, site->op);
  for (ValueId value = site->first_value; value < site->first_value + MAX(site->value_count, 1); value++) {
    Step step = op;
    if (site->value_count > 0) {
      step = snapshot_value(tracer->snapshot, value_layout(tracer->side, value), tracer->side->wires[value]);
      step = (Step){value_name(tracer->arena, module, value),
                    op.expression,
                    step.type,
                    step.value,
                    step.extreme,
                    mark_of(tracer, site, value),
                    op.line};
    }
    if (hazard)
      step = (Step){step.name, op.expression, step.type, "ub", NULL, snapshot_ub_mark(tracer->snapshot, module, hazard),
                    op.line};
    g_array_append_val(tracer->steps, step);
  }
  return !hazard;
}

static bool matters(const Tracer *tracer, const Site *site) {
  for (ValueId value = site->first_value; value < site->first_value + site->value_count; value++)
    for (uint32_t i = 0; i < value_layout(tracer->side, value)->count; i++)
      if (tracer->used[tracer->side->wires[value][i]])
        return true;
  return striking_hazard(tracer, site) != NULL;
}

// The sites that have run before the failure, without that of the function's arguments.
static GPtrArray *sites_on_way(const Tracer *tracer) {
  const GArray *sites = tracer->side->sites;
  guint end = tracer->twin ? tracer->twin->sites_before : sites->len;
  while (!tracer->twin && end > 0 && g_array_index(sites, Site, end - 1).frame != tracer->frame)
    end--;
  GPtrArray *found = arena_pointer_array(tracer->arena);
  for (guint i = 0; i < end; i++) {
    const Site *site = &g_array_index(sites, Site, i);
    if ((site->op || i > 0) && frame_sees(tracer->frame, site->frame) && snapshot_holds(tracer->snapshot, site->guard))
      g_ptr_array_add(found, (void *)site);
  }
  return found;
}

// Of a long run, only the last ops that the failure depends on. False if it ends with UB.
static bool trace(const Tracer *tracer) {
  const GPtrArray *all = sites_on_way(tracer);
  GPtrArray *kept = arena_pointer_array(tracer->arena);
  bool has_struck = false;
  for (guint i = 0; i < all->len && !has_struck; i++) {
    has_struck = striking_hazard(tracer, all->pdata[i]);
    if (all->len <= MOST_SITES || matters(tracer, all->pdata[i]))
      g_ptr_array_add(kept, all->pdata[i]);
  }
  guint first = kept->len - MIN(kept->len, MOST_SITES);
  if (kept->len - first < all->len && all->len > MOST_SITES)
    g_array_append_vals(
        tracer->steps,
        (Step[]){{.expression = arena_printf(tracer->arena, "(%u of %u ops are shown)", kept->len - first, all->len)}},
        1);
  for (guint i = first; i < kept->len; i++)
    add_site(tracer, kept->pdata[i]);
  if (!has_struck && tracer->twin && tracer->twin->kind != TWIN_EXIT &&
      snapshot_holds(tracer->snapshot, tracer->twin->guard))
    g_array_append_vals(tracer->steps, (Step[]){op_step(tracer, tracer->twin->op)}, 1);
  return !has_struck;
}

static void add_inputs(const Tracer *tracer, GArray *inputs) {
  const Module *module = tracer->side->function->module;
  const Block *entry = &module->blocks.at[function_entry(module, tracer->side->function->op)];
  for (ValueId value = entry->first_argument; value < entry->first_argument + entry->argument_count; value++) {
    Step step = snapshot_value(tracer->snapshot, value_layout(tracer->side, value), tracer->side->wires[value]);
    step.name = value_name(tracer->arena, module, value);
    g_array_append_val(inputs, step);
  }
}

static GArray *add_values(const Snapshot *snapshot, const Twin *twin, GPtrArray *values) {
  GArray *steps = snapshot_operands(snapshot, twin);
  for (guint i = 0; i < steps->len; i++)
    g_ptr_array_add(values, (void *)g_array_index(steps, Step, i).value);
  return steps;
}

static bool is_return(const Twin *twin) { return twin->kind == TWIN_EXIT && !twin->target && !twin->frame->parent; }

static void compare_operands(const Tracer *source, const Obligation *obligation, Explanation *explanation) {
  const Twin *twin = obligation->twin;
  const GArray *before = add_values(source->snapshot, twin, explanation->before);
  const GArray *after = add_values(source->snapshot, twin->partner, explanation->after);
  guint operand = 0;
  for (guint part = obligation->index; part >= ((const Layout *)twin->layouts->pdata[operand])->count; operand++)
    part -= ((const Layout *)twin->layouts->pdata[operand])->count;
  const char *which = !is_return(twin)  ? arena_printf(source->arena, " in operand #%u of %s", operand,
                                                       describe_op(source->arena, source->side, twin->op))
                      : before->len > 1 ? arena_printf(source->arena, " in result #%u", operand)
                                        : "";
  explanation->summary = summarise_failure(source->arena, explanation->kind, g_array_index(before, Step, operand),
                                           g_array_index(after, Step, operand), which);
}

// `finishes` says whether the source is free of UB to the end of the frame.
static void compare_ub(const Tracer *source, bool finishes, Explanation *explanation) {
  g_ptr_array_add(explanation->after, "ub");
  explanation->summary = finishes ? "The target has new undefined behaviour (UB)."
                                  : "The target has undefined behaviour (UB) too early: in the source, an op that may "
                                    "never return comes first.";
  if (!finishes)
    g_ptr_array_add(explanation->before, "ub");
  for (guint i = 0; finishes && i < source->side->twins->len; i++) {
    const Twin *twin = side_twin(source->side, i);
    if (twin->frame != source->frame || !is_return(twin) || !snapshot_holds(source->snapshot, twin->guard))
      continue;
    const GArray *results = add_values(source->snapshot, twin, explanation->before);
    if (results->len == 1)
      explanation->summary =
          summarise_failure(source->arena, FAILURE_UB, g_array_index(results, Step, 0), (Step){0}, "");
  }
}

static bool is_used(const Tracer *tracer, const Twin *twin) {
  bool used = twin->traps && tracer->used[twin->traps];
  for (guint i = 0; i < twin->results->len; i++)
    used |= tracer->used[wire_in(twin->results, i)];
  return used;
}

static bool may_stop(const Tracer *tracer, const Twin *twin) {
  return !twin->goes_on && twin->kind != TWIN_EXIT && !twin->frame->parent &&
         snapshot_holds(tracer->snapshot, twin->guard) && !snapshot_holds(tracer->snapshot, twin->is_idle);
}

// The first twin before the failure that passes the test, or NULL.
static const char *describe_first(const Tracer *tracer, bool (*test)(const Tracer *, const Twin *), guint hazards) {
  for (guint i = 0; i < tracer->side->twins->len && side_twin(tracer->side, i) != tracer->twin; i++)
    if (side_twin(tracer->side, i)->hazards_before <= hazards && test(tracer, side_twin(tracer->side, i)))
      return describe_op(tracer->arena, tracer->side, side_twin(tracer->side, i)->op);
  return NULL;
}

static const char *describe_doubt(const Tracer *source, const Tracer *target, const Obligation *obligation) {
  if (obligation->frame->parent)
    return "it fails inside a loop or a region, for values that may never get there";
  const char *op = describe_first(target, is_used, G_MAXUINT);
  op = op ? op : describe_first(source, is_used, G_MAXUINT);
  if (op)
    return arena_printf(source->arena, "the failure depends on what %s does, which is not known", op);
  op = describe_first(target, may_stop, obligation->twin ? G_MAXUINT : obligation->index);
  if (op)
    return arena_printf(source->arena, "the failure lies after %s, which is not known to go on", op);
  op = describe_first(source, may_stop, G_MAXUINT);
  if (op)
    return arena_printf(source->arena, "the source may have UB in %s", op);
  return obligation->twin && obligation->twin->kind != TWIN_EXIT
             ? arena_printf(source->arena, "the difference may not matter to %s",
                            describe_op(source->arena, source->side, obligation->twin->op))
             : "the function's attributes, shapes or callers may rule these arguments out";
}

Explanation explain_breach(const Refutation *refutation, const Obligation *obligation, const Witness *witness,
                           const char **doubt) {
  const Comparison *comparison = refutation->comparison;
  Arena *arena = comparison->arena;
  Explanation explanation = explanation_new(arena, witness->kind);
  Snapshot snapshot = replay(refutation, witness);
  const bool *used = wires_used_by(comparison, obligation);
  const Twin *twin = obligation->twin;
  Tracer source = {arena, &snapshot, comparison->source, obligation->frame, twin, used, false, explanation.source};
  Tracer target = {arena, &snapshot, comparison->target, obligation->frame->partner, twin ? twin->partner : NULL,
                   used,  true,      explanation.target};
  if (comparison->layouts->met_index)
    g_array_append_vals(explanation.widths, (NamedWidth[]){{"index", comparison->layouts->index_width}}, 1);
  add_inputs(&source, explanation.inputs);
  bool finishes = trace(&source);
  trace(&target);
  if (!twin)
    compare_ub(&source, finishes, &explanation);
  else if (obligation->duty == DUTY_OPERAND)
    compare_operands(&source, obligation, &explanation);
  else
    explanation.summary =
        arena_printf(arena, "The source runs %s, and the target does not.", describe_op(arena, source.side, twin->op));
  if (doubt)
    *doubt = describe_doubt(&source, &target, obligation);
  return explanation;
}
