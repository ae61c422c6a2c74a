#include "commands/nvcc/words.h"

#include <assert.h>
#include <ctype.h>
#include <fnmatch.h>

enum { LONGEST_PATTERN = 63 };

void add_word_array(Arena *arena, Strings *words, const char *const *array)
{
    for (; *array; array++)
        vec_push(arena, words, *array);
}

void add_all_words(Arena *arena, Strings *words, const Strings *more)
{
    vec_each (word, more)
        vec_push(arena, words, *word);
}

void add_each_after(Arena *arena, Strings *words, const char *flag, const Strings *items)
{
    vec_each (item, items)
        add_words(arena, words, flag, *item);
}

/* Whether a backslash before `next` is dropped, within the given quotes or none. */
static bool is_escaped(char next, char quote)
{
    if (next == '\0' || quote == '\'')
        return false;
    return quote == '\0' || strchr("\"\\$`", next);
}

static const char *take_word(Arena *arena, const char **cursor, const char *quotes)
{
    Buffer word = {.arena = arena};
    const char *at = *cursor;
    char quote = '\0';

    for (; *at && (quote || !isspace((unsigned char)*at)); at++) {
        if (*at == '\\' && is_escaped(at[1], quote))
            buffer_add_byte(&word, *++at);
        else if (*at == quote)
            quote = '\0';
        else if (!quote && strchr(quotes, *at))
            quote = *at;
        else
            buffer_add_byte(&word, *at);
    }
    *cursor = at;
    return buffer_text(&word).data;
}

static Strings split_at_spaces(Arena *arena, const char *text, const char *quotes)
{
    Strings words = {0};

    while (*text) {
        if (isspace((unsigned char)*text))
            text++;
        else
            add_words(arena, &words, take_word(arena, &text, quotes));
    }
    return words;
}

Strings split_like_shell(Arena *arena, const char *text)
{
    return split_at_spaces(arena, text, "\"'");
}

Strings split_option_file(Arena *arena, const char *text)
{
    return split_at_spaces(arena, text, "\"");
}

static Str take_item(Arena *arena, const char **cursor, bool is_path)
{
    Buffer item = {.arena = arena};
    const char *at = *cursor;
    bool is_quoted = false;
    int depth = 0;

    for (; *at && (*at != ',' || is_quoted || depth > 0); at++) {
        if (*at == '\\' && at[1]) {
            if (is_quoted || (is_path && at[1] != ','))
                buffer_add_byte(&item, '\\');
            at++;
        } else if (*at == '"') {
            is_quoted = !is_quoted;
        } else if (!is_quoted && !is_path) {
            depth += (*at == '(') - (*at == ')');
        }
        buffer_add_byte(&item, *at);
    }
    *cursor = *at ? at + 1 : at;
    return buffer_text(&item);
}

static Strings split_at_commas(Arena *arena, const char *text, bool is_path)
{
    Strings items = {0};

    while (*text) {
        Str item = take_item(arena, &text, is_path);

        if (is_path && item.length >= 2 && item.data[0] == '"' && str_ends_with(item, "\""))
            item = str_slice(item, 1, item.length - 1);
        if (item.length)
            add_words(arena, &items, str_copy(arena, item));
    }
    return items;
}

Strings split_list(Arena *arena, const char *text)
{
    return split_at_commas(arena, text, false);
}

Strings split_paths(Arena *arena, const char *text)
{
    return split_at_commas(arena, text, true);
}

bool word_matches(const char *word, const char *patterns)
{
    Str rest = str(patterns), part;
    char pattern[LONGEST_PATTERN + 1];

    while (str_split(&rest, ' ', &part)) {
        assert(part.length <= LONGEST_PATTERN);
        memcpy(pattern, part.data, part.length);
        pattern[part.length] = '\0';
        if (fnmatch(pattern, word, 0) == 0)
            return true;
    }
    return false;
}

static bool needs_quotes(const char *word)
{
    for (const char *at = word; *at; at++)
        if (!isalnum((unsigned char)*at) && !strchr("+,-./:=@_", *at))
            return true;
    return *word == '\0';
}

static void add_quoted(Buffer *line, const char *word)
{
    buffer_add_byte(line, '"');
    for (; *word; word++) {
        if (is_escaped(*word, '"'))
            buffer_add_byte(line, '\\');
        buffer_add_byte(line, *word);
    }
    buffer_add_byte(line, '"');
}

const char *quote_words(Arena *arena, const Strings *words)
{
    Buffer line = {.arena = arena};

    vec_each (word, words) {
        if (word > words->items)
            buffer_add_byte(&line, ' ');
        if (needs_quotes(*word))
            add_quoted(&line, *word);
        else
            buffer_add_text(&line, *word);
    }
    return buffer_text(&line).data;
}
