/* Finds, for --warp=native, what carries masks of lanes.
 *
 * A carrier is a variable, a member, a macro, a parameter or a function's result. Carriers that are
 * assigned to each other, compared, or combined bit by bit form a class, across the whole project.
 * A class holds masks if a ballot flows into it, or if a warp function takes it for a mask. All but
 * locals are known by name alone, so declarations in different files agree. */
#pragma once

#include "syntax/tree.h"

#define WAVE_PREFIX "cu2hip_wave_"
#define FULL_MASK "cu2hip_full_mask"

typedef enum {
    TERM_CARRIER,
    TERM_MASK,     /* A ballot, or a warp function's need of a mask. */
    TERM_LITERAL,  /* With any ~ or - before it. */
    TERM_SHIFTED,  /* A literal that is shifted, as in 1 << lane. */
    TERM_INVERTED, /* A ~ that no & undoes. */
    TERM_CAST,
    TERM_COUNTED, /* The call of __popc or its kin that takes the value. */
    TERM_FOREIGN, /* Memory, or a name or a function that the project does not declare. */
} TermKind;

typedef struct {
    TermKind kind;
    const Node *node;
    struct Carrier *carrier;
} Term;

/* What meets in one expression, assignment or argument. */
typedef VEC(Term) Terms;

/* Is told of each meeting that holds masks, and of each declaration that carries them. `name` is
 * NO_TOKEN for a result, and for a parameter without one. */
typedef struct {
    void (*on_terms)(void *context, Terms terms);
    void (*on_declaration)(void *context, Span type, TokenId name);
    void *context;
} MaskListener;

/* Fills project->mask_carriers. */
void find_mask_carriers(Project *project);

/* `from` is as written. */
void visit_masks(const TreeSource *from, const MaskListener *listener);
