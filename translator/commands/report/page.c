/* The report for people: fills the @SLOTS@ of templates/report/page.html. Whatever comes from a
 * user's files passes through html(). */
#include "base/paths.h"
#include "tables/templates.h"
#include "commands/report/overview.h"
#include "commands/report/unicode.h"

enum { MOST_OPEN_PLACES = 3, MOST_OPEN_FILES = 3 };

static const char *counted(Arena *arena, size_t count, const char *noun)
{
    return format(arena, "%zu %s%s", count, noun, count == 1 ? "" : "s");
}

static void add_style(Buffer *out, const Overview *overview)
{
    (void)overview;
    buffer_add(out, find_template("report/page.css")->text);
}

static void add_script(Buffer *out, const Overview *overview)
{
    (void)overview;
    buffer_add(out, find_template("report/page.js")->text);
}

static void add_name(Buffer *out, const Overview *overview)
{
    const char *name = overview->files.count == 1
                           ? overview->files.items[0].file->relative
                           : path_base(path_resolve(out->arena, overview->root));

    add_html(out, str(name));
}

static void add_settings(Buffer *out, const Overview *overview)
{
    const Settings *settings = overview->project->settings;

    buffer_format(out, "cu2hip %s --target=%s --warp=%s --cuda-arch=sm_%d%s%s", release_version(),
                  settings->for_nvidia ? "nvidia" : "amd", settings->native_warp ? "native" : "32",
                  settings->cuda_level / 10, settings->single_source ? " --single-source" : "",
                  settings->warnings_are_errors ? " -Werror" : "");
    vec_each (id, &overview->silenced)
        buffer_format(out, " -Wno-%s", *id);
}

static void add_verdict(Buffer *out, const Overview *overview)
{
    const Wording *verdict = &verdict_wordings[overview->verdict];
    const size_t *states = overview->state_counts, *counts = overview->severity_counts;

    buffer_format(out, "<section id=verdict class=%s><h2>%s</h2><p>%s</p><p>", verdict->key,
                  verdict->title, verdict->meaning);
    if (overview->verdict != VERDICT_UNTRANSLATED)
        buffer_format(out, "<b>%zu of %s</b> with no error or warning. ",
                      states[STATE_TRANSLATED] + states[STATE_UNCHANGED],
                      counted(out->arena, overview->summary.sources, "source"));
    if (overview->causes.count)
        buffer_format(out, "%s, %s and %s, from %s.",
                      counted(out->arena, counts[SEVERITY_ERROR], "error"),
                      counted(out->arena, counts[SEVERITY_WARNING], "warning"),
                      counted(out->arena, counts[SEVERITY_NOTE], "note"),
                      counted(out->arena, overview->causes.count, "cause"));
    buffer_add_text(out, "</p></section>");
}

static void add_chart(Buffer *out, const Overview *overview)
{
    buffer_add_text(out, "<div id=chart aria-hidden=true>");
    for (FileState state = 0; state < STATE_COUNT; state++)
        if (overview->state_counts[state])
            buffer_format(out, "<span class=%s style=\"flex-grow:%zu\"></span>",
                          state_wordings[state].key, overview->state_counts[state]);
    buffer_add_text(out, "</div>\n<table id=legend>");
    for (FileState state = 0; state < STATE_COUNT; state++) {
        const Wording *wording = &state_wordings[state];

        if (overview->state_counts[state])
            buffer_format(out, "<tr class=%s><th><i></i>%s<td class=count>%zu<td>%s</tr>\n",
                          wording->key, wording->title, overview->state_counts[state],
                          wording->meaning);
    }
    buffer_add_text(out, "</table>");
}

static void add_flags(Buffer *out, const char *title, Strings flags)
{
    if (!flags.count)
        return;
    buffer_format(out, "<p>%s<code>", title);
    vec_each (flag, &flags)
        buffer_format(out, " <span>%s</span>", html(out->arena, *flag));
    buffer_add_text(out, "</code></p>\n");
}

