// Reads the arguments of a run, as reports spell them. Private to check/.
#pragma once

#include "check/snapshot.h"

// Sets the arguments of the side's function to `values`, which has the text of each.
bool set_arguments(Snapshot *snapshot, const Side *side, const GPtrArray *values, Diagnostics *diagnostics);
