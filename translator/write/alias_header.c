/* It includes every header of ROCm's that the tree uses before it defines any alias, since an
 * alias would change what such a header says. */
#include "write/alias_header.h"

#include "base/files.h"
#include "unit/spellings.h"
#include "tables/templates.h"

static const char *const opening_lines[READER_COUNT] = {"", "#ifdef __cplusplus\n",
                                                        "#ifdef __HIPCC__\n"};

typedef struct {
    Arena *arena;
    Strings includes[READER_COUNT];
    Strings aliases;
} Contents;

/* Whether the template of the header brings it. */
static bool is_in_frame(const char *header)
{
    return strstr(header, "platform.h") || strstr(header, RUNTIME_HEADER);
}

static void add_include(Contents *contents, const char *header, ReaderKind reader)
{
    if (strcmp(header, ALIAS_HEADER) != 0 && !is_in_frame(header))
        strings_add_once(contents->arena, &contents->includes[reader],
                         header[0] == '<' ? header
                                          : format(contents->arena, "\"cu2hip/%s\"", header));
}

/* Code that an earlier run has guarded is not translated again, and still needs what it did. */
static void keep_earlier_contents(Contents *contents, Str earlier)
{
    const Source *source = lex_source(contents->arena, earlier);
    ReaderKind reader = READ_AS_C;

    vec_each (line, &source->directives) {
        const char *operand = str_copy(contents->arena, token_text(source, line->span.first + 2));
        const NameRow *row = find_name_row(str(operand));

        if (line->kind == DIRECTIVE_IF && str_is_one_of(str(operand), "__cplusplus __HIPCC__"))
            reader = operand[2] == 'c' ? READ_AS_CPP : READ_AS_HIP;
        else if (line->kind == DIRECTIVE_INCLUDE && !is_in_frame(operand) &&
                 !is_retired_header(str(operand)))
            strings_add_once(contents->arena, &contents->includes[reader], operand);
        else if (line->kind == DIRECTIVE_DEFINE && row && row->replacement)
            strings_add_once(contents->arena, &contents->aliases, operand);
    }
}

static bool gather(Contents *contents, const Project *project, Strings earlier_headers)
{
    bool is_needed = false;

    vec_each (path, &earlier_headers) {
        Str earlier;

        if (read_file(contents->arena, *path, &earlier) && is_our_header(*path, earlier)) {
            keep_earlier_contents(contents, earlier);
            is_needed = true;
        }
    }
    vec_each (file, &project->files) {
        if ((*file)->is_context)
            continue;
        is_needed |= (*file)->needed_headers.count > 0;
        vec_each (needed, &(*file)->needed_headers)
            add_include(contents, needed->header, needed->reader);
        vec_each (row, &(*file)->aliases)
            strings_add_once(contents->arena, &contents->aliases, (*row)->cuda);
    }
    return is_needed;
}

static bool is_included_before(const Contents *contents, ReaderKind reader, const char *header)
{
    for (ReaderKind wider = 0; wider < reader; wider++)
        if (strings_contain(&contents->includes[wider], header))
            return true;
    return false;
}

static void add_includes(Buffer *text, Contents *contents, ReaderKind reader)
{
    Buffer lines = {.arena = contents->arena};

    strings_sort(&contents->includes[reader]);
    for (const char *first = "<\""; *first; first++)
        vec_each (header, &contents->includes[reader])
            if (**header == *first && !is_included_before(contents, reader, *header))
                buffer_format(&lines, "#include %s\n", *header);
    if (lines.length)
        buffer_format(text, "%s%s%s", opening_lines[reader], lines.data, reader ? "#endif\n" : "");
}

Str alias_header_text(Arena *arena, const Project *project, Strings earlier_headers)
{
    const char *frame = find_template(ALIAS_HEADER)->text.data;
    const char *rest = strstr(frame, ALIAS_MARK) + strlen(ALIAS_MARK);
    Contents contents = {.arena = arena};
    Buffer text = {.arena = arena};

    if (!project->settings->single_source || !gather(&contents, project, earlier_headers))
        return str("");
    buffer_add(&text, (Str){frame, (size_t)(rest - frame)});
    for (ReaderKind reader = 0; reader < READER_COUNT; reader++)
        add_includes(&text, &contents, reader);
    buffer_add_byte(&text, '\n');
    strings_sort(&contents.aliases);
    vec_each (name, &contents.aliases)
        add_alias(&text, find_name_row(str(*name)));
    buffer_add_text(&text, rest);
    return buffer_text(&text);
}
