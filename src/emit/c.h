// Writes tables as C source that defines BUILT_IN_RULES.
#pragma once

#include "emit/compile.h"

void emit_c(const Compiled *compiled, GString *out);
