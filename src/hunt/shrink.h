// Makes failing sketches as small and plain as they can be while the tool still fails on them. Private to hunt/.
#pragma once

#include "hunt/trials.h"

// The failures must all have the same fate. Each step sends all the smaller forms of all of them through the tool
// at once, and each takes the first of its own that keeps that fate.
void shrink_failures(const Bench *bench, Runner runner, Trial *failures, size_t count);
