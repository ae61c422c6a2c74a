#include "unit/spellings.h"

#include "base/paths.h"
#include "tables/templates.h"
#include "unit/edits.h"

const char *include_spelling(const Unit *unit, const char *header)
{
    const char *folder = strcmp(header, ALIAS_HEADER) == 0 ? "" : "cu2hip/";
    const char *way = unit->file->way_to_support ? unit->file->way_to_support : ".";

    if (header[0] == '<')
        return header;
    if (unit->settings->support_on_include_path)
        return format(unit->arena, "<%s%s>", folder, header);
    return format(unit->arena, "\"%s%s\"", path_join(unit->arena, way, folder), header);
}

const char *support_include(const Unit *unit, const char *header)
{
    strings_add_once(&unit->file->arena, &unit->file->support_headers, header);
    return format(unit->arena, "#include %s\n", include_spelling(unit, header));
}

bool needs_platform(const Unit *unit)
{
    return is_reached_from(unit->file, FILE_HOST) || !is_reached_from(unit->file, FILE_CUDA);
}

/* Whether the file has, or is to get, the header wherever the token is compiled. */
static bool is_included_before(const Unit *unit, TokenId token, const char *header)
{
    const Source *source = unit->source;

    vec_each (provided, &unit->edits->provided) {
        bool serves = strcmp(provided->header, header) == 0 ||
                      (strcmp(header, PLATFORM_HEADER) == 0 && brings_platform(provided->header));

        if (serves && provided->token <= token &&
            branch_is_within(source, token_at(source, token)->branch,
                             token_at(source, provided->token)->branch))
            return true;
    }
    return false;
}

void include_before(Unit *unit, TokenId hash, const char *header)
{
    if (is_included_before(unit, hash + 2, header))
        return;
    insert_lines(unit, offset_before_line(unit->source, hash), support_include(unit, header));
    vec_push(unit->arena, &unit->edits->provided, (Need){.token = hash, .header = header});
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
