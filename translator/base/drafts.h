/* A draft is a temporary file that is to take another's place. It is removed on any exit. */
#pragma once

#include "base/hash.h"

#include <sys/types.h>

/* The names of drafts, and of whatever else cu2hip keeps for itself, start so. */
#define OWN_PREFIX ".cu2hip-"

/* One of the first three. */
typedef struct {
    Str bytes;
    const char *copy_of;
    const char *link_to;
    mode_t mode;
    bool is_durable; /* It replaces an input, so it must be on the disk before it does. */
} Contents;

Hash hash_contents(const Contents *contents);

/* Whether what is there has the contents' mode, if they have one. */
bool has_mode(const char *path, const Contents *contents);

/* Gives the path of a new draft in the folder, or NULL after saying why there is none. It has the
 * owner and the attributes of the file at `destination`, as far as this user can give them. */
const char *make_draft(const char *folder, const char *destination, const Contents *contents);

/* The drafts so far outlast this process. */
void keep_drafts(void);

/* Removes what killed processes have left in a folder, in which this one has no drafts. */
void remove_stray_drafts(const char *folder);

/* What an interrupt says after "interrupted; ". The text must last. */
void say_on_interrupt(const char *text);
