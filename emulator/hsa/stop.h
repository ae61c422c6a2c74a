/* The emulator's own messages. */
#pragma once

#include "machine.h"

/* Writes "cu2hip run: KIND: " and the text to standard error. */
void say(const char *kind, const char *text);

/* Ends the process with one of the statuses of `cu2hip run`. */
__attribute__((format(printf, 2, 3))) _Noreturn void stop(RunStatus status, const char *pattern,
                                                          ...);
