#include "syntax/clang/request.h"

#include "base/paths.h"
#include "survey/load.h"
#include "syntax/clang/pool.h"
#include "syntax/clang/prelude.h"

/* Bytes of the project's files, so that no result hangs on how busy the machine is. */
enum { MOST_BYTES_FOR_A_FILE = 2 << 20, LEAST_BYTES_OF_A_PARSE = 128 << 10 };

static size_t bytes_of_parse(const ProjectFile *main_file)
{
    size_t bytes = 0;

    each_file_in (file, &main_file->reaches)
        bytes += (*file)->size;
    return bytes > LEAST_BYTES_OF_A_PARSE ? bytes : LEAST_BYTES_OF_A_PARSE;
}

static bool mentions_any(ProjectFile *file, Strings names)
{
    Arena scratch = {0};
    Str bytes;
    bool is_found = false;

    if (read_as_surveyed(&scratch, file, &bytes))
        vec_each (name, &names)
            is_found = is_found || str_contains(bytes, *name);
    arena_free(&scratch);
    return is_found;
}

static int by_path(const void *left, const void *right)
{
    return strcmp((*(ProjectFile *const *)left)->resolved,
                  (*(ProjectFile *const *)right)->resolved);
}

/* Where no includer mentions a name, one of them will do: the header's own code calls it. */
ProjectFiles files_to_parse(const Unit *unit, Strings names)
{
    ProjectFiles includers = {0}, chosen = {0};
    size_t spent = 0;

    each_file_in (file, &unit->file->reached_by)
        if ((*file)->kind == FILE_CUDA && (*file)->has_tokens &&
            bytes_of_parse(*file) <= MOST_BYTES_FOR_A_FILE)
            vec_push(unit->arena, &includers, *file);
    vec_sort(&includers, by_path);
    vec_each (file, &includers) {
        if (spent + bytes_of_parse(*file) <= MOST_BYTES_FOR_A_FILE && !(*file)->is_context &&
            mentions_any(*file, names)) {
            vec_push(unit->arena, &chosen, *file);
            spent += bytes_of_parse(*file);
        }
    }
    if (!chosen.count && bytes_of_parse(unit->file) <= MOST_BYTES_FOR_A_FILE)
        vec_push(unit->arena, &chosen, includers.count ? includers.items[0] : unit->file);
    return chosen;
}

static void add_argument(Buffer *arguments, const char *option, const char *operand)
{
    buffer_format(arguments, "%s%s", option, operand);
    buffer_add_byte(arguments, '\0');
}

/* Only folders in which the survey found a header of the project, so never a toolkit's. */
static Strings include_folders(Arena *arena, const ProjectFile *main_file)
{
    Strings folders = {0};

    each_file_in (reached, &main_file->reaches) {
        vec_each (inclusion, &(*reached)->inclusions) {
            const char *tail = format(arena, "/%.*s", STR_ARG(inclusion->name));
            Str path = str(inclusion->file ? inclusion->file->resolved : "");

            if (str_ends_with(path, tail))
                strings_add_once(
                    arena, &folders,
                    str_copy(arena, str_slice(path, 0, path.length - strlen(tail) + 1)));
        }
    }
    return folders;
}

/* Standard input has no path, and clang wants one. */
const char *path_for_clang(Arena *arena, const ProjectFile *file)
{
    return file->held_bytes.data ? path_resolve(arena, "standard-input.cu") : file->resolved;
}

static Str compiler_arguments(const Unit *unit, const ProjectFile *main_file)
{
    Buffer arguments = {.arena = unit->arena};
    Strings folders = include_folders(unit->arena, main_file);

    add_argument(&arguments, "-U", "__CUDA_ARCH__");
    add_argument(&arguments,
                 "-D__CUDA_ARCH__=", format(unit->arena, "%d", unit->settings->cuda_level));
    vec_each (definition, &unit->settings->definitions)
        add_argument(&arguments, "-D", *definition);
    vec_each (folder, &folders)
        add_argument(&arguments, "-I", *folder);
    add_argument(&arguments, "", path_for_clang(unit->arena, main_file));
    return buffer_text(&arguments);
}

bool request_parse(Unit *unit, TokenId question, const ProjectFile *main_file, Wish wish,
                   Reply *reply)
{
    Request request = {.wish = wish,
                       .subject = str(path_for_clang(unit->arena, unit->file)),
                       .text = unit->source->bytes,
                       .arguments = compiler_arguments(unit, main_file),
                       .prelude = prelude_for(unit->arena, unit->project, main_file, wish)};
    const char *trouble = parse_in_worker(unit->arena, &request, reply);

    if (trouble)
        report(unit, question, (Report){.id = DIAG_UNANSWERED, .is_about_ported = true},
               "libclang %s, so this file is translated from its tokens alone", trouble);
    return !trouble;
}
