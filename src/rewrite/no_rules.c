// The first-stage tool links this in the place of the tables that it is about to emit.
#include "rewrite/table.h"

const RuleTable BUILT_IN_RULES = {0};
