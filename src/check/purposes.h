// Tells apart ops that look alike, such as two loads of one address, by where their results go. Private to check/.
// This only guides the pairing of twins: a wrong guess can cost a proof, and cannot give a false one.
#pragma once

#include "ir/ir.h"

// For each op of the function, a hash of the ways from it to the ops with effects; 0 if there are none. It does not
// depend on the order of pure ops, on the blocks that they are in, or on commutation.
const uint32_t *find_purposes(Arena *arena, const Module *module, OpId function);
