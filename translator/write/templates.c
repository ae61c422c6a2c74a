#include "write/templates.h"

#include "base/cache.h"
#include "base/files.h"
#include "base/paths.h"
#include "write/alias_header.h"

#define FOLDER "cu2hip/"

static int compare_path(const void *path, const void *template)
{
    return strcmp(path, ((const Template *)template)->path);
}

const Template *find_template(const char *path)
{
    return bsearch(path, templates, templates_count, sizeof *templates, compare_path);
}

const char *support_header_named(Str included)
{
    /* The text is NUL-terminated wherever it comes from. */
    for (const char *at = strstr(included.data, FOLDER); at; at = strstr(at + 1, FOLDER))
        if ((at == included.data || at[-1] == '/') && find_template(at))
            return find_template(at)->path + strlen(FOLDER);
    return NULL;
}

bool is_our_header(const char *path, Str contents)
{
    return (support_header_named(str(path)) || strcmp(path_base(path), ALIAS_HEADER) == 0) &&
           str_contains(contents, "#ifndef CU2HIP_");
}

/* Where config.h has a macro's value. */
static const char *value_in_config(const char *config, const char *name)
{
    size_t length = strlen(name);

    for (const char *at = strstr(config, "#define "); at; at = strstr(at, "#define ")) {
        at += strlen("#define ");
        if (strncmp(at, name, length) == 0 && at[length] == ' ')
            return at + length + 1;
    }
    return "";
}

int64_t config_value(const char *name)
{
    return strtoll(value_in_config(find_template(FOLDER "config.h")->text.data, name), NULL, 10);
}

int64_t library_version_value(const char *name)
{
    const char *value = value_in_config(find_template(FOLDER "api/versions.h")->text.data, name);

    return *value ? strtoll(value, NULL, 10) : -1;
}

static Str with_value(Arena *arena, Str config, const char *name, int value)
{
    const char *old = value_in_config(config.data, name);

    return str(
        format(arena, "%.*s%d%s", (int)(old - config.data), config.data, value, strchr(old, '\n')));
}

static Template configured(Arena *arena, Template file, const Settings *settings)
{
    if (strcmp(file.path, FOLDER "config.h") == 0) {
        file.text = with_value(arena, file.text, "CU2HIP_CUDA_LEVEL", settings->cuda_level);
        file.text = with_value(arena, file.text, "CU2HIP_NATIVE_WARP", settings->native_warp);
    }
    return file;
}

static const char *included_path(Arena *arena, const char *includer, const char *name)
{
    const char *folder = path_folder(arena, includer);

    for (; strncmp(name, "../", 3) == 0; name += 3)
        folder = path_folder(arena, folder);
    return path_join(arena, folder, name);
}

static void mark_reached(Arena *arena, const Template *file, bool *is_needed);

static void mark_included(Arena *arena, const Template *file, bool *is_needed)
{
    static const char directive[] = "#include \"";

    for (const char *at = strstr(file->text.data, directive); at; at = strstr(at, directive)) {
        at += strlen(directive);

        const char *name = str_copy(arena, (Str){at, strcspn(at, "\"")});

        mark_reached(arena, find_template(included_path(arena, file->path, name)), is_needed);
    }
}

static void mark_reached(Arena *arena, const Template *file, bool *is_needed)
{
    if (!file || is_needed[file - templates])
        return;
    is_needed[file - templates] = true;
    mark_included(arena, file, is_needed);
}

bool *templates_reached_from(Arena *arena, Strings headers)
{
    bool *is_reached = arena_new(arena, bool, templates_count);

    vec_each (header, &headers)
        mark_reached(arena, find_template(format(arena, FOLDER "%s", *header)), is_reached);
    return is_reached;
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
                mark_reached(arena, find_template(format(arena, FOLDER "%s", *header)), is_needed);
    for (size_t i = 0; i < templates_count; i++)
        if (is_needed[i])
            vec_push(arena, &files, configured(arena, templates[i], project->settings));
    return files;
}

Templates all_support_files(Arena *arena, const Settings *settings)
{
    Templates files = {0};

    for (size_t i = 0; i < templates_count; i++)
        if (str_starts_with(str(templates[i].path), FOLDER))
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
