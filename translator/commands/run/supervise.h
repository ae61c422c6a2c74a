/* The command as a child process, which is to notice nothing of its parent. */
#pragma once

/* As a shell has them. */
enum { EXIT_NOT_EXECUTABLE = 126, EXIT_NOT_FOUND = 127, EXIT_SIGNALLED = 128 };

/* Passes signals on to it, and gives its status as a shell would. */
int supervise(char **command);
