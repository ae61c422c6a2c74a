/* What cu2hip-nvcc says about itself. Build systems parse much of it, so its shape is nvcc's. */
#pragma once

#include "commands/nvcc/build.h"

/* Answers --version and its kin. False if the request asks none of them. */
bool answer_question(Arena *arena, const Request *request);

/* The lines with which -v starts. */
void show_environment(Build *build);

/* What nvcc defines for C and C++ files, as after -D. */
Strings macros_for_host_files(const Build *build);
