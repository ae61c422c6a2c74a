#include "tables/mappings.h"

#include "base/files.h"
#include "base/map.h"

#include <ctype.h>

#define USERS_TABLE "user"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

static struct {
    Arena arena;
    Map names;  /* Last identifier to its rows, which end with an empty one. */
    Map places; /* "name X" or "header X" to the "file:line" that maps it. */
    VEC(IncludeRow) includes;
} mapped;

typedef struct {
    const char *place; /* "file:line" */
    Str rest;
    const char *new_name; /* Of an unqualified name, once the line is read. */
} Line;

const NameRow *mapped_name_rows(Str name, uint32_t hash)
{
    return mapped.names.count ? map_get_hashed(&mapped.names, name, hash) : NULL;
}

const IncludeRow *mapped_include_rows(void)
{
    static const IncludeRow none;

    return mapped.includes.count ? mapped.includes.items : &none;
}

bool is_users_name(const NameRow *row)
{
    return strcmp(row->table, USERS_TABLE) == 0;
}

bool is_users_header(Str header)
{
    return best_include_row(mapped_include_rows(), header);
}

static Str trimmed(Str text)
{
    while (text.length && isspace((unsigned char)text.data[0]))
        text = str_slice(text, 1, text.length);
    while (text.length && isspace((unsigned char)text.data[text.length - 1]))
        text.length--;
    return text;
}

/* Empty at the line's end, or at a comment. */
static const char *next_word(Line *line)
{
    Str rest = trimmed(line->rest);
    size_t length = 0;

    if (str_starts_with(rest, "#"))
        return "";
    while (length < rest.length && !isspace((unsigned char)rest.data[length]))
        length++;
    line->rest = str_slice(rest, length, rest.length);
    return str_copy(&mapped.arena, str_slice(rest, 0, length));
}

static bool is_plain_name(Str word)
{
    for (size_t i = 0; i < word.length; i++)
        if (!isalnum((unsigned char)word.data[i]) && word.data[i] != '_')
            return false;
    return word.length && !isdigit((unsigned char)word.data[0]);
}

static bool is_qualified_name(const char *word)
{
    for (const char *colons; (colons = strstr(word, "::")); word = colons + 2)
        if (!is_plain_name((Str){word, (size_t)(colons - word)}))
            return false;
    return is_plain_name(str(word));
}

/* Without its <> or quotes; NULL if it is no header's name. */
static const char *header_name(const char *word)
{
    Str name = str(word);

    if (name.length > 2 && ((word[0] == '<' && str_ends_with(name, ">")) ||
                            (word[0] == '"' && str_ends_with(name, "\""))))
        word = str_copy(&mapped.arena, str_slice(name, 1, name.length - 1));
    return *word && *word != '-' && !strpbrk(word, "<>\"?") ? word : NULL;
}

static bool claim(const Line *line, const char *kind, const char *name)
{
    Str key = str(format(&mapped.arena, "%s %s", kind, name));
    const char *earlier = map_get(&mapped.places, key);

    if (earlier)
        return complain("%s: '%s' is mapped already, at %s", line->place, name, earlier);
    map_put(&mapped.arena, &mapped.places, key, str_copy(&mapped.arena, str(line->place)));
    return true;
}

/* The rest of the line. */
static bool read_advice(const Line *line, DiagnosticId diagnostic, const Advice **advice)
{
    Advice *read = arena_new(&mapped.arena, Advice, 1);

    *read = (Advice){diagnostic, str_copy(&mapped.arena, trimmed(line->rest))};
    *advice = read;
    return *read->text || complain("%s: after '-', say what to do instead", line->place);
}

static bool has_same_qualifier(const NameRow *a, const NameRow *b)
{
    return strcmp(a->qualifier ? a->qualifier : "", b->qualifier ? b->qualifier : "") == 0;
}

static void add_name_row(const NameRow *added)
{
    Str name = str(added->cuda);
    VEC(NameRow) rows = {0};

    vec_push(&mapped.arena, &rows, *added);
    for (const NameRow *row = first_name_row(name, str_hash(name)); row; row = next_name_row(row))
        if (!has_same_qualifier(row, added))
            vec_push(&mapped.arena, &rows, *row);
    vec_push(&mapped.arena, &rows, (NameRow){0});
    map_put(&mapped.arena, &mapped.names, name, rows.items);
}

static NameRow row_for(const char *name)
{
    NameRow row = {.cuda = name, .kind = NAME_NONE, .table = USERS_TABLE};
    const char *colon = strrchr(name, ':');

    if (name[0] == '.') {
        row.cuda = name + 1;
        row.qualifier = ".";
    } else if (colon) {
        row.cuda = colon + 1;
        row.qualifier = str_copy(&mapped.arena, (Str){name, (size_t)(colon - 1 - name)});
    }
    return row;
}

