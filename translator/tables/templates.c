#include "tables/templates.h"

#include "base/paths.h"

#include <stdio.h>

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
    for (const char *at = strstr(included.data, SUPPORT_FOLDER); at;
         at = strstr(at + 1, SUPPORT_FOLDER))
        if ((at == included.data || at[-1] == '/') && find_template(at))
            return find_template(at)->path + strlen(SUPPORT_FOLDER);
    return NULL;
}

Strings nvcc_like_flags(Arena *arena)
{
    Strings flags = {0};

    for (Str rest = find_template(FLAGS_FILE)->text, flag; str_split(&rest, '\n', &flag);)
        vec_push(arena, &flags, str_copy(arena, flag));
    return flags;
}

bool is_retired_header(Str path)
{
    static const char *const retired[] = {SUPPORT_FOLDER "aliasing.h", SUPPORT_FOLDER "overloads.h",
                                          SUPPORT_FOLDER "vector_lists.h"};

    if (str_ends_with(path, "\"") || str_ends_with(path, ">"))
        path.length--;
    for (size_t i = 0; i < COUNT_OF(retired); i++)
        if (str_ends_with(path, retired[i]))
            return true;
    return false;
}

bool names_support_file(const char *path)
{
    return support_header_named(str(path)) || is_retired_header(str(path)) ||
           strcmp(path_base(path), ALIAS_HEADER) == 0;
}

bool is_our_header(const char *path, Str contents)
{
    return names_support_file(path) &&
           (str_contains(contents, "#ifndef CU2HIP_") || str_contains(contents, "-DCU2HIP_FLAGS"));
}

const char *value_in_config(const char *config, const char *name)
{
    size_t length = strlen(name);

    for (const char *at = strstr(config, "#define "); at; at = strstr(at, "#define ")) {
        at += strlen("#define ");
        if (strncmp(at, name, length) == 0 && at[length] == ' ')
            return at + length + 1;
    }
    return "";
}

Str with_config_value(Arena *arena, Str config, const char *name, int value)
{
    const char *old = value_in_config(config.data, name);

    if (!*old)
        return config;
    return str(format(arena, "%.*s%d%s", (int)(old - config.data), config.data, value,
                      old + strspn(old, "0123456789")));
}

const char *release_version(void)
{
    static char version[sizeof "999.999.999-candidate"];

    if (!*version)
        sscanf(value_in_config(find_template(CONFIG_HEADER)->text.data, "CU2HIP_RELEASE"),
               "\"%21[^\"]", version);
    return version;
}

int64_t config_value(const char *name)
{
    return strtoll(value_in_config(find_template(CONFIG_HEADER)->text.data, name), NULL, 10);
}

int64_t library_version_value(const char *name)
{
    const char *value =
        value_in_config(find_template(SUPPORT_FOLDER "api/versions.h")->text.data, name);

    return *value ? strtoll(value, NULL, 10) : -1;
}

static const char *included_path(Arena *arena, const char *includer, const char *name)
{
    const char *folder = path_folder(arena, includer);

    for (; strncmp(name, "../", 3) == 0; name += 3)
        folder = path_folder(arena, folder);
    return path_join(arena, folder, name);
}

void mark_included(Arena *arena, const Template *file, bool *is_needed)
{
    static const char directive[] = "#include \"";

    for (const char *at = strstr(file->text.data, directive); at; at = strstr(at, directive)) {
        at += strlen(directive);

        const char *name = str_copy(arena, (Str){at, strcspn(at, "\"")});

        mark_reached(arena, find_template(included_path(arena, file->path, name)), is_needed);
    }
}

void mark_reached(Arena *arena, const Template *file, bool *is_needed)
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
        mark_reached(arena, find_template(format(arena, SUPPORT_FOLDER "%s", *header)), is_reached);
    return is_reached;
}

bool brings_platform(const char *header)
{
    Arena arena = {0};
    const bool *is_reached = templates_reached_from(&arena, (Strings){&header, 1, 1});
    bool brings = is_reached[find_template(SUPPORT_FOLDER PLATFORM_HEADER) - templates];

    arena_free(&arena);
    return brings || strcmp(header, ALIAS_HEADER) == 0;
}
