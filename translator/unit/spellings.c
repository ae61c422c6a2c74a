#include "unit/spellings.h"

#include "tables/templates.h"

const char *include_spelling(const Unit *unit, const char *header)
{
    const char *folder = strcmp(header, ALIAS_HEADER) == 0 ? "" : "cu2hip/";
    Buffer spelling = {.arena = unit->arena};

    if (header[0] == '<')
        return header;
    if (unit->settings->support_on_include_path)
        return format(unit->arena, "<%s%s>", folder, header);
    buffer_add_byte(&spelling, '"');
    for (size_t depth = str_count(str(unit->file->relative), '/'); depth > 0; depth--)
        buffer_add_text(&spelling, "../");
    buffer_format(&spelling, "%s%s\"", folder, header);
    return spelling.data;
}

const char *platform_lines(const Unit *unit)
{
    const ProjectFile *file = unit->file;
    bool is_lone_header = file->kind == FILE_HEADER && !str_ends_with(str(file->path), ".cuh") &&
                          !is_reached_from(file, FILE_CUDA);

    if (!is_lone_header && !is_reached_from(file, FILE_HOST))
        return "";
    return "#ifndef __HIP_PLATFORM_AMD__\n#define __HIP_PLATFORM_AMD__\n#endif\n";
}

void add_alias(Buffer *lines, const NameRow *row)
{
    /* Code tests whether these are defined. */
    bool is_conditional = strcmp(row->table, "macros") == 0;

    if (is_conditional)
        buffer_format(lines, "#ifdef %s\n", row->replacement);
    else if (strncmp(row->cuda, "__", 2) == 0)
        buffer_format(lines, "#undef %s\n", row->cuda);
    buffer_format(lines, "#define %s %s\n%s", row->cuda, row->replacement,
                  is_conditional ? "#endif\n" : "");
}