static bool read_new_name(Line *line, const char *new_name, NameRow *row)
{
    const char *word = next_word(line), *header = header_name(word);

    if (!is_plain_name(str(new_name)))
        return complain("%s: the new name is one identifier, not '%s'", line->place, new_name);
    if (*word && (!header || strchr(header, '*') || !strpbrk(word, "<\"./")))
        return complain("%s: '%s' is no header's name", line->place, word);
    word = next_word(line);
    if (*word)
        return complain("%s: nothing follows a name's header, but here '%s' does", line->place,
                        word);
    row->kind = NAME_TWIN;
    row->replacement = new_name;
    row->header = header ? format(&mapped.arena, "<%s>", header) : NULL;
    line->new_name = row->qualifier ? NULL : new_name;
    return true;
}

static bool read_name(Line *line, const char *old_name, const char *new_name)
{
    if (!(old_name[0] == '.' ? is_plain_name(str(old_name + 1)) : is_qualified_name(old_name)))
        return complain("%s: '%s' is none of name, space::name and .member", line->place, old_name);

    NameRow row = row_for(old_name);
    bool is_read = strcmp(new_name, "-") == 0 ? read_advice(line, DIAG_NO_TWIN, &row.advice)
                                              : read_new_name(line, new_name, &row);

    if (!is_read || !claim(line, "name", old_name))
        return false;
    add_name_row(&row);
    return true;
}

static bool read_new_headers(Line *line, const char *word, IncludeRow *row)
{
    Buffer headers = {.arena = &mapped.arena}, flags = {.arena = &mapped.arena};

    for (; *word; word = next_word(line)) {
        const char *header = header_name(word);

        if (headers.length && str_starts_with(str(word), "-l") && word[2])
            buffer_format(&flags, "%s%s", flags.length ? " " : "", word);
        else if (!header)
            return complain("%s: '%s' is no header's name", line->place, word);
        else if (str_count(str(header), '*') > str_count(str(row->cuda), '*'))
            return complain("%s: '%s' has a '*' that stands for nothing", line->place, word);
        else
            buffer_format(&headers, "%s<%s>", headers.length ? " " : "", header);
    }
    row->replacements = headers.data;
    row->link = flags.data;
    return true;
}

static bool read_header(Line *line, const char *old_name, const char *new_name)
{
    IncludeRow row = {.cuda = header_name(old_name)};
    const char *star = row.cuda ? strchr(row.cuda, '*') : NULL;

    if (!row.cuda)
        return complain("%s: '%s' is no header's name", line->place, old_name);
    if (star && (star[1] || star == row.cuda))
        return complain("%s: a '*' stands only at the end of a header's name", line->place);

    bool is_read = strcmp(new_name, "-") == 0 ? read_advice(line, DIAG_NO_TWIN_HEADER, &row.advice)
                                              : read_new_headers(line, new_name, &row);

    if (!is_read || !claim(line, "header", row.cuda))
        return false;
    mapped.includes.count -= mapped.includes.count > 0;
    vec_push(&mapped.arena, &mapped.includes, row);
    vec_push(&mapped.arena, &mapped.includes, (IncludeRow){0});
    return true;
}

static bool read_line(Line *line)
{
    for (size_t i = 0; i < line->rest.length; i++)
        if (iscntrl((unsigned char)line->rest.data[i]) && line->rest.data[i] != '\t')
            return complain("%s: the line has a control character", line->place);

    const char *kind = next_word(line), *old_name = next_word(line), *new_name = next_word(line);

    if (!*kind)
        return true;
    if (!str_is_one_of(str(kind), "name header"))
        return complain("%s: a line starts with 'name' or 'header', not '%s'", line->place, kind);
    if (!*new_name)
        return complain("%s: expected '%s OLD NEW', or '%s OLD - ADVICE'", line->place, kind, kind);
    return kind[0] == 'n' ? read_name(line, old_name, new_name)
                          : read_header(line, old_name, new_name);
}

/* Names are replaced once, so a new name that a table changes would stay CUDA's. */
static bool is_final(const Line *line)
{
    const NameRow *row = line->new_name ? find_name_row(str(line->new_name)) : NULL;

    if (row && !row->replacement)
        return complain("%s: '%s' has no counterpart in HIP itself", line->place, row->cuda);
    return !row || strcmp(row->cuda, row->replacement) == 0 ||
           complain("%s: '%s' is itself translated, to '%s'; give the name that HIP code uses",
                    line->place, row->cuda, row->replacement);
}

bool load_mappings(const char *path)
{
    VEC(Line) lines = {0};
    Str text, line;
    bool all_are_good = true;

    if (!read_file(&mapped.arena, path, &text))
        return false;
    if (memchr(text.data, '\0', text.length))
        return complain("%s: the mappings are binary or UTF-16; save them as UTF-8", path);
    if (str_starts_with(text, BYTE_ORDER_MARK))
        text = str_slice(text, strlen(BYTE_ORDER_MARK), text.length);
    for (size_t number = 1; str_split(&text, '\n', &line); number++)
        vec_push(
            &mapped.arena, &lines,
            (Line){.place = format(&mapped.arena, "%s:%zu", path, number), .rest = trimmed(line)});
    vec_each (each, &lines)
        all_are_good &= read_line(each);
    vec_each (each, &lines)
        all_are_good &= is_final(each);
    return all_are_good;
}
