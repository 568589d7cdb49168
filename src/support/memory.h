// Measures other processes, for the limit on memory. A limit on address space would not do: sanitizers and some
// allocators reserve terabytes that they never touch.
#pragma once

#include <stddef.h>
#include <sys/types.h>

// How often a process under a limit is measured. It can overshoot by what it fills in that time.
enum { MEMORY_POLL_MILLISECONDS = 20 };

// The most bytes that the process, or any one of its descendants, holds in RAM, not counting mapped files.
// This is 0 once it has ended, and on a system without Linux's /proc.
size_t memory_held(pid_t process);
