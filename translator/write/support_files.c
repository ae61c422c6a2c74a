#include "write/support_files.h"

#include "base/cache.h"
#include "base/files.h"
#include "base/paths.h"

static Template configured(Arena *arena, Template file, const Settings *settings)
{
    if (strcmp(file.path, CONFIG_HEADER) == 0) {
        file.text = with_config_value(arena, file.text, "CU2HIP_CUDA_LEVEL", settings->cuda_level);
        file.text =
            with_config_value(arena, file.text, "CU2HIP_NATIVE_WARP", settings->native_warp);
    }
    return file;
}

Templates support_files_of(Arena *arena, const Project *project, const SupportNeeds *needs)
{
    bool *is_needed = arena_new(arena, bool, templates_count);
    Template aliases = {ALIAS_HEADER, needs->aliases};
    Templates files = {0};

    if (aliases.text.length) {
        vec_push(arena, &files, aliases);
        mark_included(arena, &aliases, is_needed);
    }
    vec_each (path, &needs->kept)
        if (str_starts_with(str(*path), SUPPORT_FOLDER))
            mark_reached(arena, find_template(*path), is_needed);
    vec_each (file, &project->files)
        if (!(*file)->is_context && (*file)->support_root == needs->root)
            vec_each (header, &(*file)->support_headers)
                mark_reached(arena, find_template(format(arena, SUPPORT_FOLDER "%s", *header)),
                             is_needed);
    if (memchr(is_needed, true, templates_count)) {
        mark_reached(arena, find_template(FLAGS_FILE), is_needed);
        mark_reached(arena, find_template(CONFIG_HEADER), is_needed);
    }
    for (size_t i = 0; i < templates_count; i++)
        if (is_needed[i])
            vec_push(arena, &files, configured(arena, templates[i], project->settings));
    return files;
}

static Templates all_support_files(Arena *arena, const Settings *settings)
{
    Templates files = {0};

    for (size_t i = 0; i < templates_count; i++)
        if (str_starts_with(str(templates[i].path), SUPPORT_FOLDER))
            vec_push(arena, &files, configured(arena, templates[i], settings));
    return files;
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

    vec_each (file, &files)
        if (!write_file(path_join(arena, folder, file->path), file->text, default_file_mode()))
            return NULL;
    return folder;
}
