/* What the rules have recorded about a unit, for the write stage. Rules use unit.h instead. */
#pragma once

#include "unit/unit.h"

/* The macros by which --single-source keeps both vendors' text. */
#define EITHER_MACRO "CU2HIP_EITHER"
#define ONLY_MACRO "CU2HIP_ONLY"

typedef struct {
    const char *before, *replacement, *after;
    TokenId last;      /* Of the span that the replacement takes. */
    bool suits_nvcc;   /* The replacement does. */
    bool takes_blanks; /* Those after the span go too. */
} Edit;

/* Whole lines, which go in at a byte offset; or without text, bytes that go. */
typedef struct {
    uint32_t offset;
    int order;
    const char *text;
    uint32_t end;
} Insertion;

/* A header or an alias that a token needs, or a header that the #include at a token brings. */
typedef struct {
    TokenId token;
    const char *header;
    const NameRow *alias;
    TokenId before;          /* The first token that the line serves. */
    bool goes_first;         /* Before the file's own includes. */
    bool repeats_conditions; /* Those may test what another header defines, so it goes later. */
} Need;

static inline bool is_same_need(const Need *a, const Need *b)
{
    return a->header && b->header ? strcmp(a->header, b->header) == 0 : a->alias == b->alias;
}

enum { MARK_CLAIMED = 1, MARK_PORTED = 2 };

struct Edits {
    Edit **at_token;
    uint8_t *marks;
    bool has_edits;
    VEC(Insertion) insertions;
    int next_order; /* Of insertions at one offset, the lowest comes first. */
    VEC(Need) needs;
    VEC(Need) provided;
};

Unit new_unit(Arena *arena, Project *project, ProjectFile *file, const Source *source,
              const UnitServices *services);

/* The text ends in a line end. */
void insert_lines(Unit *unit, uint32_t offset, const char *text);

/* As insert_lines(), for lines that belong to the directive before them. */
void insert_lines_after(Unit *unit, const Directive *line, const char *text);

/* For both vendors, and in ported code too. No token in the range may have an edit. */
void remove_bytes(Unit *unit, uint32_t start, uint32_t end);

/* The offset at which lines go in before a token. */
uint32_t offset_before_line(const Source *source, TokenId token);

/* As need_header(), but at the very top, where nvcc includes its runtime. */
void need_header_first(Unit *unit, TokenId token, const char *header);

/* Lists a header for the file's includers, or for cuda_to_hip.h, to include. */
void pass_header_on(Unit *unit, TokenId token, const char *header);