static void add_paths(Buffer *out, const char *title, Strings paths)
{
    if (!paths.count)
        return;
    buffer_format(out, "<details><summary>%s: %zu</summary><ul>", title, paths.count);
    vec_each (path, &paths)
        buffer_format(out, "<li><code>%s</code></li>\n", html(out->arena, *path));
    buffer_add_text(out, "</ul></details>\n");
}

static void add_needs(Buffer *out, const Overview *overview)
{
    const Summary *summary = &overview->summary;

    buffer_format(out, "<p><b>ROCm %s</b> or later, with the HIP runtime%s</p><ul id=libraries>",
                  summary->least_rocm, overview->libraries.count ? " and:" : ".");
    vec_each (library, &overview->libraries)
        buffer_format(out, "<li><b>%s</b> <small>%s</small></li>\n", library->name,
                      counted(out->arena, library->file_count, "file"));
    buffer_add_text(out, "</ul>\n");
    add_flags(out, "Compile with", summary->compiler_flags);
    add_flags(out, "Link with", summary->link_flags);
    add_paths(out, "Build files that still name nvcc", summary->build_files);
    add_paths(out, "Other files with CUDA in them, not translated", summary->copied_cuda);
    add_paths(out, "Headers that were not found", summary->unfound);
    add_paths(out, "Built, installed or ignored by git, and left out", summary->passed_over);
    add_paths(out, "Links out of the tree, not followed", summary->outward_links);
}

/* A cure has `code` in backquotes. */
static void add_prose(Buffer *out, const char *text)
{
    bool is_paired = str_count(str(text), '`') % 2 == 0, is_code = false;

    if (!is_paired) {
        add_html(out, str(text));
        return;
    }
    for (Str rest = str(text), part; str_split(&rest, '`', &part); is_code = !is_code) {
        buffer_add_text(out, is_code ? "<code>" : "");
        add_html(out, part);
        buffer_add_text(out, is_code ? "</code>" : "");
    }
}

static void add_place(Buffer *out, const Overview *overview, const Place *place)
{
    const Finding *finding = place->finding;
    const char *source = finding->line_text;

    buffer_format(out, "<li><a href=\"#file-%td\">%s:%u</a> <span class=message>%s</span>",
                  place->file - overview->files.items,
                  html(out->arena, place->file->file->relative), finding->line,
                  html(out->arena, finding->message));
    if (finding->origin)
        buffer_format(out, " <small>from %s</small>", html(out->arena, finding->origin));
    if (source)
        buffer_format(out, "<pre>%s</pre>", html(out->arena, source + strspn(source, " \t")));
    buffer_add_text(out, "</li>\n");
}

static bool has_other_messages(const Cause *cause)
{
    vec_each (place, &cause->places)
        if (strcmp(place->finding->message, cause->first->message) != 0)
            return true;
    return false;
}

static void add_cause(Buffer *out, const Overview *overview, const Cause *cause)
{
    const Finding *first = cause->first;
    const char *severity = severity_name(first->severity);

    buffer_format(out, "<article id=cause-%td class=\"cause %s\"><h3><b class=tag>%s</b> %s%s</h3>",
                  cause - overview->causes.items, severity, severity,
                  html(out->arena, first->message),
                  has_other_messages(cause) ? " <small>and the like</small>" : "");
    buffer_add_text(out, "<p class=cure>");
    add_prose(out, first->cure);
    buffer_format(out,
                  "</p><details%s><summary>%s in %s <small><code>cu2hip explain %s</code></small>"
                  "</summary><ul class=places>\n",
                  cause->places.count <= MOST_OPEN_PLACES ? " open" : "",
                  counted(out->arena, cause->places.count, "place"),
                  counted(out->arena, cause->file_count, "file"), diagnostic_rows[first->id].id);
    vec_each (place, &cause->places)
        add_place(out, overview, place);
    buffer_add_text(out, "</ul></details></article>\n");
}

static void add_causes(Buffer *out, const Overview *overview)
{
    if (!overview->causes.count)
        buffer_add_text(out, "<p>No findings.</p>");
    vec_each (cause, &overview->causes)
        add_cause(out, overview, cause);
}

