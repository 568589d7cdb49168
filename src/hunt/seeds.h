// Cuts sketches out of the user's files. Private to hunt/.
#pragma once

#include "hunt/sketch.h"
#include "ir/ir.h"

// Appends a Sketch for each op of the module that has a meaning, with the nearest such ops that feed it. Any other
// value becomes an argument.
void cut_seeds(const Bench *bench, const Module *module, GArray *seeds);
