/* Decides whether a rule's finding is said, where, and how gravely. */
#include "unit/report.h"

#include "unit/usage.h"
#include "unit/used_names.h"

enum { LONGEST_SHOWN_LINE = 400, DEEPEST_MACRO_USE = 16 };

static Finding place_of(const Unit *unit, TokenId token)
{
    const Source *source = unit->source;
    uint32_t offset = token_at(source, token)->start, line = line_at_offset(source, offset);
    Str text = line_text(source, line);

    return (Finding){
        .path = unit->file->path,
        .line = line,
        .column = offset - source->line_starts.items[line - 1] + 1,
        .line_text = text.length <= LONGEST_SHOWN_LINE ? str_copy(&unit->file->arena, text) : NULL,
    };
}

static bool names_diagnostic(Str comment, DiagnosticId id)
{
    const char *after = memmem(comment.data, comment.length, "cu2hip:", strlen("cu2hip:"));
    Str rest = str_slice(comment, (size_t)(after - comment.data), comment.length);
    bool is_ignoring = false;

    for (Str word; str_split(&rest, ' ', &word);) {
        while (word.length && strchr(",*/", word.data[word.length - 1]))
            word.length--;
        if (is_ignoring && str_is(word, diagnostic_rows[id].id))
            return true;
        is_ignoring |= str_is_one_of(word, "ignore cu2hip:ignore");
    }
    return false;
}

/* The comment stands on the line, or alone on the line before. */
static bool is_ignored(const Source *source, uint32_t line, DiagnosticId id)
{
    vec_each (comment, &source->ignore_comments) {
        uint32_t start = (uint32_t)(comment->data - source->bytes.data);
        uint32_t its_line = line_at_offset(source, start);
        Str text = line_text(source, its_line);
        bool is_alone = text.data + strspn(text.data, " \t") == comment->data;

        if ((its_line == line || (is_alone && its_line + 1 == line)) &&
            names_diagnostic(*comment, id))
            return true;
    }
    return false;
}

static void say(const Settings *settings, ProjectFile *file, const PendingFinding *pending)
{
    Finding finding = pending->finding;
    Reach reach = pending->reach;
    Liveness liveness = pending->is_device_only ? reach.in_pass[PASS_DEVICE] : liveness_of(reach);

    if (liveness == DEAD || file->is_context)
        return;
    if (liveness == MAYBE_LIVE && finding.severity == SEVERITY_ERROR) {
        finding.severity = SEVERITY_WARNING;
        finding.message =
            format(&file->arena, "%s, if this is compiled: that depends on %s", finding.message,
                   reach.open_macro ? reach.open_macro : "who includes it");
    }
    if (settings->warnings_are_errors && finding.severity == SEVERITY_WARNING)
        finding.severity = SEVERITY_ERROR;
    vec_push(&file->arena, &file->findings, finding);
}

static Str macro_around(const Unit *unit, TokenId token)
{
    const Source *source = unit->source;

    if (!in_macro_body(source, token))
        return str("");

    Str name = token_text(source, directive_of(source, token)->span.first + 2);

    return (Str){str_copy(&unit->file->arena, name), name.length};
}

void report(Unit *unit, TokenId token, Report what, const char *pattern, ...)
{
    for (; unit->outer; unit = unit->outer)
        token = unit->outer_token;
    if (unit->settings->silenced[what.id] || liveness_of(reach_at(unit, token)) == DEAD ||
        (is_ported(unit, token) && !what.is_about_ported))
        return;

    ProjectFile *file = unit->file;
    PendingFinding pending = {.finding = place_of(unit, token),
                              .reach = reach_at(unit, token),
                              .is_device_only = what.is_device_only,
                              .macro = macro_around(unit, token)};
    Buffer message = {.arena = &file->arena};
    va_list arguments;
    Answer is_used = what.has_stand_in ? is_ever_used(unit, token) : ANSWER_YES;

    if (is_used == ANSWER_NO || is_ignored(unit->source, pending.finding.line, what.id))
        return;
    va_start(arguments, pattern);
    buffer_vformat(&message, pattern, arguments);
    va_end(arguments);
    pending.finding.id = what.id;
    pending.finding.severity = what.is_certain ? SEVERITY_ERROR : diagnostic_rows[what.id].severity;
    pending.finding.has_stand_in = what.has_stand_in;
    if (is_used == ANSWER_UNKNOWN) {
        pending.finding.severity = SEVERITY_WARNING;
        buffer_add_text(&message, "; the compiler stops if this is ever used");
    }
    pending.finding.message = message.data;
    pending.finding.cure =
        what.cure ? str_copy(&file->arena, str(what.cure)) : diagnostic_rows[what.id].cure;
    if (pending.macro.length)
        vec_push(&file->arena, &file->macro_findings, pending);
    else
        say(unit->settings, file, &pending);
}

static bool reaches_further(Reach reach, const Reach *other)
{
    return !other || reach.in_pass[PASS_HOST] > other->in_pass[PASS_HOST] ||
           reach.in_pass[PASS_DEVICE] > other->in_pass[PASS_DEVICE];
}

