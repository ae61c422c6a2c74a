/* Boils a parse down to the facts that a question can be about. Runs in a worker. */
#pragma once

#include "syntax/clang/libclang.h"
#include "syntax/clang/protocol.h"

/* Those about the file `subject`. What `prelude` declares counts as CUDA's. */
Facts gather_facts(Arena *arena, CXTranslationUnit parse, const char *subject, const char *prelude);
