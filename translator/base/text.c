#include "base/text.h"

#include <ctype.h>
#include <stdio.h>

bool str_starts_with(Str text, const char *prefix)
{
    size_t length = strlen(prefix);

    return length <= text.length && str_is((Str){text.data, length}, prefix);
}

bool str_ends_with(Str text, const char *suffix)
{
    size_t length = strlen(suffix);

    return length <= text.length &&
           str_is(str_slice(text, text.length - length, text.length), suffix);
}

bool str_contains(Str text, const char *part)
{
    return text.length > 0 && memmem(text.data, text.length, part, strlen(part));
}

size_t str_count(Str text, char byte)
{
    size_t count = 0;

    for (size_t i = 0; i < text.length; i++)
        count += text.data[i] == byte;
    return count;
}

/* FNV-1a. The build hashes the name tables in the same way. */
uint32_t str_hash(Str text)
{
    uint32_t hash = 2166136261U;

    for (size_t i = 0; i < text.length; i++)
        hash = (hash ^ (unsigned char)text.data[i]) * 16777619U;
    return hash;
}

bool str_is_one_of(Str text, const char *words)
{
    if (text.length == 0 || text.data[0] == '\0')
        return false;
    for (const char *at = strchr(words, text.data[0]); at; at = strchr(at + 1, text.data[0])) {
        bool starts_word = at == words || at[-1] == ' ';

        if (starts_word && str_equal(text, (Str){at, (size_t)(strchrnul(at, ' ') - at)}))
            return true;
    }
    return false;
}

bool is_word_byte(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_';
}

bool holds_identifier(Str text, const char *word)
{
    const char *end = text.data + text.length;
    size_t length = strlen(word);

    for (const char *at = text.data; length && (at = memmem(at, (size_t)(end - at), word, length));
         at++)
        if ((at == text.data || !is_word_byte(at[-1])) &&
            (at + length == end || !is_word_byte(at[length])))
            return true;
    return false;
}

bool str_split(Str *rest, char separator, Str *part)
{
    if (rest->length == 0)
        return false;

    const char *found = memchr(rest->data, separator, rest->length);
    size_t length = found ? (size_t)(found - rest->data) : rest->length;

    *part = str_slice(*rest, 0, length);
    *rest = str_slice(*rest, found ? length + 1 : length, rest->length);
    return true;
}

char *str_copy(Arena *arena, Str text)
{
    char *copy = arena_grow(arena, text.data, text.length, text.length + 1);

    copy[text.length] = '\0';
    return copy;
}

char *format(Arena *arena, const char *pattern, ...)
{
    Buffer buffer = {.arena = arena};
    va_list arguments;

    va_start(arguments, pattern);
    buffer_vformat(&buffer, pattern, arguments);
    va_end(arguments);
    return buffer.data;
}

bool strings_contain(const Strings *strings, const char *text)
{
    vec_each (item, strings)
        if (strcmp(*item, text) == 0)
            return true;
    return false;
}

void strings_add_once(Arena *arena, Strings *strings, const char *text)
{
    if (strings_contain(strings, text))
        return;

    const char *copy = str_copy(arena, str(text));

    vec_push(arena, strings, copy);
}

static int compare_strings(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void strings_sort(Strings *strings)
{
    vec_sort(strings, compare_strings);
}

/* Makes room for `more` bytes and a NUL. */
static void reserve(Buffer *buffer, size_t more)
{
    size_t needed = buffer->length + more + 1;

    if (needed <= buffer->capacity)
        return;
    buffer->capacity = needed > 2 * buffer->capacity ? needed : 2 * buffer->capacity;
    buffer->data = arena_grow(buffer->arena, buffer->data, buffer->length, buffer->capacity);
}

void buffer_add(Buffer *buffer, Str text)
{
    reserve(buffer, text.length);
    if (text.length)
        memcpy(buffer->data + buffer->length, text.data, text.length);
    buffer->length += text.length;
    buffer->data[buffer->length] = '\0';
}

void buffer_add_text(Buffer *buffer, const char *text)
{
    buffer_add(buffer, str(text));
}

void buffer_add_byte(Buffer *buffer, char byte)
{
    buffer_add(buffer, (Str){&byte, 1});
}

void buffer_vformat(Buffer *buffer, const char *pattern, va_list arguments)
{
    va_list again;

    va_copy(again, arguments);
    size_t length = (size_t)vsnprintf(NULL, 0, pattern, again);
    va_end(again);

    reserve(buffer, length);
    vsnprintf(buffer->data + buffer->length, length + 1, pattern, arguments);
    buffer->length += length;
}

void buffer_format(Buffer *buffer, const char *pattern, ...)
{
    va_list arguments;

    va_start(arguments, pattern);
    buffer_vformat(buffer, pattern, arguments);
    va_end(arguments);
}
