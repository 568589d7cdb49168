// Shrinks two functions together where no pass can be run again. Private to reproduce/.
// An edit of one side alone would make up a fault, so every value that stays is the one that it was in the failing run.
#pragma once

#include "reproduce/reproducer.h"

// Keeps one result that differs, without the ops after it that both sides have, and makes arguments of the values that
// both compute alike. Gives the reproducer as it is if the result would show no failure.
Reproducer narrow_reproducer(Arena *arena, const Semantics *semantics, Reproducer whole, const ProveOptions *options);
