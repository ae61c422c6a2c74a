#include "write/record.h"

#include "base/files.h"
#include "base/paths.h"
#include "survey/own_ports.h"
#include "tables/templates.h"
#include "write/first_release.h"
#include "write/path_lines.h"

#include <inttypes.h>
#include <unistd.h>

/* A release reads every format up to its own, and passes over keys that it does not know. */
enum { FORMAT = 1 };

static const char *const kind_names[] = {
    [ENTRY_SUPPORT] = "support", [ENTRY_IN_PLACE] = "in-place", [ENTRY_OUTPUT] = "output"};

static int in_written_order(const void *left, const void *right)
{
    const Entry *a = left, *b = right;
    int order = strcmp(a->origin ? a->origin : "", b->origin ? b->origin : "");

    return order ? order : strcmp(a->path, b->path);
}

Str record_text(Arena *arena, Record *record)
{
    Buffer text = {.arena = arena};
    const char *origin = "";

    buffer_format(&text,
                  "# What cu2hip has written here, and how. Keep it with these files.\n"
                  "format %d\nrelease %s\ntarget %s\nwarp %s\ncuda-arch sm_%d\n%s",
                  FORMAT, release_version(), record->for_nvidia ? "nvidia" : "amd",
                  record->native_warp ? "native" : "32", record->cuda_level / 10,
                  record->is_whole ? "scope whole\n" : "");
    if (record->arms != ARMS_AUTO)
        buffer_format(&text, "arms %s\n", name_of_arms(record->arms));
    vec_each (pattern, &record->excluded) {
        buffer_add_text(&text, "exclude ");
        add_path_line(&text, *pattern);
    }
    if (record->alias_folder) {
        buffer_add_text(&text, "single-source ");
        add_path_line(&text, path_relative(arena, record->folder, record->alias_folder));
    }
    vec_sort(&record->entries, in_written_order);
    vec_each (entry, &record->entries) {
        if (entry->origin && strcmp(entry->origin, origin) != 0) {
            origin = entry->origin;
            buffer_add_text(&text, "from ");
            add_path_line(&text, origin);
        }
        buffer_format(&text, "%s %016" PRIx64 " ", kind_names[entry->kind], entry->hash);
        add_path_line(&text, path_below(record->folder, entry->path));
    }
    buffer_add_text(&text, "end\n");
    return buffer_text(&text);
}

typedef struct {
    Arena *arena;
    Record *record;
    const char *origin;
    long format;
    bool has_ended;
} Reader;

static bool read_entry(Reader *reader, EntryKind kind, Str rest)
{
    Entry entry = {.kind = kind, .origin = kind == ENTRY_OUTPUT ? reader->origin : NULL};

    if (take_hash(&rest, &entry.hash))
        entry.path = path_within(reader->arena, reader->record->folder, rest);
    if (entry.path)
        vec_push(reader->arena, &reader->record->entries, entry);
    return entry.path;
}

static Arms arms_named(Str name)
{
    Arms arms = ARMS_KEEP;

    while (arms != ARMS_AUTO && !str_is(name, name_of_arms(arms)))
        arms--;
    return arms;
}

static bool read_line(Reader *reader, Str value)
{
    Arena *arena = reader->arena;
    Record *record = reader->record;
    Str key;

    if (!str_split(&value, ' ', &key) || str_is(key, "#"))
        return true;
    for (EntryKind kind = 0; kind < COUNT_OF(kind_names); kind++)
        if (str_is(key, kind_names[kind]))
            return read_entry(reader, kind, value);
    if (str_is(key, "format"))
        reader->format = strtol(value.data, NULL, 10);
    else if (str_is(key, "target"))
        record->for_nvidia = str_is(value, "nvidia");
    else if (str_is(key, "warp"))
        record->native_warp = str_is(value, "native");
    else if (str_is(key, "cuda-arch") && str_starts_with(value, "sm_"))
        record->cuda_level = 10 * (int)(strtoul(value.data + strlen("sm_"), NULL, 10) % 1000);
    else if (str_is(key, "arms"))
        record->arms = arms_named(value);
    else if (str_is(key, "exclude"))
        vec_push(arena, &record->excluded, unescaped_path(arena, value));
    else if (str_is(key, "scope"))
        record->is_whole = str_is(value, "whole");
    else if (str_is(key, "single-source"))
        record->alias_folder =
            path_resolve(arena, path_join(arena, record->folder, unescaped_path(arena, value)));
    else if (str_is(key, "from"))
        reader->origin = unescaped_path(arena, value);
    reader->has_ended = str_is(key, "end");
    return key.data[0] >= 'a' && key.data[0] <= 'z';
}

/* Gives what is wrong with it, or NULL. */
static const char *parse_record(Arena *arena, Record *record, const char *path)
{
    Reader reader = {.arena = arena, .record = record};
    Str rest, line;

    if (access(path, R_OK) != 0 || !read_file(arena, path, &rest))
        return "cannot be read";
    for (size_t number = 1; take_line_of(&rest, &line); number++) {
        bool is_sound = read_line(&reader, line);

        if (reader.format > FORMAT)
            return "is of a later release of cu2hip";
        if (!is_sound)
            return format(arena, "is damaged in line %zu", number);
    }
    return reader.format && record->cuda_level && reader.has_ended ? NULL : "is incomplete";
}

static void infer_entries(Arena *arena, Record *record, const char *path)
{
    Strings names;
    Str text;

    if (is_plain_folder(path) && list_folder(arena, path, &names))
        vec_each (name, &names)
            infer_entries(arena, record, path_join(arena, path, *name));
    if (!names_support_file(path) || !is_regular_file(path) || access(path, R_OK) != 0 ||
        !read_file(arena, path, &text) || !is_our_header(path, text))
        return;

    const char *name = path_below(record->folder, path);
    const Template *todays = find_template(name);
    bool is_unedited =
        is_header_of_first_release(arena, text) || (todays && str_equal(todays->text, text));

    vec_push(arena, &record->entries,
             (Entry){ENTRY_SUPPORT, path, .hash = is_unedited ? hash_bytes(text) : HASH_UNKNOWN});
    if (strcmp(name, ALIAS_HEADER) == 0)
        record->alias_folder = record->folder;
    if (strcmp(name, CONFIG_HEADER) == 0) {
        record->cuda_level = (int)strtol(value_in_config(text.data, "CU2HIP_CUDA_LEVEL"), NULL, 10);
        record->native_warp = *value_in_config(text.data, "CU2HIP_NATIVE_WARP") == '1';
    }
}

static void infer_record(Arena *arena, Record *record)
{
    const char *support = path_join(arena, record->folder, SUPPORT_NAME);

    *record = (Record){.folder = record->folder, .damage = record->damage, .is_inferred = true};
    /* A checkout of cu2hip may have that name too. */
    if (!is_plain_folder(support) || path_exists(path_join(arena, support, ".git")))
        return;
    infer_entries(arena, record, support);
    infer_entries(arena, record, path_join(arena, record->folder, ALIAS_HEADER));
}

Record *read_record(Arena *arena, const char *folder)
{
    const char *path = path_join(arena, folder, RECORD_NAME);
    Record *record = arena_new(arena, Record, 1);
    bool exists = is_regular_file(path);

    record->folder = folder;
    if (exists)
        record->damage = parse_record(arena, record, path);
    if (!exists || record->damage)
        infer_record(arena, record);
    vec_each (entry, &record->entries)
        map_put(arena, &record->by_path, str(entry->path), entry);
    return record;
}
