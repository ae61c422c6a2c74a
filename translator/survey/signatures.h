/* The declarations of functions, so that those of one function can be found across files. */
#pragma once

#include "lex/declarations.h"
#include "survey/project.h"

/* The same for all declarations of one function, as far as their spelling agrees. */
uint32_t signature_hash(const Source *source, const FunctionHead *head);

/* Of the classes and namespaces that the function belongs to. */
uint32_t owner_hash(const Source *source, const FunctionHead *head);

/* What stands between the head's start and its name. */
Span specifiers_of(const Source *source, const FunctionHead *head);

/* Without its specifiers. */
Signature signature_of(const Source *source, const FunctionHead *head);

/* Fills file->signatures. */
void note_signatures(Arena *arena, ProjectFile *file, const Source *source);

static inline Str key_of_hash(const uint32_t *hash)
{
    return (Str){(const char *)hash, sizeof *hash};
}

/* The first signature of that name whose hash is no less, or NULL. */
const Signature *first_signature(const ProjectFile *file, uint32_t name_hash, uint32_t hash);

/* Whether it is the declaration that a member has in its class. */
bool is_within_its_class(const Source *source, const FunctionHead *head);
