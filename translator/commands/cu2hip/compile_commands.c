/* The format is clang's JSON compilation database. */
#include "commands/cu2hip/compile_commands.h"

#include "base/files.h"
#include "base/paths.h"
#include "commands/nvcc/request.h"
#include "commands/nvcc/words.h"
#include "survey/inputs.h"

#include <errno.h>
#include <jansson.h>
#include <sys/stat.h>

typedef struct {
    Project *project;
    Settings *settings;
    const char *database;
    Map include_folders;
    Strings common; /* The definitions that all units so far have. */
    size_t unit_count;
    bool all_agree;
} Reader;

static Strings words_of(Arena *arena, const json_t *entry)
{
    const char *command = json_string_value(json_object_get(entry, "command"));
    const json_t *arguments = json_object_get(entry, "arguments");
    Strings words = {0};

    for (size_t i = 0; i < json_array_size(arguments); i++)
        if (json_is_string(json_array_get(arguments, i)))
            vec_push(arena, &words, json_string_value(json_array_get(arguments, i)));
    return words.count || !command ? words : split_like_shell(arena, command);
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

static void add_definitions(Reader *reader, const Request *request)
{
    Arena *arena = &reader->project->arena;
    Strings definitions = {0};

    vec_each (definition, &request->definitions) {
        Str name = {*definition, strcspn(*definition, "=(")};

        if (name.length && !strings_contain(&request->undefinitions, str_copy(arena, name)))
            strings_add_once(arena, &definitions, *definition);
    }
    if (reader->unit_count++ == 0)
        reader->common = definitions;
    else
        keep_common(&reader->common, definitions, &reader->all_agree);
}

static Strings include_folders_of(Arena *arena, const char *folder, const Request *request)
{
    Strings given = {0}, folders = {0};

    add_all_words(arena, &given, &request->include_folders);
    add_all_words(arena, &given, &request->system_folders);
    vec_each (path, &given)
        add_words(arena, &folders, path_join(arena, folder, *path));
    return folders;
}

static void add_include_folders(Reader *reader, Strings folders)
{
    Arena *arena = &reader->project->arena;

    vec_each (folder, &folders) {
        if (map_get(&reader->include_folders, str(*folder)))
            continue;

        const char *kept = str_copy(arena, str(*folder));

        map_put(arena, &reader->include_folders, str(kept), reader);
        vec_push(arena, &reader->settings->include_folders, kept);
        if (!is_folder(kept))
            remark("the include folder '%s' is not there", kept);
    }
}

static ProjectFile *add_file(Project *project, const char *path, FileKind kind)
{
    const char *resolved = path_resolve(&project->arena, path);
    struct stat status;

    if (stat(resolved, &status) == 0)
        return project_add_resolved(project, resolved, resolved, resolved + 1, kind,
                                    status.st_mode & 07777);
    complain("cannot read '%s': %s", path, strerror(errno));
    return NULL;
}

/* As the compiler looks for it: in its working folder, then in the include folders. */
static const char *find_pre_include(Arena *arena, const char *folder, Strings folders,
                                    const char *name)
{
    for (size_t i = 0; i <= folders.count; i++) {
        const char *path = path_join(arena, i ? folders.items[i - 1] : folder, name);

        if (is_regular_file(path))
            return path;
    }
    return NULL;
}

/* A file that includes them and then the unit tells the survey that they belong together. */
static bool add_pre_includes(Project *project, const ProjectFile *unit, const char *folder,
                             Strings folders, const Request *request)
{
    Arena *arena = &project->arena;
    Buffer whole = {.arena = arena};

    vec_each (name, &request->pre_includes) {
        const char *path = find_pre_include(arena, folder, folders, *name);

        if (path)
            buffer_format(&whole, "#include \"%s\"\n", path_resolve(arena, path));
        else if (!find_include_row(str(*name)) &&
                 !is_regular_file(path_join(arena, "/usr/include", *name)))
            return complain("cannot find '%s', which is included before '%s'", *name, unit->path);
    }
    if (!whole.length)
        return true;
    buffer_format(&whole, "#include \"%s\"\n", unit->resolved);

    const char *name = format(arena, "%s, with its -include", unit->resolved);
    ProjectFile *file = project_add_resolved(project, name, name, name + 1, unit->kind, 0);

    file->held_bytes = buffer_text(&whole);
    file->is_context = true;
    return true;
}

static bool add_unit(Reader *reader, Arena *scratch, const char *folder, const char *path,
                     Strings words)
{
    Request request = {0};
    bool is_read = read_recorded_command(scratch, &words, folder, &request);
    bool is_cuda = request.language && word_matches(request.language, "cu cuda");

    /* Such as Fortran or assembly. */
    if (!is_cuda && kind_of_file(path) == FILE_OTHER &&
        !(request.language && word_matches(request.language, "c c++")))
        return true;

    Strings folders = include_folders_of(scratch, folder, &request);
    FileKind kind = kind_of_file(path) == FILE_OTHER ? FILE_HOST : kind_of_file(path);
    const ProjectFile *unit = add_file(reader->project, path, is_cuda ? FILE_CUDA : kind);

    add_include_folders(reader, folders);
    add_definitions(reader, &request);
    reader->all_agree &= is_read;
    return unit && add_pre_includes(reader->project, unit, folder, folders, &request) && is_read;
}

static bool add_entry(Reader *reader, const json_t *entry, size_t number)
{
    const char *folder = json_string_value(json_object_get(entry, "directory"));
    const char *file = json_string_value(json_object_get(entry, "file"));
    Arena scratch = {0};

    if (!folder || !file)
        return complain("entry %zu of '%s' lacks its directory or file", number, reader->database);
    folder = path_join(&scratch, path_folder(&scratch, reader->database), folder);

    Strings words = words_of(&scratch, entry);
    bool done = words.count
                    ? add_unit(reader, &scratch, folder, path_join(&scratch, folder, file), words)
                    : complain("entry %zu of '%s' lacks its command", number, reader->database);

    arena_free(&scratch);
    return done;
}

static bool add_entries(Project *project, Settings *settings, const char *database,
                        const json_t *entries)
{
    Reader reader = {project, settings, database, .all_agree = true};
    bool done = true;

    for (size_t i = 0; i < json_array_size(entries); i++)
        done &= add_entry(&reader, json_array_get(entries, i), i + 1);
    add_all_words(&project->arena, &settings->definitions, &reader.common);
    settings->definitions_are_complete = reader.all_agree;
    return done && (project->files.count || complain("'%s' lists no C, C++ or CUDA", database));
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

    if (str_starts_with(text, "\xef\xbb\xbf"))
        text = str_slice(text, 3, text.length);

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
    find_root_of_units(project);
    return done;
}
