/* `cu2hip build COMMAND...`, and the tools that it puts before the real ones. */
#pragma once

int run_build(int argc, char **argv);

/* This program under the name `ld`, or that of another linker. */
int run_linker(int argc, char **argv);

/* This program under the name of gcc's compiler proper. */
int run_host_compiler(int argc, char **argv);
