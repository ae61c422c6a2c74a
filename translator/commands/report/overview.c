#include "commands/report/overview.h"

#include "base/paths.h"

const Wording state_wordings[] = {
    [STATE_UNREADABLE] = {"unreadable", "Unreadable", "could not be read"},
    [STATE_BLOCKED] = {"blocked", "Blocked", "has errors"},
    [STATE_REVIEW] = {"review", "To review", "has warnings: results may differ"},
    [STATE_TRANSLATED] = {"translated", "Translated", "changed, with no error or warning"},
    [STATE_UNCHANGED] = {"unchanged", "Unchanged", "needs no change"},
    [STATE_EXCLUDED] = {"excluded", "Excluded", "left as it is, by --exclude"},
};

const Wording verdict_wordings[] = {
    [VERDICT_INCOMPLETE] = {"incomplete", "Not known: the run did not finish",
                            "A file could not be read or written, so this report is partial. The "
                            "run's messages name the file."},
    [VERDICT_UNTRANSLATED] = {"untranslated", "Nothing was translated",
                              "The run had no source to translate, or its target was NVIDIA."},
    [VERDICT_BLOCKED] = {"blocked", "Not yet: some places need work by hand",
                         "Cure the errors below, then check the warnings."},
    [VERDICT_REVIEW] = {"review", "Yes, once you have checked the warnings",
                        "cu2hip found nothing that stops the build, but results may differ at the "
                        "places below, and in files that it has not translated."},
    [VERDICT_READY] = {"ready", "Yes: no source needs work by hand",
                       "cu2hip found nothing that stops the build or changes results. It has not "
                       "compiled or run the code."},
};

/* A file needs one if it gets the link flag, or includes a header whose name starts so. */
static const struct KnownLibrary {
    const char *name, *link_flag, *header;
} known_libraries[] = {
    {"hipBLAS", "-lhipblas", NULL},     {"hipBLASLt", "-lhipblaslt", NULL},
    {"hipCUB", NULL, "cub/"},           {"hipFFT", "-lhipfft", NULL},
    {"hipRAND", "-lhiprand", "curand"}, {"hipRTC", "-lhiprtc", NULL},
    {"hipSOLVER", "-lhipsolver", NULL}, {"hipSPARSE", "-lhipsparse", NULL},
    {"RCCL", "-lrccl", NULL},           {"rocThrust", NULL, "thrust/"},
};

static FileState state_of(const ReportedFile *reported)
{
    if (reported->file->is_excluded)
        return STATE_EXCLUDED;
    if (reported->file->is_unreadable)
        return STATE_UNREADABLE;
    if (reported->counts[SEVERITY_ERROR])
        return STATE_BLOCKED;
    if (reported->counts[SEVERITY_WARNING])
        return STATE_REVIEW;
    return reported->file->is_changed ? STATE_TRANSLATED : STATE_UNCHANGED;
}

static int by_path(const void *a, const void *b)
{
    const ReportedFile *first = a, *second = b;

    return strcmp(first->file->relative, second->file->relative);
}

static void gather_files(Arena *arena, Overview *overview)
{
    Map by_name = {0};

    vec_each (file, &overview->project->files)
        if (is_source(*file) && !(*file)->is_context)
            vec_push(arena, &overview->files, (ReportedFile){.file = *file});
    vec_sort(&overview->files, by_path);
    vec_each (reported, &overview->files)
        map_put(arena, &by_name, str(reported->file->path), reported);
    vec_each (finding, &overview->project->findings) {
        ReportedFile *reported = map_get(&by_name, str(finding->path));

        overview->severity_counts[finding->severity]++;
        if (reported) {
            vec_push(arena, &reported->findings, finding);
            reported->counts[finding->severity]++;
        }
    }
    vec_each (reported, &overview->files) {
        reported->state = state_of(reported);
        overview->state_counts[reported->state]++;
    }
}

Cause *find_cause(const Overview *overview, const Finding *finding)
{
    vec_each (cause, &overview->causes)
        if (cause->first->id == finding->id && cause->first->severity == finding->severity &&
            strcmp(cause->first->cure, finding->cure) == 0)
            return cause;
    return NULL;
}

static int gravest_first(const void *a, const void *b)
{
    const Cause *first = a, *second = b;

    if (first->first->severity != second->first->severity)
        return first->first->severity > second->first->severity ? -1 : 1;
    if (first->places.count != second->places.count)
        return first->places.count > second->places.count ? -1 : 1;
    return first->first < second->first ? -1 : 1;
}

static void gather_causes(Arena *arena, Overview *overview)
{
    vec_each (reported, &overview->files) {
        vec_each (finding, &reported->findings) {
            Cause *cause = find_cause(overview, *finding);

            if (!cause) {
                vec_push(arena, &overview->causes, (Cause){.first = *finding});
                cause = vec_last(&overview->causes);
            }
            cause->file_count += !cause->places.count || vec_last(&cause->places)->file != reported;
            vec_push(arena, &cause->places, (Place){*finding, reported});
        }
    }
    vec_sort(&overview->causes, gravest_first);
}

static bool needs_library(const ProjectFile *file, const struct KnownLibrary *library)
{
    if (library->link_flag && strings_contain(&file->link_flags, library->link_flag))
        return true;
    if (!library->header || file->is_excluded)
        return false;
    vec_each (inclusion, &file->inclusions)
        if (!inclusion->file && str_starts_with(inclusion->name, library->header) &&
            liveness_of(reach_of_branch(file, inclusion->branch)) != DEAD)
            return true;
    return false;
}

static void add_library(Arena *arena, Overview *overview, const struct KnownLibrary *library)
{
    NeededLibrary needed = {.name = library->name};

    vec_each (reported, &overview->files)
        needed.file_count += needs_library(reported->file, library);
    if (library->link_flag && strings_contain(&overview->summary.link_flags, library->link_flag))
        needed.link_flag = library->link_flag;
    if (needed.file_count)
        vec_push(arena, &overview->libraries, needed);
}

static void gather_libraries(Arena *arena, Overview *overview)
{
    for (size_t i = 0; i < COUNT_OF(known_libraries); i++)
        add_library(arena, overview, &known_libraries[i]);
}

static Verdict verdict_of(const Overview *overview, bool is_complete)
{
    if (!is_complete)
        return VERDICT_INCOMPLETE;
    if (overview->project->settings->for_nvidia || !overview->summary.sources)
        return VERDICT_UNTRANSLATED;
    if (overview->severity_counts[SEVERITY_ERROR])
        return VERDICT_BLOCKED;
    if (overview->summary.copied_cuda.count || overview->summary.unfound.count)
        return VERDICT_REVIEW;
    return overview->severity_counts[SEVERITY_WARNING] ? VERDICT_REVIEW : VERDICT_READY;
}

Overview make_overview(Arena *arena, const Project *project, bool is_complete)
{
    const char *here = path_resolve(arena, "."), *root = project->root ? project->root : here;
    const char *below = path_below(here, root);
    Overview overview = {.project = project, .root = root, .summary = summarize(arena, project)};

    if (below)
        overview.root = *below ? below : ".";
    gather_files(arena, &overview);
    gather_causes(arena, &overview);
    gather_libraries(arena, &overview);
    for (DiagnosticId id = 0; id < DIAG_COUNT; id++)
        if (project->settings->silenced[id])
            vec_push(arena, &overview.silenced, diagnostic_rows[id].id);
    overview.verdict = verdict_of(&overview, is_complete);
    return overview;
}
