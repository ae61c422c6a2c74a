/* Reports names in the style of a CUDA library that neither the tables nor the project know. They
 * are newer than the tables, or misspelt, and AMD's compiler will not find them. */
#include "rules/rules.h"
#include "survey/library_style.h"
#include "tables/templates.h"

/* Such a header may declare anything. One in angle brackets is taken for the system's, unless its
 * name speaks of GPUs. One of NVIDIA's that has no twin is reported already. */
static bool includes_unseen_header(const ProjectFile *file)
{
    vec_each (inclusion, &file->inclusions) {
        const char *name = inclusion->name.data;
        const IncludeRow *row = find_include_row(inclusion->name);

        if (!inclusion->file && !(row && row->replacements) &&
            !support_header_named(inclusion->name) &&
            (inclusion->is_quoted || strcasestr(name, "cu") || strcasestr(name, "gpu")))
            return true;
    }
    return false;
}

static bool unit_has_unseen_header(const ProjectFile *file)
{
    each_file_in (reached, &file->reaches)
        if (includes_unseen_header(*reached))
            return true;
    each_file_in (includer, &file->reached_by)
        if (includes_unseen_header(*includer))
            return true;
    return false;
}

/* Whether a macro has a part of the name beside ##, so that it may declare it. */
static bool may_be_pasted(Unit *unit, Str name)
{
    each_file_in (file, &unit->file->reaches) {
        vec_each (macro, &(*file)->macros) {
            if (!macro->body.data || !str_contains(macro->body, "##"))
                continue;

            Pieces body = lex_pieces(unit->arena, macro->body);

            for (size_t at = 1; at + 1 < body.count; at++)
                if (str_is(body.items[at].text, "##") &&
                    (str_starts_with(name, str_copy(unit->arena, body.items[at - 1].text)) ||
                     str_ends_with(name, str_copy(unit->arena, body.items[at + 1].text))))
                    return true;
        }
    }
    return false;
}

static bool is_known(const Project *project, Str name)
{
    return map_get(&project->macros, name) || map_get(&project->styled_names, name);
}

void report_unknown_names(Unit *unit)
{
    const Source *source = unit->source;
    Map judged = {0};

    for (TokenId id = 1; !unit->outer && id < source->tokens.count; id++) {
        Str name = token_text(source, id);

        if (!is_unlisted_library_name(source, id) || is_claimed(unit, id) ||
            is_known(unit->project, name) || map_get(&judged, name) || is_ported(unit, id) ||
            liveness_of(reach_at(unit, id)) != LIVE)
            continue;
        if (judged.count == 0 && unit_has_unseen_header(unit->file))
            return;
        map_put(unit->arena, &judged, name, unit);
        if (!may_be_pasted(unit, name))
            report(
                unit, id, (Report){.id = DIAG_UNKNOWN_NAME},
                "'%.*s' looks like a name of CUDA's, but neither cu2hip nor the project knows it",
                STR_ARG(name));
    }
}
