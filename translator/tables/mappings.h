/* Users' own rows, which win over the built-in ones. docs/mappings.md has the file's format. */
#pragma once

#include "tables/tables.h"

/* Adds a file's rows for the rest of the process; call it before any thread starts. It says what
 * is wrong with each bad line. */
bool load_mappings(const char *path);

/* Every row for an identifier that a user maps, with the built-in ones that still hold; or NULL. */
const NameRow *mapped_name_rows(Str name, uint32_t hash);

/* Ends with an empty row, as include_rows does. */
const IncludeRow *mapped_include_rows(void);

bool is_users_name(const NameRow *row);
bool is_users_header(Str header);
