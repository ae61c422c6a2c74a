/* The report for programs. docs/report.md describes each field; a field that changes its meaning
 * or goes away raises the format's version. */
#include "tables/templates.h"
#include "commands/report/overview.h"
#include "commands/report/unicode.h"

enum { FORMAT_VERSION = 1 };

static json_t *number(size_t value)
{
    return json_integer((json_int_t)value);
}

static json_t *severity_counts(const size_t *counts)
{
    return json_pack("{so so so}", "errors", number(counts[SEVERITY_ERROR]), "warnings",
                     number(counts[SEVERITY_WARNING]), "notes", number(counts[SEVERITY_NOTE]));
}

static json_t *settings_of(Arena *arena, const Overview *overview)
{
    const Settings *settings = overview->project->settings;
    json_t *object = json_object();

    json_object_set_new(object, "target", json_text(settings->for_nvidia ? "nvidia" : "amd"));
    json_object_set_new(object, "warp", json_text(settings->native_warp ? "native" : "32"));
    json_object_set_new(object, "cuda_arch",
                        json_text(format(arena, "sm_%d", settings->cuda_level / 10)));
    json_object_set_new(object, "single_source", json_boolean(settings->single_source));
    json_object_set_new(object, "warnings_are_errors", json_boolean(settings->warnings_are_errors));
    json_object_set_new(object, "silenced", json_texts(overview->silenced));
    return object;
}

static json_t *totals_of(const Overview *overview)
{
    json_t *totals = severity_counts(overview->severity_counts), *states = json_object();

    for (FileState state = 0; state < STATE_COUNT; state++)
        json_object_set_new(states, state_wordings[state].key,
                            number(overview->state_counts[state]));
    json_object_set_new(totals, "files", states);
    return totals;
}

static json_t *needs_of(const Overview *overview)
{
    const Summary *summary = &overview->summary;
    json_t *needs = json_object(), *libraries = json_array();

    vec_each (library, &overview->libraries)
        json_array_append_new(libraries,
                              json_pack("{ss ss? so}", "name", library->name, "link_flag",
                                        library->link_flag, "files", number(library->file_count)));
    json_object_set_new(needs, "rocm", json_text(summary->least_rocm));
    json_object_set_new(needs, "libraries", libraries);
    json_object_set_new(needs, "link_flags", json_texts(summary->link_flags));
    json_object_set_new(needs, "compiler_flags", json_texts(summary->compiler_flags));
    json_object_set_new(needs, "build_files", json_texts(summary->build_files));
    json_object_set_new(needs, "links_not_followed", json_texts(summary->outward_links));
    json_object_set_new(needs, "other_cuda_files", json_texts(summary->copied_cuda));
    json_object_set_new(needs, "headers_not_found", json_texts(summary->unfound));
    json_object_set_new(needs, "left_out", json_texts(summary->passed_over));
    return needs;
}

static json_t *file_entry(const ReportedFile *reported)
{
    json_t *entry = json_object();

    json_object_set_new(entry, "path", json_text(reported->file->relative));
    json_object_set_new(entry, "state", json_text(state_wordings[reported->state].key));
    json_object_set_new(entry, "lines_removed", number(reported->file->lines_removed));
    json_object_set_new(entry, "lines_added", number(reported->file->lines_added));
    json_object_update_new(entry, severity_counts(reported->counts));
    return entry;
}

static json_t *finding_entry(const ReportedFile *reported, const Finding *finding)
{
    json_t *entry = json_object();

    json_object_set_new(entry, "id", json_text(diagnostic_rows[finding->id].id));
    json_object_set_new(entry, "severity", json_text(severity_name(finding->severity)));
    json_object_set_new(entry, "path", json_text(reported->file->relative));
    json_object_set_new(entry, "line", number(finding->line));
    json_object_set_new(entry, "column", number(finding->column));
    json_object_set_new(entry, "message", json_text(finding->message));
    json_object_set_new(entry, "cure", json_text(finding->cure));
    json_object_set_new(entry, "source", json_text(finding->line_text));
    json_object_set_new(entry, "origin", json_text(finding->origin));
    return entry;
}

Str json_report(Arena *arena, const Overview *overview)
{
    json_t *files = json_array(), *findings = json_array();
    json_t *whole = json_pack("{ss si ss}", "format", "cu2hip-report", "format_version",
                              FORMAT_VERSION, "cu2hip_version", release_version());

    vec_each (reported, &overview->files) {
        json_array_append_new(files, file_entry(reported));
        vec_each (finding, &reported->findings)
            json_array_append_new(findings, finding_entry(reported, *finding));
    }
    json_object_set_new(whole, "verdict", json_text(verdict_wordings[overview->verdict].key));
    json_object_set_new(whole, "root", json_text(overview->root));
    json_object_set_new(whole, "settings", settings_of(arena, overview));
    json_object_set_new(whole, "totals", totals_of(overview));
    json_object_set_new(whole, "needs", needs_of(overview));
    json_object_set_new(whole, "files", files);
    json_object_set_new(whole, "findings", findings);
    return dump_json(arena, whole);
}
