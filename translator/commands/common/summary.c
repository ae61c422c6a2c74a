#include "commands/common/summary.h"

#include "base/files.h"
#include "base/paths.h"
#include "survey/cuda_signs.h"
#include "survey/passed_over.h"
#include "tables/templates.h"
#include "write/findings.h"

#include <stdio.h>

enum { MOST_LISTED_FILES = 10 };

static bool is_build_file(const char *path)
{
    Str name = str(path_base(path));

    return str_starts_with(name, "Makefile") ||
           str_is_one_of(name, "makefile GNUmakefile CMakeLists.txt SConstruct SConscript setup.py "
                               "meson.build build.ninja BUILD BUILD.bazel configure.ac build.rs") ||
           str_is_one_of(str(path_extension(path)), ".mk .make .cmake .bzl .sh .bat .pro");
}

static bool names_nvcc(const char *path)
{
    static const char *const signs[] = {"nvcc",          "NVCC",     "CUDAToolkit",
                                        "CUDAExtension", "(CUDA",    " CUDA)",
                                        " CUDA C",       "-lcudart", "'cuda'"};
    Arena arena = {0};
    Str text;
    bool found = false;

    if (read_file(&arena, path, &text))
        for (size_t i = 0; i < COUNT_OF(signs); i++)
            found |= str_contains(text, signs[i]);
    arena_free(&arena);
    return found;
}

static void add_needs(Arena *arena, Summary *summary, const ProjectFile *file)
{
    summary->sources++;
    summary->changed += file->is_changed;
    vec_each (flag, &file->link_flags)
        strings_add_once(arena, &summary->link_flags, *flag);
    vec_each (flag, &file->compiler_flags)
        strings_add_once(arena, &summary->compiler_flags, *flag);
    if (file->least_rocm && strverscmp(summary->least_rocm, file->least_rocm) < 0)
        summary->least_rocm = file->least_rocm;
}

static bool is_in_some_folder(Arena *arena, const Settings *settings, const char *name)
{
    vec_each (folder, &settings->include_folders)
        if (is_regular_file(path_join(arena, *folder, name)))
            return true;
    return is_regular_file(path_join(arena, "/usr/include", name));
}

static Strings unfound_headers(Arena *arena, const Project *project)
{
    Strings names = {0};
    Map seen = {0};

    vec_each (file, &project->files) {
        vec_each (inclusion, &(*file)->inclusions) {
            Str name = inclusion->name;

            if ((*file)->is_context || inclusion->file ||
                (!inclusion->is_quoted && !str_ends_with(name, ".cuh")) ||
                liveness_of(reach_of_branch(*file, inclusion->branch)) != LIVE ||
                map_get(&seen, name) || find_include_row(name) || names_support_file(name.data))
                continue;
            map_put(arena, &seen, name, &seen);
            if (!is_in_some_folder(arena, project->settings, name.data))
                vec_push(arena, &names, name.data);
        }
    }
    return names;
}

Summary summarize(Arena *arena, const Project *project)
{
    Summary summary = {.least_rocm = "6.4", .compiler_flags = nvcc_like_flags(arena)};

    strings_add_once(arena, &summary.link_flags, "-lamdhip64");
    vec_each (each, &project->files) {
        const ProjectFile *file = *each;

        if (file->is_context || file->is_excluded)
            continue;
        if (is_source(file))
            add_needs(arena, &summary, file);
        else if (file->kind == FILE_OTHER && is_build_file(file->path) && names_nvcc(file->path))
            vec_push(arena, &summary.build_files, file->relative);
        else if (file->kind == FILE_OTHER && is_text_with_cuda(file->path))
            vec_push(arena, &summary.copied_cuda, file->relative);
        else if (file->kind == FILE_LINK && is_folder(file->path) &&
                 !path_below(project->root, path_resolve(arena, file->path)))
            vec_push(arena, &summary.outward_links, file->relative);
    }
    summary.passed_over = passed_over_paths(arena, project);
    if (project->build_folder)
        summary.unfound = unfound_headers(arena, project);
    strings_sort(&summary.link_flags);
    strings_sort(&summary.compiler_flags);
    return summary;
}

static void print_list(const char *title, Strings items, size_t most)
{
    if (items.count == 0)
        return;
    fprintf(stderr, "  %s:", title);
    for (size_t i = 0; i < items.count && i < most; i++)
        fprintf(stderr, " %s", items.items[i]);
    if (items.count > most)
        fprintf(stderr, " and %zu more", items.count - most);
    fputc('\n', stderr);
}

static void print_count(const char *before, size_t count, const char *noun)
{
    fprintf(stderr, "%s%zu %s%s", before, count, noun, count == 1 ? "" : "s");
}

static void print_command(Arena *arena, const Summary *summary)
{
    Strings in_file = nvcc_like_flags(arena);

    fputs("  compile in the translated tree: hipcc @" FLAGS_FILE, stderr);
    vec_each (flag, &summary->compiler_flags)
        if (!strings_contain(&in_file, *flag))
            fprintf(stderr, " %s", *flag);
    fputs(" --offload-arch=GPU FILE...", stderr);
    vec_each (flag, &summary->link_flags)
        fprintf(stderr, " %s", *flag);
    fputc('\n', stderr);
}

void print_summary(const Project *project)
{
    Arena arena = {0};
    Summary summary = summarize(&arena, project);

    print_count("cu2hip: ", summary.sources, "source");
    fprintf(stderr, ", %zu with changes", summary.changed);
    print_count("; ", count_findings(&project->findings, SEVERITY_ERROR), "error");
    print_count(", ", count_findings(&project->findings, SEVERITY_WARNING), "warning");
    print_count(", ", count_findings(&project->findings, SEVERITY_NOTE), "note");
    fprintf(stderr, "\n  needs ROCm %s or later\n", summary.least_rocm);
    print_command(&arena, &summary);
    print_list("build files that still name nvcc", summary.build_files, MOST_LISTED_FILES);
    print_list("other files with CUDA in them, not translated", summary.copied_cuda, SIZE_MAX);
    print_list("headers that were not found", summary.unfound, SIZE_MAX);
    print_list("built, installed or ignored by git, and left out", summary.passed_over,
               MOST_LISTED_FILES);
    print_list("links out of the tree, not followed", summary.outward_links, MOST_LISTED_FILES);
    arena_free(&arena);
}
