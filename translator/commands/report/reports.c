#include "commands/report/reports.h"

#include "base/files.h"
#include "base/paths.h"
#include "commands/report/changes.h"
#include "commands/report/overview.h"

#include <strings.h>
#include <unistd.h>

enum { SIGNATURE_WITHIN = 400 };

static const struct Format {
    const char *extension;
    const char *signature; /* Stands near the start of each report. */
    Str (*render)(Arena *arena, const Overview *overview);
} formats[] = {
    {".json", "\"format\": \"cu2hip-report\"", json_report},
    {".sarif", "\"name\": \"cu2hip\"", sarif_report},
    {".html", "<meta name=\"generator\" content=\"cu2hip\">", html_report},
};

static const struct Format *format_of(const char *path)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (strcasecmp(path_extension(path), formats[i].extension) == 0)
            return &formats[i];
    return NULL;
}

bool check_report_name(const char *path)
{
    return format_of(path) ||
           complain("--report takes a name that ends in .json, .sarif or .html, not '%s'", path);
}

static bool is_free_for(const char *path, const struct Format *kind)
{
    return is_free_or_starts_with(path, kind->signature, SIGNATURE_WITHIN);
}

/* An earlier report in the input tree is no input. */
static bool is_input(Arena *arena, const Reports *reports, const char *resolved,
                     const struct Format *kind)
{
    const ProjectFile *file = map_get(&reports->output->project->by_path, str(resolved));
    const char *build = reports->options->build_folder;

    if (file)
        return is_source(file) || !is_free_for(resolved, kind);
    vec_each (map, &reports->options->maps)
        if (strcmp(resolved, path_resolve(arena, *map)) == 0)
            return true;
    if (build && is_folder(build))
        build = path_join(arena, build, "compile_commands.json");
    return build && strcmp(resolved, path_resolve(arena, build)) == 0;
}

static bool is_output(Arena *arena, const Reports *reports, const char *resolved,
                      const struct Format *kind)
{
    const Output *output = reports->output;
    const char *below =
        output->path ? path_below(path_resolve(arena, output->path), resolved) : NULL;

    if (!below || !*below)
        return below;
    return output->project->root &&
           is_input(arena, reports, path_join(arena, output->project->root, below), kind);
}

static bool may_write(Arena *arena, const Reports *reports, const char *path)
{
    const char *resolved = path_resolve(arena, path);

    if (access(path, F_OK) == 0 && !is_regular_file(path))
        return complain("the report '%s' must be a plain file", path);
    if (is_input(arena, reports, resolved, format_of(path)))
        return complain("the report '%s' would overwrite an input; choose another name", path);
    if (is_output(arena, reports, resolved, format_of(path)))
        return complain("the report '%s' would overwrite an output; choose another name", path);
    return reports->options->forces || is_free_for(resolved, format_of(path)) ||
           complain("'%s' is no report of cu2hip's; choose another name, or give --force", path);
}

bool prepare_reports(const Reports *reports)
{
    vec_each (path, &reports->options->reports)
        if (!may_write(&reports->output->project->arena, reports, *path))
            return false;
    return true;
}

bool deliver_and_record(void *context, ProjectFile *file, Str original, Str translated)
{
    const Reports *reports = context;
    bool has_page = false;

    vec_each (path, &reports->options->reports)
        has_page |= format_of(*path)->render == html_report;
    if (reports->options->reports.count && file->is_changed)
        record_changes(file, original, translated, has_page);
    return deliver_to_output(reports->output, file, original, translated);
}

static bool write_report(Arena *arena, const Overview *overview, const char *path)
{
    Str text = format_of(path)->render(arena, overview);

    if (!text.data)
        return complain("there is not enough memory for the report '%s'", path);
    /* Writing through a link keeps the link. */
    return write_file(path_resolve(arena, path), text, default_file_mode());
}

bool write_reports(const Reports *reports, bool is_complete)
{
    if (!reports->options->reports.count)
        return true;

    Arena arena = {0};
    Overview overview = make_overview(&arena, reports->output->project, is_complete);
    bool done = true;

    /* The survey may have found more inputs since prepare_reports(). */
    vec_each (path, &reports->options->reports)
        done &= may_write(&arena, reports, *path) && write_report(&arena, &overview, *path);
    arena_free(&arena);
    return done;
}
