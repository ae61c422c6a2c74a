/* The commands of `cu2hip`. Each gives the exit code. */
#pragma once

#include "commands/common/options.h"
#include "tables/templates.h"

int run_translate(int argc, char **argv);
int run_explain(int argc, char **argv);

/* What run_translate() does once it has read its options. */
int translate_with(Options *options);
