/* What the two halves of the search for masks share. */
#pragma once

#include "rules/warps/masks.h"

/* A node of a union-find structure. */
typedef struct Carrier {
    struct Carrier *parent;
    bool holds_masks; /* Of the class, at its root. */
    bool is_opaque;   /* Its type, such as bool or a template's parameter, ends the trail. */
} Carrier;

/* The project is read twice to find the carriers, and each unit once more to edit it. */
typedef enum { STAGE_DECLARE, STAGE_JOIN, STAGE_TELL } Stage;

typedef struct {
    const TreeSource *from;
    Stage stage;
    const MaskListener *listener;
    const Function *function;
} MaskSearch;

/* Each gives NULL where the project declares no such thing. `index` counts from 1, and is 0 for
 * the function's result. */
Carrier *carrier_of_name(const MaskSearch *search, Str name);
Carrier *carrier_of_slot(const MaskSearch *search, Str function, int index);
Carrier *carrier_of_variable(const MaskSearch *search, const Variable *variable);

/* Joins the terms' carriers, or tells the listener of them, as the stage has it. */
void meet(const MaskSearch *search, Terms terms);

/* Has a carrier, which may be NULL, meet the value of an expression. */
void meet_value(const MaskSearch *search, Carrier *carrier, const Node *value);

void search_function(const MaskSearch *outer, const Function *function);

/* A Visit, whose context is the search. */
bool find_meetings(void *context, const Node *node);
