// Orders the operands of commutative ops by their structure alone. Private to normalize/.
#pragma once

#include "normalize/survey.h"

typedef struct Ordering Ordering;

// The ops must have been sunk. Operands that are computed alike and used alike are left tied.
Ordering *order_operands_by_structure(const Survey *survey);

// Orders an op's operands, if they are tied, by what has been scheduled so far. `ranks` counts those ops from 1, and
// has 0 for the others.
void break_tie(Ordering *ordering, OpId id, const uint32_t *ranks);
