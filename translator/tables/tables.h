/* The data files of this folder, as the build embeds them. An empty cell is NULL. */
#pragma once

#include "base/text.h"
#include "generated/diagnostic_ids.h"

typedef enum { SEVERITY_NOTE, SEVERITY_WARNING, SEVERITY_ERROR } Severity;

typedef struct {
    const char *id;
    Severity severity;
    const char *summary, *cure, *example;
} DiagnosticRow;

typedef struct {
    DiagnosticId diagnostic;
    const char *text;
} Advice;

typedef enum { NAME_TWIN, NAME_ADAPTER, NAME_NONE } NameKind;

typedef struct {
    const char *cuda;      /* The last identifier. */
    const char *qualifier; /* Such as "thrust::system", or "." for a member. */
    NameKind kind;
    const char *replacement;
    const char *header; /* "warp.h" or "<hip/hip_fp16.h>". */
    const char *rocm;   /* The first version that has it, if later than 6.4. */
    const Advice *advice;
    const char *table; /* The stem of the file that holds the row. */
} NameRow;

typedef struct {
    const char *cuda;
    const char *replacements;
    const char *link;
    const Advice *advice;
} IncludeRow;

/* Indexed by DiagnosticId. */
extern const DiagnosticRow diagnostic_rows[];
extern const NameRow name_rows[];
extern const IncludeRow include_rows[];
extern const size_t diagnostic_rows_count, name_rows_count, include_rows_count;

/* The first row whose last identifier is `name`, and the row after one that has the same. */
const NameRow *first_name_row(Str name, uint32_t hash);
const NameRow *next_name_row(const NameRow *row);

/* The row for an unqualified name. */
const NameRow *find_name_row(Str name);

const IncludeRow *find_include_row(Str header);

/* The lookups above see users' mappings first. These two look at one table alone. */
const NameRow *built_in_name_row(Str name, uint32_t hash);
const IncludeRow *best_include_row(const IncludeRow *rows, Str header);

/* DIAG_COUNT for an unknown id. */
DiagnosticId find_diagnostic(Str id);

const char *severity_name(Severity severity);
