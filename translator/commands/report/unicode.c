#include "commands/report/unicode.h"

/* Of the well-formed sequence at the start, or 0. Surrogates and overlong forms are none. */
static size_t sequence_length(Str bytes)
{
    const unsigned char *at = (const unsigned char *)bytes.data;
    size_t length = at[0] < 0xe0 ? 2 : at[0] < 0xf0 ? 3 : 4;
    unsigned least = at[0] == 0xe0 ? 0xa0 : at[0] == 0xf0 ? 0x90 : 0x80;
    unsigned most = at[0] == 0xed ? 0x9f : at[0] == 0xf4 ? 0x8f : 0xbf;

    if (at[0] < 0x80)
        return 1;
    if (at[0] < 0xc2 || at[0] > 0xf4 || length > bytes.length || at[1] < least || at[1] > most)
        return 0;
    for (size_t i = 2; i < length; i++)
        if ((at[i] & 0xc0) != 0x80)
            return 0;
    return length;
}

/* Gives the number of bytes that it took. */
static size_t add_character(Buffer *out, Str bytes)
{
    size_t length = sequence_length(bytes);
    unsigned char first = (unsigned char)bytes.data[0];

    if (length) {
        buffer_add(out, str_slice(bytes, 0, length));
        return length;
    }
    buffer_add_byte(out, (char)(0xc0 | first >> 6));
    buffer_add_byte(out, (char)(0x80 | (first & 0x3f)));
    return 1;
}

void add_utf8(Buffer *out, Str bytes)
{
    for (size_t at = 0; at < bytes.length;)
        at += add_character(out, str_slice(bytes, at, bytes.length));
}

void add_html(Buffer *out, Str bytes)
{
    for (size_t at = 0; at < bytes.length;) {
        unsigned char byte = (unsigned char)bytes.data[at];

        if (byte < ' ' && byte != '\t') {
            buffer_format(out, "&#%d;", 0x2400 + byte);
            at++;
        } else if (strchr("<>&\"'", byte)) {
            buffer_format(out, "&#%d;", byte);
            at++;
        } else {
            at += add_character(out, str_slice(bytes, at, bytes.length));
        }
    }
}

const char *html(Arena *arena, const char *bytes)
{
    Buffer out = {.arena = arena};

    add_html(&out, str(bytes));
    return buffer_text(&out).data;
}

size_t count_utf16_units(Str bytes)
{
    size_t units = 0;

    for (size_t at = 0; at < bytes.length;) {
        size_t length = sequence_length(str_slice(bytes, at, bytes.length));

        units += length == 4 ? 2 : 1;
        at += length ? length : 1;
    }
    return units;
}

json_t *json_text(const char *bytes)
{
    if (!bytes)
        return json_null();

    Arena arena = {0};
    Buffer text = {.arena = &arena};

    add_utf8(&text, str(bytes));

    json_t *value = json_string(buffer_text(&text).data);

    arena_free(&arena);
    return value;
}

json_t *json_texts(Strings texts)
{
    json_t *array = json_array();

    vec_each (text, &texts)
        json_array_append_new(array, json_text(*text));
    return array;
}

static int add_dumped(const char *bytes, size_t length, void *buffer)
{
    buffer_add(buffer, (Str){bytes, length});
    return 0;
}

Str dump_json(Arena *arena, json_t *value)
{
    Buffer text = {.arena = arena};
    bool done = json_dump_callback(value, add_dumped, &text, JSON_INDENT(2)) == 0;

    json_decref(value);
    buffer_add_byte(&text, '\n');
    return done ? buffer_text(&text) : (Str){0};
}
