// Puts each op just before the first that needs it. Private to normalize/.
#pragma once

#include "normalize/operands.h"

// Moves the ops to the blocks that the Survey has for them. No op ends up before an output that it came after, so none
// brings its UB forward.
void schedule_ops(const Survey *survey, Ordering *ordering);