static void add_file_heading(Buffer *out, const ReportedFile *reported)
{
    const ProjectFile *file = reported->file;

    buffer_format(out, "<i title=\"%s\"></i><span class=path>%s</span><small>",
                  state_wordings[reported->state].title, html(out->arena, file->relative));
    for (int severity = SEVERITY_ERROR; severity >= SEVERITY_NOTE; severity--)
        if (reported->counts[severity])
            buffer_format(out, "%s · ",
                          counted(out->arena, reported->counts[severity], severity_name(severity)));
    if (file->is_changed)
        buffer_format(out, "−%zu +%zu</small>", file->lines_removed, file->lines_added);
    else
        buffer_format(out, "%s</small>",
                      reported->findings.count ? "unchanged" : state_wordings[reported->state].key);
}

static void add_file_findings(Buffer *out, const Overview *overview, const ReportedFile *reported)
{
    buffer_add_text(out, "<ul>");
    vec_each (each, &reported->findings) {
        const Finding *finding = *each;
        const char *severity = severity_name(finding->severity);

        buffer_format(out,
                      "<li class=%s><b class=tag>%s</b> line %u: %s "
                      "<a href=\"#cause-%td\">cure</a></li>\n",
                      severity, severity, finding->line, html(out->arena, finding->message),
                      find_cause(overview, finding) - overview->causes.items);
    }
    buffer_add_text(out, "</ul>");
}

static void add_file(Buffer *out, const Overview *overview, const ReportedFile *reported)
{
    const char *state = state_wordings[reported->state].key, *rows = reported->file->side_by_side;

    if (!rows && !reported->findings.count) {
        buffer_format(out, "<div class=\"file %s\"><p>", state);
        add_file_heading(out, reported);
        buffer_add_text(out, "</p></div>\n");
        return;
    }
    buffer_format(out, "<details id=file-%td class=\"file %s\"%s><summary>",
                  reported - overview->files.items, state,
                  overview->files.count <= MOST_OPEN_FILES ? " open" : "");
    add_file_heading(out, reported);
    buffer_add_text(out, "</summary>");
    if (reported->findings.count)
        add_file_findings(out, overview, reported);
    if (rows)
        buffer_format(out,
                      "<table class=changes><col><col><col><col><thead><tr><th colspan=2>CUDA"
                      "<th colspan=2>HIP<tbody>\n%s</table>",
                      rows);
    buffer_add_text(out, "</details>\n");
}

static void add_files(Buffer *out, const Overview *overview)
{
    for (FileState state = 0; state < STATE_COUNT; state++)
        vec_each (reported, &overview->files)
            if (reported->state == state)
                add_file(out, overview, reported);
}

static void add_state_choices(Buffer *out, const Overview *overview)
{
    for (FileState state = 0; state < STATE_COUNT; state++)
        if (overview->state_counts[state])
            buffer_format(out, "<option value=%s>%s</option>", state_wordings[state].key,
                          state_wordings[state].title);
}

static const struct {
    const char *name;
    void (*fill)(Buffer *out, const Overview *overview);
} slots[] = {
    {"STYLE", add_style},       {"SCRIPT", add_script},   {"NAME", add_name},
    {"SETTINGS", add_settings}, {"VERDICT", add_verdict}, {"CHART", add_chart},
    {"NEEDS", add_needs},       {"CAUSES", add_causes},   {"STATES", add_state_choices},
    {"FILES", add_files},
};

Str html_report(Arena *arena, const Overview *overview)
{
    Buffer page = {.arena = arena};
    Str rest = find_template("report/page.html")->text, part;

    while (str_split(&rest, '@', &part)) {
        buffer_add(&page, part);
        if (str_split(&rest, '@', &part))
            for (size_t i = 0; i < COUNT_OF(slots); i++)
                if (str_is(part, slots[i].name))
                    slots[i].fill(&page, overview);
    }
    return buffer_text(&page);
}
