/* What every format of the report says about a translated project. */
#pragma once

#include "commands/common/summary.h"

/* The gravest first. */
typedef enum {
    STATE_UNREADABLE,
    STATE_BLOCKED,
    STATE_REVIEW,
    STATE_TRANSLATED,
    STATE_UNCHANGED,
    STATE_EXCLUDED,
    STATE_COUNT
} FileState;

typedef enum {
    VERDICT_INCOMPLETE,
    VERDICT_UNTRANSLATED,
    VERDICT_BLOCKED,
    VERDICT_REVIEW,
    VERDICT_READY,
} Verdict;

typedef struct {
    const char *key; /* In JSON, and the page's class. */
    const char *title, *meaning;
} Wording;

extern const Wording state_wordings[], verdict_wordings[];

typedef struct {
    const ProjectFile *file;
    FileState state;
    VEC(const Finding *) findings;
    size_t counts[SEVERITY_ERROR + 1];
} ReportedFile;

typedef struct {
    const Finding *finding;
    const ReportedFile *file;
} Place;

/* The findings that have the same diagnostic, severity and cure. */
typedef struct {
    const Finding *first;
    VEC(Place) places;
    size_t file_count;
} Cause;

typedef struct {
    const char *name;
    const char *link_flag; /* NULL for a library of headers. */
    size_t file_count;
} NeededLibrary;

typedef struct {
    const Project *project;
    const char *root; /* Relative to the current folder where it lies below that. */
    Summary summary;
    Verdict verdict;
    VEC(ReportedFile) files; /* The sources, by path. */
    size_t state_counts[STATE_COUNT], severity_counts[SEVERITY_ERROR + 1];
    VEC(Cause) causes; /* The gravest and commonest first. */
    VEC(NeededLibrary) libraries;
    Strings silenced;
} Overview;

/* A run is not complete if a file could not be read or written. */
Overview make_overview(Arena *arena, const Project *project, bool is_complete);

Cause *find_cause(const Overview *overview, const Finding *finding);

/* The formats. */
Str json_report(Arena *arena, const Overview *overview);
Str sarif_report(Arena *arena, const Overview *overview);
Str html_report(Arena *arena, const Overview *overview);
