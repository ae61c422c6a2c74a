/* -p: the units of a compile_commands.json. */
#pragma once

#include "survey/project.h"

/* Their -I and -D go into the settings. False after saying what could not be read. */
bool add_compile_commands(Project *project, Settings *settings, const char *build_folder);
