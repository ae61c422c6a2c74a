/* A growing list of strings. */
#include "compile/words.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void words_add(Words *words, const char *format, ...)
{
    char **items = realloc(words->items, (words->count + 1) * sizeof *items);
    va_list arguments;

    if (items)
        words->items = items;
    va_start(arguments, format);
    if (items && vasprintf(&items[words->count], format, arguments) >= 0)
        words->count++;
    else
        words->failed = true;
    va_end(arguments);
}

bool words_have_prefix(const Words *words, const char *prefix)
{
    for (size_t i = 0; i < words->count; i++)
        if (starts_with(words->items[i], prefix))
            return true;
    return false;
}

void words_free(Words *words)
{
    for (size_t i = 0; i < words->count; i++)
        free(words->items[i]);
    free(words->items);
}

bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}
