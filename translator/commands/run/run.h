/* `cu2hip run`: a command whose HIP programs find an emulated GPU. */
#pragma once

int run_emulated(int argc, char **argv);
