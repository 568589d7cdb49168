// Guesses at how the source should choose, so that most questions with picks need no search for them.
#pragma once

#include "term/question.h"

// A new hint of the question, in which each pick is all zeros. Every input must have been added by now.
TermId *question_add_hint(Arena *arena, Question *question);

// Has the hint put `term` in the place of `pick`, if that is a pick of the same sort.
void hint_pick(const Question *question, TermId *hint, TermId pick, TermId term);
