#include "commands/nvcc/headers_read.h"

#include "base/files.h"
#include "base/map.h"
#include "base/paths.h"
#include "lex/token.h"
#include "commands/nvcc/words.h"

/* Clang reads these before any line of a source, so their first paths show whose folder is which.
 */
static const struct {
    const char *name;
    HeaderOwner owner;
} landmarks[] = {
    {"/__clang_hip_runtime_wrapper.h", HEADER_OF_VENDOR},
    {"/cstdlib", HEADER_OF_VENDOR},
    {"/bits/os_defines.h", HEADER_OF_VENDOR},
    {"/features.h", HEADER_OF_SYSTEM},
    {"/bits/wordsize.h", HEADER_OF_SYSTEM},
};

void add_header_log_flags(Arena *arena, const char *log, Strings *command)
{
    add_words(arena, command, "-Xclang", "-header-include-file", "-Xclang", log, "-Xclang",
              "-sys-header-deps");
}

/* The log escapes quotes and backslashes. */
static const char *unescaped(Arena *arena, Str line)
{
    Buffer path = {.arena = arena};

    for (size_t i = 0; i < line.length; i++) {
        if (line.data[i] == '\\' && i + 1 < line.length)
            i++;
        buffer_add_byte(&path, line.data[i]);
    }
    return buffer_text(&path).data;
}

static const char *landmark_folder(Arena *arena, const HeadersRead *headers, const char *name)
{
    vec_each (header, headers)
        if (str_ends_with(str(header->path), name))
            return str_copy(arena, (Str){header->path, strlen(header->path) - strlen(name)});
    return NULL;
}

static void assign_folder(HeadersRead *headers, const char *folder, HeaderOwner owner)
{
    vec_each (header, headers)
        if (folder && header->owner < owner && path_below(folder, header->path))
            header->owner = owner;
}

/* Where ROCm is installed among the system's headers, only its own entries are its. */
static void assign_rocm_folder(HeadersRead *headers, const char *folder)
{
    bool is_shared = word_matches(folder, "/usr/include /usr/local/include");

    vec_each (header, headers) {
        const char *name = path_below(folder, header->path);

        if (name && (!is_shared || is_rocm_entry(name)))
            header->owner = HEADER_OF_VENDOR;
    }
}

static void assign_owners(const Build *build, HeadersRead *headers)
{
    for (size_t i = 0; i < COUNT_OF(landmarks); i++)
        assign_folder(headers, landmark_folder(build->arena, headers, landmarks[i].name),
                      landmarks[i].owner);
    assign_folder(headers, "/usr/local/include", HEADER_OF_SYSTEM);
    assign_rocm_folder(headers, build->toolkit.rocm.include_folder);
    assign_folder(headers, landmark_folder(build->arena, headers, "/hip_version.h"),
                  HEADER_OF_VENDOR);
    assign_folder(headers, build->toolkit.include_folder, HEADER_OF_TOOLKIT);
}

HeadersRead read_header_log(const Build *build, const char *log)
{
    Arena *arena = build->arena;
    HeadersRead headers = {0};
    Map seen = {0};
    Str rest = {0}, line;

    if (is_regular_file(log))
        read_file(arena, log, &rest);
    while (str_split(&rest, '\n', &line)) {
        if (line.length == 0 || map_get(&seen, line))
            continue;
        map_put(arena, &seen, line, &seen);
        vec_push(arena, &headers, (HeaderRead){.path = unescaped(arena, line)});
    }
    assign_owners(build, &headers);
    find_headers_left_alone(build, &headers);
    return headers;
}

static bool has_device_code(Str text)
{
    const char *limit = text.data + text.length;

    if (!str_contains(text, "__device__") && !str_contains(text, "__global__"))
        return false;
    for (const char *cursor = text.data; cursor < limit;) {
        const char *start = cursor;

        if (lex_token(&cursor, limit) == TOKEN_IDENTIFIER &&
            str_is_one_of((Str){start, (size_t)(cursor - start)}, "__device__ __global__"))
            return true;
    }
    return false;
}

bool may_hold_cuda(const HeaderRead *header)
{
    Arena arena = {0};
    Str text;

    if (header->owner > HEADER_OF_SYSTEM || header->is_left_alone || !is_regular_file(header->path))
        return false;

    bool may = header->owner == HEADER_OF_PROJECT ||
               (read_file(&arena, header->path, &text) && has_device_code(text));

    arena_free(&arena);
    return may;
}

static const char *escaped_for_make(Arena *arena, const char *path)
{
    Buffer text = {.arena = arena};

    for (; *path; path++) {
        if (strchr(" \t#:$", *path))
            buffer_add_byte(&text, *path == '$' ? '$' : '\\');
        buffer_add_byte(&text, *path);
    }
    return buffer_text(&text).data;
}

/* The toolkit's headers are a part of the compiler, and their cache may be emptied. */
static bool is_listed(const Build *build, const HeaderRead *header)
{
    if (header->owner == HEADER_OF_TOOLKIT || !is_regular_file(header->path))
        return false;
    if (!build->request.omits_system_headers)
        return true;
    vec_each (folder, &build->request.system_folders)
        if (path_below(path_resolve(build->arena, *folder),
                       path_resolve(build->arena, header->path)))
            return false;
    return header->owner == HEADER_OF_PROJECT;
}

static bool makes_own_output(const Request *request)
{
    return request->phase >= PHASE_COMPILE && request->phase < PHASE_PREPROCESS;
}

const char *dependency_targets_of(const Build *build, const char *source, const char *output)
{
    const Request *request = &build->request;
    Buffer targets = {.arena = build->arena};

    vec_each (target, &request->dependency_targets)
        buffer_format(&targets, targets.length ? " %s" : "%s", *target);
    if (targets.length)
        return targets.data;
    if (!makes_own_output(request))
        output = request->phase < PHASE_COMPILE ? request->output : NULL;
    return escaped_for_make(build->arena, output ? output : name_after(build, source, ".o"));
}

const char *dependency_file_of(const Build *build, const char *source, const char *output)
{
    const Request *request = &build->request;

    if (request->dependency_file)
        return request->dependency_file;
    if (request->phase == PHASE_DEPENDENCIES)
        return output;
    if (!request->output || (request->phase < PHASE_COMPILE && request->inputs.count > 1))
        return name_after(build, source, ".d");

    int stem = (int)(strlen(request->output) - strlen(path_extension(request->output)));

    return format(build->arena, "%.*s.d", stem, request->output);
}

bool write_dependencies(Build *build, const char *source, const char *output,
                        const HeadersRead *headers)
{
    Arena *arena = build->arena;
    const char *path = dependency_file_of(build, source, output);
    Buffer rule = {.arena = arena}, phonies = {.arena = arena};

    buffer_format(&rule, "%s : %s", dependency_targets_of(build, source, output),
                  escaped_for_make(arena, source));
    vec_each (header, headers) {
        if (!is_listed(build, header))
            continue;
        buffer_format(&rule, " \\\n    %s", escaped_for_make(arena, header->path));
        buffer_format(&phonies, "\n%s:\n", escaped_for_make(arena, header->path));
    }
    buffer_add_byte(&rule, '\n');
    if (build->request.adds_phony_targets)
        buffer_add(&rule, buffer_text(&phonies));
    return write_output(path, buffer_text(&rule), "w");
}
