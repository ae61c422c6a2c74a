/* `cu2hip info [--json]`: the GPUs that are really there. */
#pragma once

/* argv[0] is the word "info". Gives the exit code, which is 0 with no GPU too. */
int run_info(int argc, char **argv);
