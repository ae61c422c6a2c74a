/* Trees from libclang, one for each instance of a function that the unit's file has for the
 * device. A call leads to the very function that it runs, in whichever file. A statement that
 * libclang cannot read, for want of a header, is read from its tokens in its place. */
#pragma once

#include "syntax/outline.h"

/* All the functions of a parse of `main_file`, which is the unit's file or includes it: also their
 * callees, and those that launch the kernels. None where libclang fails, which is then said at
 * the token `question`. They lie in the unit's arena. */
Functions read_instances(Unit *unit, const ProjectFile *main_file, TokenId question);

/* The tokens that the sites of a file's trees refer to. They last as long as the unit. */
const Source *source_of(Unit *unit, const ProjectFile *file);

/* The token at the level of `from` that holds `inner`: itself, or the bracket around it. */
TokenId outer_token_at(const Source *source, TokenId from, TokenId inner);

/* As outer_token_at(), but for a macro's argument gives the macro's name. */
TokenId start_of_use(const Source *source, TokenId from, TokenId inner);
