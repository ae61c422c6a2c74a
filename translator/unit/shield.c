#include "unit/shield.h"

#include "tables/templates.h"

#include <ctype.h>

/* ROCm's libraries use these, and NVIDIA's headers do not. */
static const char words_of_rocm[] = "real imag T";

/* The headers use such a name as the macro that the system, ROCm or the user makes it. */
static bool is_meant_as_macro(Str name)
{
    bool is_upper_case = true;

    for (size_t at = 0; at < name.length; at++)
        is_upper_case &= !islower((unsigned char)name.data[at]);
    return (is_upper_case && name.length > 2) || name.data[0] == '_' ||
           str_starts_with(name, "hip") || str_starts_with(name, "cu2hip") ||
           str_is_one_of(name, "assert offsetof errno stderr stdout bool true false");
}

static bool may_clash(const Project *project)
{
    vec_each (file, &project->files)
        vec_each (macro, &(*file)->macros)
            if (!is_meant_as_macro(macro->name))
                return true;
    vec_each (macro, &project->given_macros)
        if (!is_meant_as_macro(macro->name))
            return true;
    return false;
}

static void note_word(Project *project, Str word, const Template *header, Map *noted)
{
    if (is_meant_as_macro(word) || !map_get(&project->macros, word) || map_get(noted, word))
        return;
    map_put(&project->arena, noted, word, project);
    vec_push(&project->arena, &project->clashes, (Clashing){word, header});
}

static void note_words(Project *project, Str text, const Template *header)
{
    const char *cursor = text.data, *limit = cursor + text.length;
    Map noted = {0};

    while (cursor < limit) {
        const char *start = cursor;

        if (lex_token(&cursor, limit) == TOKEN_IDENTIFIER)
            note_word(project, (Str){start, (size_t)(cursor - start)}, header, &noted);
    }
}

void find_clashing_macros(Project *project)
{
    if (!may_clash(project))
        return;
    note_words(project, str(words_of_rocm), NULL);
    for (size_t i = 0; i < templates_count; i++)
        if (support_header_named(str(templates[i].path)))
            note_words(project, templates[i].text, &templates[i]);
}

static bool comes_from_rocm(const char *header)
{
    return str_starts_with(str(header), "<hip") || str_starts_with(str(header), "<roc") ||
           str_starts_with(str(header), "api/") || str_starts_with(str(header), "complex");
}

static bool is_in_the_way(const Clashing *clash, Strings headers, const bool *is_reached)
{
    if (clash->header)
        return is_reached[clash->header - templates];
    vec_each (header, &headers)
        if (comes_from_rocm(*header) && !str_starts_with(str(*header), "<hip/hip_runtime"))
            return true;
    return false;
}

Shield shield_for(const Unit *unit, uint32_t offset, Strings headers)
{
    Viewpoint from = {
        .project = unit->project, .file = unit->file, .offset = offset, .pass = PASS_DEVICE};
    Buffer before = {.arena = unit->arena}, after = {.arena = unit->arena};
    const bool *is_reached = NULL;
    Map hidden = {0};

    vec_each (clash, &unit->project->clashes) {
        if (map_get(&hidden, clash->macro) || !macro_state(&from, clash->macro).possible ||
            renamed_macro(unit, clash->macro))
            continue;
        is_reached = is_reached ? is_reached : templates_reached_from(unit->arena, headers);
        if (!is_in_the_way(clash, headers, is_reached))
            continue;
        map_put(unit->arena, &hidden, clash->macro, &hidden);
        buffer_format(&before, "#pragma push_macro(\"%.*s\")\n#undef %.*s\n", STR_ARG(clash->macro),
                      STR_ARG(clash->macro));
        buffer_format(&after, "#pragma pop_macro(\"%.*s\")\n", STR_ARG(clash->macro));
    }
    return (Shield){buffer_text(&before).data, buffer_text(&after).data};
}
