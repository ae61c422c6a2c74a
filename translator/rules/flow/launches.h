/* The launches in a unit's host code, and what their configurations come to. */
#pragma once

#include "rules/flow/values.h"

typedef VEC(Shape) Shapes;

/* The function around a token, as a tree in the flow's arena. NULL outside functions. */
Frame *read_function_around(Flow *flow, TokenId token);

/* The block shapes of a kernel's launches in the unit. Where one of them is not known, or there
 * is no launch, the unknown shape is among them. `memo` starts empty, and lasts as the arena does.
 */
Shapes shapes_of_launches(Flow *flow, Map *memo, const Function *kernel);
