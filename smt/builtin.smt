; The families of types that ops range over. Each includes its vectors and tensors, lane by lane.
; docs/semantics.md describes the format of this folder.

(define-type Int :elements (signless index))
(define-type Signless :elements (signless))
(define-type Index :elements (index))
(define-type AnyInt :elements (signless signed unsigned index))
