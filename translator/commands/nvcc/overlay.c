#include "commands/nvcc/overlay.h"

#include "base/files.h"
#include "base/paths.h"
#include "commands/nvcc/neighbours.h"
#include "commands/nvcc/words.h"
#include "commands/common/translate.h"

#include <unistd.h>

/* FNV-1a, 64 bits wide. */
uint64_t hash_more(uint64_t hash, Str text)
{
    hash ^= 14695981039346656037U;
    for (size_t i = 0; i < text.length; i++)
        hash = (hash ^ (unsigned char)text.data[i]) * 1099511628211U;
    return hash;
}

/* The path as clang looks it up in an overlay: absolute and without dots, but with its links. */
static const char *spelling_of(Arena *arena, const char *path)
{
    char *working_folder = get_current_dir_name();
    Str rest = str(path_join(arena, working_folder ? working_folder : "/", path)), part;
    const char *spelling = "/";

    free(working_folder);
    while (str_split(&rest, '/', &part)) {
        if (str_is(part, ".."))
            spelling = path_folder(arena, spelling);
        else if (part.length && !str_is(part, "."))
            spelling = path_join(arena, spelling, str_copy(arena, part));
    }
    return spelling;
}

static const char *translation_of(Arena *arena, const Overlay *overlay, const ProjectFile *file)
{
    return format(arena, "%s/%u-%.200s", overlay->folder, file->index, path_base(file->path));
}

static bool store_translation(void *context, ProjectFile *file, Str original, Str translated)
{
    Overlay *overlay = context;
    Arena arena = {0};

    (void)original;
    if (!file->is_changed)
        return true;
    overlay->content += hash_more(0, translated);

    bool done = write_file(translation_of(&arena, overlay, file), translated, default_file_mode());

    arena_free(&arena);
    return done;
}

static ProjectFile *file_at(const Overlay *overlay, const char *path)
{
    return map_get(&overlay->project.by_path, str(path_resolve(overlay->build->arena, path)));
}

bool overlay_covers(const Overlay *overlay, const char *path)
{
    const ProjectFile *file = file_at(overlay, path);

    if (!file || !is_source(file) || file->is_context)
        return false;
    return !file->is_changed ||
           map_get(&overlay->spellings, str(spelling_of(overlay->build->arena, path)));
}

static void add_yaml_string(Buffer *text, const char *value)
{
    buffer_add_byte(text, '"');
    for (; *value; value++) {
        if ((unsigned char)*value < ' ' || strchr("\"\\", *value))
            buffer_format(text, "\\x%02x", *value);
        else
            buffer_add_byte(text, *value);
    }
    buffer_add_byte(text, '"');
}

static void describe(Overlay *overlay, Buffer *text, ProjectFile *file, const char *path)
{
    Arena *arena = overlay->build->arena;

    if (!file || !file->is_changed)
        return;

    const char *spelling = spelling_of(arena, path);

    if (map_get(&overlay->spellings, str(spelling)))
        return;
    map_put(arena, &overlay->spellings, str(spelling), file);
    overlay->fingerprint += hash_more(0, str(spelling));
    buffer_add_text(text, "  {\"type\": \"file\", \"name\": ");
    add_yaml_string(text, spelling);
    buffer_add_text(text, ", \"external-contents\": ");
    add_yaml_string(text, translation_of(arena, overlay, file));
    buffer_add_text(text, "},\n");
}

/* A folder's path may lead through links, which the survey has resolved and clang will not. */
static void describe_below(Overlay *overlay, Buffer *text, const char *folder)
{
    Arena *arena = overlay->build->arena;
    const char *resolved = path_resolve(arena, folder);

    if (strcmp(resolved, spelling_of(arena, folder)) == 0)
        return;
    vec_each (file, &overlay->project.files) {
        const char *rest = path_below(resolved, (*file)->resolved);

        if (rest)
            describe(overlay, text, *file, path_join(arena, folder, rest));
    }
}

