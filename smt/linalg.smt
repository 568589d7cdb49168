; The linalg dialect. Its structured ops write memory when their operands are memrefs, so they may do anything.

(declare-ops (linalg.generic linalg.map linalg.reduce) :regions loop)

; It touches no memory, but its result depends on the op around it. Like a read, it must stay where it is.
(declare-ops (linalg.index) :effects read)
