; The linalg dialect. Its structured ops write memory when their operands are memrefs, so they are not declared.

; It touches no memory, but its result depends on the op around it. Like a read, it must stay where it is.
(declare-ops (linalg.index) :effects read)
