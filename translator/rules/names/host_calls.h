/* Calls and declarations whose meaning on AMD hangs on their arguments. */
#pragma once

#include "unit/unit.h"

/* `name` is one of NVIDIA's names, and `row` is its row. */
void check_host_call(Unit *unit, TokenId name, const NameRow *row);
