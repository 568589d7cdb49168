// Turns the groups that a hunt ends with into what a report shows. Private to hunt/.
#pragma once

#include "hunt/causes.h"

// Writes each Specimen as a chunk of one file, and sends it through the tool once more, alone. One that does not fail
// again is `unknown`. The tally is left empty.
Catch exhibit_groups(Arena *arena, const Hunt *hunt, const GArray *groups, const char *file);
