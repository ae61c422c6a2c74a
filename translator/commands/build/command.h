/* `cu2hip build COMMAND...`, and the linker that it puts before the real one. */
#pragma once

int run_build(int argc, char **argv);

/* This program under the name `ld`, or that of another linker. */
int run_linker(int argc, char **argv);
