/* The text of the lines that a translation adds to a unit. */
#pragma once

#include "unit/unit.h"

/* How the unit includes a header: with its quotes or angle brackets. */
const char *include_spelling(const Unit *unit, const char *header);

/* The line that includes a header of ours, which is then written with the output. */
const char *support_include(const Unit *unit, const char *header);

/* Whether the file may be read without a .cu file's first line, so that PLATFORM_HEADER must go
 * before its includes of ROCm's headers. */
bool needs_platform(const Unit *unit);

/* Includes a header of ours before the directive that starts at `hash`, unless the file has it by
 * then. Unlike need_header(), this holds in an arm for HIP too. */
void include_before(Unit *unit, TokenId hash, const char *header);

/* The lines that make NVIDIA's spelling mean the row's. */
void add_alias(Buffer *lines, const NameRow *row);
