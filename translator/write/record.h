/* The record at the root of a translated tree: what cu2hip has written there, and how. */
#pragma once

#include "base/drafts.h"
#include "base/map.h"
#include "survey/settings.h"

#define RECORD_NAME OWN_PREFIX "record"

typedef enum {
    ENTRY_SUPPORT,  /* A support header, the flags or cuda_to_hip.h. */
    ENTRY_IN_PLACE, /* A source that was translated where it lay. It stays its user's. */
    ENTRY_OUTPUT,   /* A translation or a copy of an input elsewhere. */
} EntryKind;

typedef struct {
    EntryKind kind;
    const char *path; /* Resolved. */
    Hash hash;
    const char *origin; /* Of an output in a tree: the way to the folder that the root mirrors. */
} Entry;
typedef VEC(Entry) Entries;

typedef struct Record {
    const char *folder;
    bool for_nvidia, native_warp;
    int cuda_level;           /* 0 if the settings are not known. */
    const char *alias_folder; /* Where cuda_to_hip.h is, under --single-source. */
    bool is_whole;            /* The folder was translated in place, with all that is in it. */
    Arms arms;
    Strings excluded; /* The patterns of the files here that were left untranslated. */
    Entries entries;

    /* Only of one that was read. */
    Map by_path;
    bool is_inferred;   /* There is none that can be read: this is what the support headers show. */
    const char *damage; /* Why the one that is there cannot be read. */
} Record;

/* Gives one without entries for a folder in which cu2hip has not been. */
Record *read_record(Arena *arena, const char *folder);

/* Sorts the entries, so that equal trees have equal records. */
Str record_text(Arena *arena, Record *record);
