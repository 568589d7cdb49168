; The ops that put vectors and structs together, and take them apart, at positions that are attributes.

(declare-ops (spirv.CompositeConstruct) :effects none :total true :structure construct
  :format "$operands $attributes : $function_type")
(declare-ops (spirv.CompositeExtract) :effects none :total true :structure extract :selector indices
  :format "$0$indices $attributes : type($0)")
(declare-ops (spirv.CompositeInsert) :effects none :total true :structure insert :selector indices :container 1
  :format "$0, $1$indices $attributes : type($0) into type($1)")

(declare-ops (llvm.extractvalue) :effects none :total true :structure extract :selector position
  :format "$0$position $attributes : type($0)")
(declare-ops (llvm.insertvalue) :effects none :total true :structure insert :selector position :container 0
  :format "$1, $0$position $attributes : type($0)")

(declare-ops (vector.from_elements tensor.from_elements) :effects none :total true :structure construct)

; A position may be an operand too, and out of bounds.
(declare-ops (vector.extract) :effects none :structure extract :selector static_position)
(declare-ops (vector.insert) :effects none :structure insert :selector static_position :container 1)
