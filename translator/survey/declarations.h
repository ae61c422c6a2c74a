/* Finds where the project declares a name that a table has too. */
#pragma once

#include "survey/project.h"

/* What hip_runtime.h declares at file scope and CUDA does not, less the names that start with
 * "hip". */
#define HIP_ONLY_FUNCTIONS                                                                         \
    "__ballot64 __bitextract_u32 __bitextract_u64 __bitinsert_u32 __bitinsert_u64 __clock64 "      \
    "__fns32 __fns64 __lane_id __lanemask_eq __lanemask_gt __lanemask_lt __match_all __match_any " \
    "__named_sync __rdtsc __smid atomicAddNoRet powi powif safeAtomicAdd safeAtomicMax "           \
    "safeAtomicMin "                                                                               \
    "unsafeAtomicAdd unsafeAtomicMax unsafeAtomicMin wall_clock64"

/* Whether the identifier is being declared. If so, fills in the kind and the scope. */
bool find_declaration(const Source *source, TokenId name, Declaration *declaration);

/* Fills the file's declarations, but for local ones, and its namespace aliases. */
void note_declarations(ProjectFile *file, const Source *source);

/* Adds a declaration that stands at a token. The texts are copied. */
void add_declaration(ProjectFile *file, const Source *source, TokenId at, Declaration declaration);

/* Sets `hides_cuda_name`, once the branches are settled. */
void decide_ownership(Project *project);

static inline Liveness liveness_of_declaration(const Declaration *declaration)
{
    return liveness_of(reach_of_branch(declaration->file, declaration->branch));
}
