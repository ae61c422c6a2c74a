#include "write/path_lines.h"

#include "base/paths.h"
#include "survey/passed_over.h"

enum { HASH_DIGITS = 16 };

static const char special[] = "\\\n\r", letters[] = "\\nr";

void add_path_line(Buffer *text, const char *path)
{
    for (; *path; path++) {
        const char *escaped = strchr(special, *path);

        if (escaped)
            buffer_add_byte(text, '\\');
        buffer_add_byte(text, escaped ? letters[escaped - special] : *path);
    }
    buffer_add_byte(text, '\n');
}

bool take_line_of(Str *rest, Str *line)
{
    if (!str_split(rest, '\n', line))
        return false;
    line->length -= str_ends_with(*line, "\r");
    return true;
}

const char *unescaped_path(Arena *arena, Str written)
{
    Buffer path = {.arena = arena};

    for (size_t at = 0; at < written.length; at++) {
        bool is_escape = written.data[at] == '\\' && at + 1 < written.length;
        const char *letter = is_escape ? strchr(letters, written.data[++at]) : NULL;

        buffer_add_byte(&path, letter ? special[letter - letters] : written.data[at]);
    }
    return buffer_text(&path).data;
}

const char *path_within(Arena *arena, const char *folder, Str written)
{
    const char *path = unescaped_path(arena, written);

    for (Str rest = str(path), name; str_split(&rest, '/', &name);)
        if (!name.length || str_is_one_of(name, ". .. " VERSION_CONTROL))
            return NULL;
    return *path ? path_join(arena, folder, path) : NULL;
}

bool take_hash(Str *rest, uint64_t *hash)
{
    Str digits;

    if (!str_split(rest, ' ', &digits) || digits.length != HASH_DIGITS ||
        strspn(digits.data, "0123456789abcdef") != HASH_DIGITS)
        return false;
    *hash = strtoull(digits.data, NULL, 16);
    return true;
}
