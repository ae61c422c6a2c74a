/* Headers that a build puts on its include path, and that are not the project's to translate. */
#pragma once

#include "base/text.h"

/* A toolkit's or the system's, or a library's that is built for ROCm or knows no GPU. */
bool is_foreign_folder(Arena *arena, const char *folder);

/* CCCL is CUB, Thrust and libcu++, whose places ROCm's libraries and our headers take. */
bool holds_copy_of_cccl(Arena *arena, const char *folder);

/* By the start of a header's name. */
bool is_in_cccl(const char *name);

/* If the name leads from the folder into a copy of CCCL: its end, such as "cub/cub.cuh". */
const char *name_in_cccl(Arena *arena, const char *folder, const char *name);
