/* What all the files of a project do with a name. The files are read once more when a rule first
 * asks, so ask only about a real candidate. Names are matched by their spelling. */
#pragma once

#include "unit/unit.h"

/* Whether device code names it, itself or through macros, classes and constexpr functions. */
bool is_named_on_device(const Unit *unit, Str name);

/* Whether host code may hand it to a function such as cudaMemcpyFromSymbol. */
bool may_be_named_as_symbol(const Unit *unit, Str name);

bool is_name_of_bit_field(const Unit *unit, Str name);

/* Of a constant or an enumerator that the unit's headers set to one literal. */
bool find_named_number(const Unit *unit, Str name, uint64_t *value);

/* Whether the token is compiled for the device: in a device function or its member initialisers,
 * or in a macro or a constexpr function that device code uses. */
bool runs_on_device(const Unit *unit, TokenId token);
