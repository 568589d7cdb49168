// The patterns of the ops, and the directives that they may name. ir/syntax.h explains the notation.
#include "ir/syntax.h"

#define YIELD "$attributes $typed_values"
#define BRANCH "$successor $attributes"
#define TWO_WAYS ", $successor $segment , $successor $segment $attributes"
#define CONDITIONAL_BRANCH "$value:i1 $segment ?weights ( [ $weights:branch_weights ] ) ; " TWO_WAYS
#define CONSUME "$value:first $attributes : $type:first"
#define CONVERT(keyword) "$attributes : $type:first " keyword " $type:second $result:second"
#define CAST "$value:first " CONVERT("to")
#define COLLAPSE "$value:first $property:reassociation " CONVERT("into")
#define EXPAND "$value:first $property:reassociation output_shape $mixed_list:static_output_shape " CONVERT("into")
#define SLICE                                                                                                          \
  "$segment $mixed_list:static_offsets $segment $mixed_list:static_sizes $segment $mixed_list:static_strides "         \
  "$segment "
#define ACCESS "$value:first [ $values:index ] $attributes : $type:first"
#define AFFINE_ACCESS "$value:first [ $subscripts:map ] $attributes : $type:first"
#define ALLOCATE "( $values:index ) $segment ?[ $values:index ] ; $segment $attributes : $type:first $result:first"
#define DIMENSION "$attributes $value:first , $value:index : $type:first $result:index"
#define FROM_ELEMENTS "$values:element $attributes : $type:first $result:first"
#define APPLY_MAP "$applied_map:map $attributes $result:index"
#define ITERATE "?iter_args ( $assignments ) -> $carried_types ;"
#define THEN_ELSE(yield) "?-> $results ; $region:" yield " ?else $region:" yield " ; $second_region $attributes"

static const struct {
  const char *name, *pattern;
} PATTERNS[] = {
    {"affine.apply", APPLY_MAP},
    {"affine.for", "$inductions = ?max ; $bound:lowerBoundMap $segment to ?min ; $bound:upperBoundMap $segment "
                   "$step:step " ITERATE " $segment $region:affine.yield $attributes"},
    {"affine.if", "$applied_map:condition " THEN_ELSE("affine.yield")},
    {"affine.load", AFFINE_ACCESS " $result:element"},
    {"affine.max", APPLY_MAP},
    {"affine.min", APPLY_MAP},
    {"affine.parallel", "( $inductions ) = $parallel_bounds $reductions:reductions ?-> $results ; "
                        "$region:affine.yield $attributes"},
    {"affine.store", "$value:element , " AFFINE_ACCESS},
    {"affine.yield", YIELD},
    {"cf.assert", "$value:i1 , $property:msg $attributes"},
    {"cf.br", BRANCH},
    {"cf.cond_br", CONDITIONAL_BRANCH},
    {"cf.switch", "$value:first $segment : $type:first , [ default : $successor $segment ?, ; $cases $segment ] "
                  "$attributes"},
    {"llvm.br", BRANCH},
    {"llvm.cond_br", CONDITIONAL_BRANCH},
    {"llvm.func", "$llvm_function"},
    {"llvm.return", YIELD},
    {"llvm.switch", "$value:first $segment : $type:first , $successor $segment [ $cases $segment ] $attributes"},
    {"memref.alloc", ALLOCATE},
    {"memref.alloca", ALLOCATE},
    {"memref.cast", CAST},
    {"memref.collapse_shape", COLLAPSE},
    {"memref.copy", "$value:first , $value:second $attributes : $type:first to $type:second"},
    {"memref.dealloc", CONSUME},
    {"memref.dim", DIMENSION},
    {"memref.expand_shape", EXPAND},
    {"memref.get_global", "$property:name : $type:first $attributes $result:first"},
    {"memref.global", "$visibility:sym_visibility ?constant $unit:constant ; $symbol_name:sym_name : $global_type "
                      "$attributes"},
    {"memref.load", ACCESS " $result:element"},
    {"memref.memory_space_cast", CAST},
    {"memref.rank", CONSUME " $result:index"},
    {"memref.reinterpret_cast",
     "$value:first $segment to offset : $mixed_list:static_offsets $segment , sizes : $mixed_list:static_sizes "
     "$segment , strides : $mixed_list:static_strides $segment " CONVERT("to")},
    {"memref.store", "$value:element , " ACCESS},
    {"memref.subview", "$value:first " SLICE CONVERT("to")},
    {"scf.condition", "( $value:i1 ) " YIELD},
    {"scf.execute_region", "?-> $results ; ?no_inline $unit:no_inline ; $region $attributes"},
    {"scf.for", "?unsigned $unit:unsignedCmp ; $inductions = $value:first to $value:first step $value:first " ITERATE
                " ?: $type:first ; $region:scf.yield $attributes"},
    {"scf.if", "$value:i1 " THEN_ELSE("scf.yield")},
    {"scf.index_switch", "$value:index $attributes ?-> $result_list ; $case_regions:scf.yield"},
    {"scf.parallel", "( $inductions ) = ( $values:index ) $segment to ( $values:index ) $segment step "
                     "( $values:index ) $segment ?init ( $values:listed ) -> $carried_types ; $segment "
                     "$region:scf.reduce $attributes"},
    {"scf.reduce", "?( $typed_values ) $regions ; $attributes"},
    {"scf.reduce.return", CONSUME},
    {"scf.while", "?( $assignments ) ; : $function_type $region do $region $keyword_attributes"},
    {"scf.yield", YIELD},
    {"spirv.Branch", BRANCH},
    {"spirv.BranchConditional", "$value:i1 $segment " TWO_WAYS},
    {"spirv.Return", "$attributes"},
    {"spirv.ReturnValue", CONSUME},
    {"spirv.func", "$spirv_function"},
    {"spirv.module", "$spirv_module"},
    {"tensor.bitcast", CAST},
    {"tensor.cast", CAST},
    {"tensor.collapse_shape", COLLAPSE},
    {"tensor.dim", DIMENSION},
    {"tensor.empty", "( $values:index ) $attributes : $type:first $result:first"},
    {"tensor.expand_shape", EXPAND},
    {"tensor.extract", ACCESS " $result:element"},
    {"tensor.extract_slice", "$value:first " SLICE CONVERT("to")},
    {"tensor.from_elements", FROM_ELEMENTS},
    {"tensor.insert", "$value:element into " ACCESS " $result:first"},
    {"tensor.insert_slice", "$value:first $segment into $value:second " SLICE CONVERT("into")},
    {"tensor.rank", CONSUME " $result:index"},
    {"tensor.splat", "$value:element ?[ $values:index ] ; $attributes : $type:first $result:first"},
    {"vector.bitcast", CAST},
    {"vector.broadcast", CAST},
    {"vector.extract", "$value:first $mixed_list:static_position $attributes : $type:second from $type:first "
                       "$result:second"},
    {"vector.from_elements", FROM_ELEMENTS},
    {"vector.insert", "$value:first , $value:second $mixed_list:static_position " CONVERT("into")},
    {"vector.load", ACCESS " , $type:second $result:second"},
    {"vector.shape_cast", CAST},
    {"vector.store", "$value:second , " ACCESS " , $type:second"},
};

