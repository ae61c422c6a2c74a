/* Slices of text, and a builder. NUL is an ordinary byte in both. */
#pragma once

#include "base/vec.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define PRINTF_LIKE(at) __attribute__((format(printf, at, (at) + 1)))

typedef struct {
    const char *data;
    size_t length;
} Str;

/* For printf's "%.*s". */
#define STR_ARG(text) (int)(text).length, (text).data

static inline Str str(const char *text)
{
    return (Str){text, strlen(text)};
}

static inline bool str_equal(Str a, Str b)
{
    return a.length == b.length && (a.length == 0 || memcmp(a.data, b.data, a.length) == 0);
}

static inline bool str_is(Str text, const char *other)
{
    return str_equal(text, str(other));
}

static inline Str str_slice(Str text, size_t start, size_t end)
{
    return (Str){text.data + start, end - start};
}

bool str_starts_with(Str text, const char *prefix);
bool str_ends_with(Str text, const char *suffix);
bool str_contains(Str text, const char *part);
size_t str_count(Str text, char byte);
uint32_t str_hash(Str text);

/* `words` is separated by single spaces: str_is_one_of(text, "struct class union"). */
bool str_is_one_of(Str text, const char *words);

/* A letter, a digit or an underscore. */
bool is_word_byte(char byte);

/* Whether the text holds the word, with no such byte beside it. */
bool holds_identifier(Str text, const char *word);

/* Takes what stands before the next separator off `rest`. False once nothing is left. */
bool str_split(Str *rest, char separator, Str *part);

/* These give NUL-terminated text. */
char *str_copy(Arena *arena, Str text);
PRINTF_LIKE(2) char *format(Arena *arena, const char *pattern, ...);

bool strings_contain(const Strings *strings, const char *text);
void strings_add_once(Arena *arena, Strings *strings, const char *text);
void strings_sort(Strings *strings);

/* Make one with `Buffer buffer = {.arena = arena}`. */
typedef struct {
    Arena *arena;
    char *data;
    size_t length, capacity;
} Buffer;

void buffer_add(Buffer *buffer, Str text);
void buffer_add_text(Buffer *buffer, const char *text);
void buffer_add_byte(Buffer *buffer, char byte);
PRINTF_LIKE(2) void buffer_format(Buffer *buffer, const char *pattern, ...);
__attribute__((format(printf, 2, 0))) void buffer_vformat(Buffer *buffer, const char *pattern,
                                                          va_list arguments);

/* The text so far. A NUL follows it. */
static inline Str buffer_text(const Buffer *buffer)
{
    return (Str){buffer->data ? buffer->data : "", buffer->length};
}
