/* The format is clang's JSON compilation database. */
#include "base/files.h"
#include "base/paths.h"
#include "survey/inputs.h"

#include <errno.h>
#include <jansson.h>
#include <sys/stat.h>

typedef struct {
    Strings include_folders, definitions;
    bool is_cuda;
} Flags;

/* Splits as a shell does, without expanding anything. */
static Strings split_command(Arena *arena, const char *at)
{
    Strings words = {0};

    while (*(at += strspn(at, " \t\n"))) {
        Buffer word = {.arena = arena};
        char quote = 0;

        for (; *at && (quote || !strchr(" \t\n", *at)); at++) {
            if (*at == '\\' && at[1] && (!quote || (quote == '"' && strchr("\"\\$`", at[1]))))
                buffer_add_byte(&word, *++at);
            else if (quote ? *at == quote : *at == '"' || *at == '\'')
                quote = quote ? 0 : *at;
            else
                buffer_add_byte(&word, *at);
        }
        vec_push(arena, &words, buffer_text(&word).data);
    }
    return words;
}

static Strings words_of(Arena *arena, const json_t *entry)
{
    const char *command = json_string_value(json_object_get(entry, "command"));
    const json_t *arguments = json_object_get(entry, "arguments");
    Strings words = {0};

    for (size_t i = 0; i < json_array_size(arguments); i++)
        if (json_is_string(json_array_get(arguments, i)))
            vec_push(arena, &words, json_string_value(json_array_get(arguments, i)));
    return words.count || !command ? words : split_command(arena, command);
}

/* Takes the option at `*index`, if it is one that matters here, with its value. */
static const char *take_option(Strings words, size_t *index, const char **value)
{
    static const char *const options[] = {"-I", "-iquote", "-D", "-x", "--options-file", "@"};
    const char *word = words.items[*index];

    for (size_t i = 0; i < COUNT_OF(options); i++) {
        if (!str_starts_with(str(word), options[i]))
            continue;
        *value = word + strlen(options[i]);
        if (**value == '=')
            ++*value;
        else if (!**value && *index + 1 < words.count)
            *value = words.items[++*index];
        return options[i];
    }
    return "";
}

static void read_flags(Arena *arena, const char *folder, Strings words, Flags *flags, int depth)
{
    for (size_t i = 0; i < words.count; i++) {
        const char *value = "";
        Str option = str(take_option(words, &i, &value)), text;
        const char *path = path_join(arena, folder, value);

        if (str_is_one_of(option, "-I -iquote"))
            strings_add_once(arena, &flags->include_folders, path);
        else if (str_is(option, "-D"))
            strings_add_once(arena, &flags->definitions, value);
        else if (str_is(option, "-x"))
            flags->is_cuda = str_is_one_of(str(value), "cu cuda");
        /* CMake gives nvcc its -I flags in a file. */
        else if (option.length && depth < 4 && is_regular_file(path) &&
                 read_file(arena, path, &text))
            read_flags(arena, folder, split_command(arena, text.data), flags, depth + 1);
    }
}

/* A macro is sure only if every unit has it alike. */
static void keep_common(Strings *common, Strings definitions, bool *all_agree)
{
    size_t kept = 0;

    vec_each (definition, common)
        if (strings_contain(&definitions, *definition))
            common->items[kept++] = *definition;
    *all_agree &= kept == common->count && kept == definitions.count;
    common->count = kept;
}

static bool add_unit(Project *project, const char *path, bool is_cuda)
{
    const char *resolved = path_resolve(&project->arena, path);
    struct stat status;

    if (!is_cuda && kind_of_file(path) == FILE_OTHER)
        return true;
    if (stat(resolved, &status) != 0)
        return complain("cannot read '%s': %s", path, strerror(errno));
    project_add_resolved(project, resolved, resolved, resolved + 1,
                         is_cuda ? FILE_CUDA : kind_of_file(path), status.st_mode & 07777);
    return true;
}

static bool add_entries(Project *project, Settings *settings, const char *database,
                        const json_t *entries)
{
    Arena *arena = &project->arena;
    Strings common = {0};
    bool all_agree = true, done = true;

    for (size_t i = 0; i < json_array_size(entries); i++) {
        const json_t *entry = json_array_get(entries, i);
        const char *folder = json_string_value(json_object_get(entry, "directory"));
        const char *file = json_string_value(json_object_get(entry, "file"));
        Flags flags = {0};

        if (!folder || !file)
            return complain("entry %zu of '%s' lacks its directory or file", i + 1, database);
        folder = path_join(arena, path_folder(arena, database), folder);
        read_flags(arena, folder, words_of(arena, entry), &flags, 0);
        vec_each (include_folder, &flags.include_folders)
            strings_add_once(arena, &settings->include_folders, *include_folder);
        if (i == 0)
            common = flags.definitions;
        else
            keep_common(&common, flags.definitions, &all_agree);
        done &= add_unit(project, path_join(arena, folder, file), flags.is_cuda);
    }
    vec_each (definition, &common)
        vec_push(arena, &settings->definitions, *definition);
    settings->definitions_are_complete = all_agree;
    return done;
}

bool add_compile_commands(Project *project, Settings *settings, const char *build_folder)
{
    const char *database = is_folder(build_folder)
                               ? path_join(&project->arena, build_folder, "compile_commands.json")
                               : build_folder;
    json_error_t error;
    Str text;

    if (!read_file(&project->arena, database, &text))
        return false;

    json_t *entries = json_loadb(text.data, text.length, 0, &error);
    bool done;

    if (!entries)
        done = complain("%s:%d: %s", database, error.line, error.text);
    else if (json_array_size(entries) == 0)
        done = complain("'%s' lists no files", database);
    else
        done = add_entries(project, settings, database, entries);
    json_decref(entries);
    settings->translate_reached_headers = true;
    project->build_folder = path_folder(&project->arena, path_resolve(&project->arena, database));
    return done;
}

static bool is_installed_header(const ProjectFile *file, const char *root)
{
    return !path_below(root, file->resolved) &&
           (path_below("/usr", file->resolved) || path_below("/opt", file->resolved));
}

void find_root_of_units(Project *project)
{
    Arena *arena = &project->arena;

    vec_each (file, &project->files) {
        const char *folder = path_folder(arena, (*file)->resolved);

        /* The units come first. What a build has generated elsewhere is no part of the tree. */
        if (project->root && (*file)->kind == FILE_HEADER &&
            !path_below(project->root, (*file)->resolved))
            (*file)->is_context = is_installed_header(*file, project->root) ||
                                  (path_below(project->build_folder, folder) &&
                                   !path_below(project->build_folder, project->root));
        if (!(*file)->is_context)
            project->root = project->root ? path_common(arena, project->root, folder) : folder;
    }
    vec_each (file, &project->files) {
        if (!path_below(project->root, (*file)->resolved))
            continue;
        (*file)->is_context = false;
        (*file)->relative = path_below(project->root, (*file)->resolved);
        (*file)->is_excluded = is_excluded(project->settings, (*file)->relative);
    }
}