static bool write_description(Overlay *overlay)
{
    Arena *arena = overlay->build->arena;
    Buffer text = {.arena = arena};

    overlay->fingerprint = overlay->content;
    overlay->spellings = (Map){0};
    buffer_add_text(&text, "{\"version\": 0, \"use-external-names\": false, \"roots\": [\n");
    vec_each (file, &overlay->project.files) {
        describe(overlay, &text, *file, (*file)->path);
        describe(overlay, &text, *file, (*file)->resolved);
    }
    describe_below(overlay, &text, path_folder(arena, overlay->source));
    vec_each (folder, &overlay->build->settings.include_folders)
        describe_below(overlay, &text, *folder);
    vec_each (path, &overlay->seen_headers)
        describe(overlay, &text, file_at(overlay, *path), *path);
    buffer_add_text(&text, "]}\n");
    overlay->description = path_join(arena, overlay->folder, "overlay.yaml");
    return write_file(overlay->description, buffer_text(&text), default_file_mode());
}

/* As the compiler looks for -include: here, then in the include folders. */
static const char *find_pre_include(const Build *build, const char *name)
{
    if (is_regular_file(name))
        return name;
    vec_each (folder, &build->settings.include_folders) {
        const char *path = path_join(build->arena, *folder, name);

        if (is_regular_file(path))
            return path;
    }
    return NULL;
}

static void add_input(Overlay *overlay, Buffer *whole, const char *path, FileKind kind)
{
    const ProjectFile *file =
        project_add_file(&overlay->project, path, path_base(path), kind, 0644);

    if (!strpbrk(file->resolved, "\"\n"))
        buffer_format(whole, "#include \"%s\"\n", file->resolved);
}

/* Files that the source does not visibly include are parts of its unit all the same. A file that
 * includes them all tells the survey so. */
static bool add_inputs(Overlay *overlay)
{
    Build *build = overlay->build;
    Buffer whole = {.arena = build->arena};

    vec_each (name, &build->request.pre_includes)
        if (find_pre_include(build, *name))
            add_input(overlay, &whole, find_pre_include(build, *name), FILE_HEADER);
    add_input(overlay, &whole, overlay->source, FILE_CUDA);
    vec_each (path, &overlay->seen_headers)
        add_input(overlay, &whole, *path, FILE_HEADER);
    if (overlay->project.files.count == 1)
        return true;

    const char *path = path_join(build->arena, overlay->folder, "whole-unit.cu");

    if (!write_file(path, buffer_text(&whole), default_file_mode()))
        return false;
    project_add_file(&overlay->project, path, path_base(path), FILE_CUDA, 0644)->is_context = true;
    return true;
}

static const char *folder_for_translation(Build *build, const char *source)
{
    const Request *request = &build->request;
    const char *name = format(build->arena, "%s.translated", path_base(source));

    if (!request->keeps_translation)
        return new_scratch_file(build, "");
    return path_resolve(
        build->arena,
        path_join(build->arena, request->keep_folder ? request->keep_folder : "", name));
}

static bool translate_with_neighbours(Overlay *overlay)
{
    free_overlay(overlay);
    overlay->project = (Project){.settings = &overlay->build->settings};
    overlay->content = 0;
    overlay->folder = folder_for_translation(overlay->build, overlay->source);
    if (!overlay->folder || !add_inputs(overlay))
        return false;
    vec_each (path, &overlay->neighbours) {
        ProjectFile *file =
            project_add_file(&overlay->project, *path, path_base(*path), FILE_CUDA, 0644);

        file->is_context = file->is_neighbour = true;
    }
    return translate_project(&overlay->project, store_translation, overlay);
}

bool make_overlay(Overlay *overlay)
{
    Build *build = overlay->build;

    build->settings.has_unseen_units = build->request.is_relocatable;
    do {
        if (!translate_with_neighbours(overlay))
            return false;
    } while (build->request.is_relocatable &&
             find_neighbours(build, &overlay->project, overlay->source, &overlay->neighbours));
    return write_description(overlay);
}

void free_overlay(Overlay *overlay)
{
    if (overlay->project.settings)
        project_free(&overlay->project);
}