static const struct {
  const char *name;
  Directive *run;
} DIRECTIVES[] = {
    {"value", read_value},
    {"values", read_values},
    {"type", read_type},
    {"result", give_result},
    {"typed_values", read_typed_values},
    {"results", read_result_types},
    {"result_list", read_result_list},
    {"carried_types", read_carried_types},
    {"function_type", read_function_type},
    {"segment", end_segment},
    {"attributes", read_attributes},
    {"keyword_attributes", read_keyword_attributes},
    {"property", read_property},
    {"symbol_name", read_symbol_name},
    {"unit", give_unit},
    {"weights", read_weights},
    {"successor", read_successor},
    {"cases", read_cases},
    {"inductions", read_inductions},
    {"assignments", read_assignments},
    {"region", read_region},
    {"regions", read_regions},
    {"second_region", give_second_region},
    {"case_regions", read_case_regions},
    {"applied_map", read_applied_map},
    {"bound", read_bound},
    {"step", read_step},
    {"subscripts", read_subscripts},
    {"parallel_bounds", read_parallel_bounds},
    {"reductions", read_reductions},
    {"mixed_list", read_mixed_list},
    {"visibility", read_visibility},
    {"global_type", read_global_type},
    {"llvm_function", read_llvm_function},
    {"spirv_function", read_spirv_function},
    {"spirv_module", read_spirv_module},
};

const char *find_pattern(const char *op_name) {
  for (size_t i = 0; i < G_N_ELEMENTS(PATTERNS); i++)
    if (strcmp(op_name, PATTERNS[i].name) == 0)
      return PATTERNS[i].pattern;
  return NULL;
}

Directive *find_directive(Span name) {
  for (size_t i = 0; i < G_N_ELEMENTS(DIRECTIVES); i++)
    if (span_is(name, DIRECTIVES[i].name))
      return DIRECTIVES[i].run;
  g_assert_not_reached();
}
