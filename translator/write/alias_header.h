/* The cuda_to_hip.h of --single-source. */
#pragma once

#include "survey/project.h"

/* Empty where the project needs none. */
Str alias_header_text(Arena *arena, const Project *project, Strings earlier_headers);
