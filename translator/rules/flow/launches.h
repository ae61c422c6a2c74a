/* The launches in a unit's host code, and what their configurations come to. */
#pragma once

#include "rules/flow/values.h"

typedef struct {
    Shape shape;
    int64_t last_block;   /* Along x; 0 where that is not known. */
    const Function *host; /* NULL where the launch itself is not known. */
    const Node *call;     /* In `host`. It gives the kernel's arguments. */
} Launch;
typedef VEC(Launch) Launches;

/* The function around a token, as a tree in the flow's arena. NULL outside functions. */
Frame *read_function_around(Flow *flow, TokenId token);

/* The launches in the unit of a kernel that is read from tokens. Where it is named without being
 * launched, or not at all, an unknown launch is among them. `memo` starts empty, and lasts as the
 * arena does. */
Launches launches_by_name(Flow *flow, Map *memo, const Function *kernel);

/* The launches of an instance among the functions of its parse. There may be none. */
Launches launches_of_instance(Flow *flow, Functions all, const Function *kernel);
