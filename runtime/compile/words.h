/* A growing list of strings. It remembers running out of memory, so that callers check once. */
#ifndef RUNTIME_COMPILE_WORDS_H
#define RUNTIME_COMPILE_WORDS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    char **items;
    size_t count;
    bool failed;
} Words;

void words_add(Words *words, const char *format, ...) __attribute__((format(printf, 2, 3)));
bool words_have_prefix(const Words *words, const char *prefix);
void words_free(Words *words);

bool starts_with(const char *text, const char *prefix);

#endif
