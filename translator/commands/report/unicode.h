/* Sources and file names are bytes, and reports are UTF-8. A byte that is no part of a UTF-8
 * sequence is read as Latin-1. */
#pragma once

#include "base/text.h"

#include <jansson.h>

void add_utf8(Buffer *out, Str bytes);

/* As text of an element or of a quoted attribute. Control characters become their pictures. */
void add_html(Buffer *out, Str bytes);
const char *html(Arena *arena, const char *bytes);

size_t count_utf16_units(Str bytes);

/* JSON's null for NULL. */
json_t *json_text(const char *bytes);
json_t *json_texts(Strings texts);

/* Frees the value. Gives no data if memory ran out while it was built. */
Str dump_json(Arena *arena, json_t *value);
