#include "write/support_files.h"

#include "base/cache.h"
#include "base/files.h"
#include "base/paths.h"
#include "write/alias_header.h"

static Str with_value(Arena *arena, Str config, const char *name, int value)
{
    const char *old = value_in_config(config.data, name);

    return str(
        format(arena, "%.*s%d%s", (int)(old - config.data), config.data, value, strchr(old, '\n')));
}

static Template configured(Arena *arena, Template file, const Settings *settings)
{
    if (strcmp(file.path, SUPPORT_FOLDER "config.h") == 0) {
        file.text = with_value(arena, file.text, "CU2HIP_CUDA_LEVEL", settings->cuda_level);
        file.text = with_value(arena, file.text, "CU2HIP_NATIVE_WARP", settings->native_warp);
    }
    return file;
}

Templates support_files_of(Arena *arena, const Project *project)
{
    bool *is_needed = arena_new(arena, bool, templates_count);
    Template aliases = {ALIAS_HEADER, alias_header_text(arena, project)};
    Templates files = {0};

    if (aliases.text.length) {
        vec_push(arena, &files, aliases);
        mark_included(arena, &aliases, is_needed);
    }
    vec_each (file, &project->files)
        if (!(*file)->is_context)
            vec_each (header, &(*file)->support_headers)
                mark_reached(arena, find_template(format(arena, SUPPORT_FOLDER "%s", *header)),
                             is_needed);
    if (memchr(is_needed, true, templates_count))
        mark_reached(arena, find_template(FLAGS_FILE), is_needed);
    for (size_t i = 0; i < templates_count; i++)
        if (is_needed[i])
            vec_push(arena, &files, configured(arena, templates[i], project->settings));
    return files;
}

Templates all_support_files(Arena *arena, const Settings *settings)
{
    Templates files = {0};

    for (size_t i = 0; i < templates_count; i++)
        if (str_starts_with(str(templates[i].path), SUPPORT_FOLDER))
            vec_push(arena, &files, configured(arena, templates[i], settings));
    return files;
}

bool support_files_fit(const char *root, Templates files)
{
    Arena arena = {0};
    bool fit = true;

    vec_each (file, &files) {
        const char *path = path_join(&arena, root, file->path);
        Str old;

        if (is_regular_file(path) && !(read_file(&arena, path, &old) && is_our_header(path, old)))
            fit = complain("'%s' is not cu2hip's, and its header of that name would replace it",
                           path);
    }
    arena_free(&arena);
    return fit;
}

bool write_support_files(const char *root, Templates files)
{
    Arena arena = {0};
    bool done = support_files_fit(root, files);

    vec_each (file, &files)
        done = done &&
               write_file(path_join(&arena, root, file->path), file->text, default_file_mode());
    arena_free(&arena);
    return done;
}

const char *cached_include_folder(Arena *arena, const Settings *settings)
{
    const char *cache = user_cache_folder(arena);
    Templates files = all_support_files(arena, settings);
    uint32_t hash = 0;

    if (!cache)
        return NULL;
    vec_each (file, &files)
        hash = hash * 31 + str_hash(file->text);

    const char *folder = format(arena, "%s/include-%08x", cache, hash);

    return write_support_files(folder, files) ? folder : NULL;
}
