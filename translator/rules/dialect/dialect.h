/* The mends of dialect.c that live in files of their own. Each gets the token of its row there. */
#pragma once

#include "unit/unit.h"

void add_missing_template(Unit *unit, TokenId colons);
void add_missing_member_template(Unit *unit, TokenId access);

void add_missing_typename(Unit *unit, TokenId colons);
void discard_kernel_on_host(Unit *unit, TokenId open);

void name_member_by_class(Unit *unit, TokenId access);

void widen_pointer_cast(Unit *unit, TokenId word);
void compare_pointer_for_equality(Unit *unit, TokenId sign);
void add_to_bytes(Unit *unit, TokenId plus);

void enclose_case(Unit *unit, TokenId label);
void clear_variable_array(Unit *unit, TokenId equals);
