/* The values of a thread's own variables, from all that is assigned to them. */
#pragma once

#include "rules/flow/values.h"

/* Of a NODE_NAME with a variable. */
Value evaluate_variable(Flow *flow, Expression name);

/* Gives false unless it is a member of a local object that is assigned to by itself. */
bool evaluate_own_member(Flow *flow, Expression member, Value *value);

/* The runs of threads that most likely get one result from a helper in which they meet; else 1. */
int grain_of_agreement(const Function *helper);
