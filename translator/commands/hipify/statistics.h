/* What -print-stats and its kin report, in the layout that scripts around HIPIFY parse. */
#pragma once

#include "survey/project.h"

typedef struct {
    const NameRow *row;
    size_t count;
} Conversion;

typedef struct {
    const char *path; /* NULL for the sum over several files. */
    size_t lines, warnings;
    VEC(Conversion) conversions; /* By name. */
} Statistics;

/* Counts the uses of CUDA's names that the translation no longer has. */
Statistics count_conversions(Arena *arena, const char *path, Str original, Str translated);

void add_statistics(Arena *arena, Statistics *sum, const Statistics *part);

void print_statistics(const Statistics *statistics);

extern const char statistics_csv_heading[];
void add_statistics_csv(Buffer *table, const Statistics *statistics);