static void note_macro_use(Unit *unit, TokenId token, const Macro *macro, Map *best_reach)
{
    MacroUse use = {.name = macro->name, .reach = reach_at(unit, token)};

    if (liveness_of(use.reach) == DEAD || is_ported(unit, token))
        return;
    if (in_macro_body(unit->source, token)) {
        use.within = macro_around(unit, token);
    } else if (reaches_further(use.reach, map_get(best_reach, use.name))) {
        use.place = place_of(unit, token);
        for (DiagnosticId id = 0; unit->source->ignore_comments.count && id < DIAG_COUNT; id++)
            use.ignored |= (uint64_t)is_ignored(unit->source, use.place.line, id) << id;
        if (!use.ignored)
            map_put(unit->arena, best_reach, use.name,
                    arena_grow(unit->arena, &use.reach, sizeof use.reach, sizeof use.reach));
    } else {
        return;
    }
    vec_push(&unit->file->arena, &unit->file->macro_uses, use);
}

void note_macro_uses(Unit *unit)
{
    const Source *source = unit->source;
    Map best_reach = {0};

    for (TokenId id = 1; id < source->tokens.count; id++) {
        const Token *token = token_at(source, id);

        if (token->kind != TOKEN_IDENTIFIER || is_claimed(unit, id) ||
            (token->directive && !in_macro_body(source, id)))
            continue;

        const Macro *macro = map_get_hashed(&unit->project->macros, token->text, token->hash);

        if (macro)
            note_macro_use(unit, id, macro, &best_reach);
    }
}

/* The uses of one macro's name, in all files. */
typedef struct {
    ProjectFile *file;
    const MacroUse *use;
    const PendingFinding *last_followed; /* Keeps a finding from coming by twice. */
} Site;
typedef VEC(Site) Sites;

static Map index_uses(Project *project)
{
    Map sites_by_name = {0};

    vec_each (file, &project->files) {
        vec_each (use, &(*file)->macro_uses) {
            Sites *sites = map_get(&sites_by_name, use->name);

            if (!sites) {
                sites = arena_new(&project->arena, Sites, 1);
                map_put(&project->arena, &sites_by_name, use->name, sites);
            }
            vec_push(&project->arena, sites, (Site){.file = *file, .use = use});
        }
    }
    return sites_by_name;
}

typedef struct {
    Project *project;
    Map sites_by_name;
    const PendingFinding *found;
} Follower;

static void say_at_use(const Follower *follower, const Site *site, Reach reach)
{
    PendingFinding pending = *follower->found;
    Finding *finding = &pending.finding;
    const Finding *place = &site->use->place;

    if (site->use->ignored >> finding->id & 1)
        return;
    finding->origin = format(&site->file->arena, "%s:%u:%u, in the macro '%.*s'", finding->path,
                             finding->line, finding->column, STR_ARG(pending.macro));
    finding->path = place->path;
    finding->line = place->line;
    finding->column = place->column;
    finding->line_text = place->line_text;
    pending.reach = reach;
    say(follower->project->settings, site->file, &pending);
}

static void follow_uses(const Follower *follower, const ProjectFile *definer, Str macro,
                        Reach reach, int depth)
{
    Sites *sites = map_get(&follower->sites_by_name, macro);

    if (!sites || depth > DEEPEST_MACRO_USE)
        return;
    vec_each (site, sites) {
        if (site->last_followed == follower->found || !files_share_unit(site->file, definer))
            continue;
        site->last_followed = follower->found;

        Reach both = reach_of_both(reach, site->use->reach);

        if (site->use->within.length)
            follow_uses(follower, site->file, site->use->within, both, depth + 1);
        else
            say_at_use(follower, site, both);
    }
}

static int by_place(const void *a, const void *b)
{
    const Finding *first = a, *second = b;

    if (first->line != second->line)
        return first->line < second->line ? -1 : 1;
    if (first->column != second->column)
        return first->column < second->column ? -1 : 1;
    return strcmp(first->message, second->message);
}

/* A note about speed is said once for each cause, which its cure names. */
static bool is_news(Project *project, Map *noted, const Finding *finding)
{
    if (finding->severity != SEVERITY_NOTE)
        return true;
    if (map_get(noted, str(finding->cure)))
        return false;
    map_put(&project->arena, noted, str(finding->cure), noted);
    return true;
}

void gather_findings(Project *project)
{
    Follower follower = {project, index_uses(project), NULL};
    Map noted = {0};

    vec_each (file, &project->files) {
        vec_each (pending, &(*file)->macro_findings) {
            follower.found = pending;
            follow_uses(&follower, *file, pending->macro, pending->reach, 0);
        }
    }
    drop_unused_notes(project);
    vec_each (file, &project->files) {
        Findings *findings = &(*file)->findings;

        vec_sort(findings, by_place);
        vec_each (finding, findings)
            if (!project->settings->silenced[finding->id] &&
                (finding == findings->items || by_place(finding - 1, finding) != 0) &&
                is_news(project, &noted, finding))
                vec_push(&project->arena, &project->findings, *finding);
    }
}
