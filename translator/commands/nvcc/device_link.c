/* Relocatable device code. Clang leaves it in its objects as bitcode, and their host code refers
 * to a fat binary that only a device link defines. That link gives an object which any host linker
 * takes, as nvcc's -dlink does. */
#include "base/files.h"
#include "base/map.h"
#include "base/paths.h"
#include "commands/nvcc/archive.h"
#include "commands/nvcc/fat_binary.h"
#include "commands/nvcc/target.h"
#include "commands/nvcc/words.h"

#define BITCODE_SECTION "__CLANG_OFFLOAD_BUNDLE__hip*"

static const char handle_prefix[] = "__hip_gpubin_handle_";

static bool is_relocatable(Str object)
{
    return has_section(object, BITCODE_SECTION);
}

static bool is_device_linked(Str object)
{
    return has_section(object, ".hip_gpubin_handle");
}

/* As the linker searches, which takes a shared library first. */
static void add_objects_in_library(Build *build, const char *name, Objects *objects)
{
    Arena *arena = build->arena;
    const char *archive = name[0] == ':' ? name + 1 : format(arena, "lib%s.a", name);

    vec_each (folder, &build->request.library_folders) {
        if (is_regular_file(format(arena, "%s/lib%s.so", *folder, name)))
            return;
        if (is_regular_file(path_join(arena, *folder, archive))) {
            add_objects_in(arena, path_join(arena, *folder, archive), objects);
            return;
        }
    }
}

static Objects objects_of(Build *build, const Strings *inputs)
{
    Objects objects = {0};

    vec_each (path, inputs)
        add_objects_in(build->arena, *path, &objects);
    vec_each (word, &build->request.linker_flags)
        if (**word != '-')
            add_objects_in(build->arena, *word, &objects);
    vec_each (name, &build->request.libraries)
        add_objects_in_library(build, *name, &objects);
    return objects;
}

/* Each once, though a command may name a library twice. */
static Objects relocatable_objects(Arena *arena, const Objects *objects)
{
    Objects relocatable = {0};
    Map seen = {0};

    vec_each (object, objects) {
        if (is_relocatable(*object) && !map_get(&seen, *object)) {
            map_put(arena, &seen, *object, &seen);
            vec_push(arena, &relocatable, *object);
        }
    }
    return relocatable;
}

static bool add_as_files(Build *build, const Objects *objects, Strings *paths)
{
    vec_each (object, objects) {
        const char *path = new_scratch_file(build, ".o");

        if (!path || !write_output(path, *object, "w"))
            return false;
        add_words(build->arena, paths, path);
    }
    return true;
}

static bool make_empty_object(Build *build, const char *output)
{
    Strings command = {0};

    add_words(build->arena, &command, host_compiler(build, "gcc"), "-c", "-x", "c", "/dev/null",
              "-o", output);
    return run_step(build, &command, (Capture){0});
}

/* The ids of the units in an object that have kernels or variables. Each asks for the fat binary
 * by two symbols that end in its id. */
static void add_unit_ids(Arena *arena, Str object, Strings *ids)
{
    const char *end = object.data + object.length;

    for (const char *at = object.data;
         (at = memmem(at, (size_t)(end - at), handle_prefix, strlen(handle_prefix)));) {
        at += strlen(handle_prefix);
        strings_add_once(arena, ids, str_copy(arena, (Str){at, strnlen(at, (size_t)(end - at))}));
    }
}

static void add_labels(Buffer *assembly, const char *prefix, const Strings *ids)
{
    vec_each (id, ids) {
        const char *name = format(assembly->arena, "%s%s", prefix, *id);

        buffer_format(assembly, ".globl %s\n.protected %s\n.type %s,@object\n%s:\n", name, name,
                      name, name);
    }
}

/* The object that defines those symbols, laid out as clang's own link does it. */
static bool wrap_fat_binary(Build *build, const Objects *objects, const char *fat_binary,
                            const char *output)
{
    Arena *arena = build->arena;
    const char *source = new_scratch_file(build, ".s");
    Buffer assembly = {.arena = arena};
    Strings ids = {0}, command = {0};

    vec_each (object, objects)
        add_unit_ids(arena, *object, &ids);
    buffer_add_text(&assembly, ".section .hip_gpubin_handle,\"aw\"\n.p2align 3\n");
    add_labels(&assembly, handle_prefix, &ids);
    buffer_add_text(&assembly, ".zero 8\n.section .hip_fatbin,\"a\"\n.p2align 12\n");
    add_labels(&assembly, "__hip_fatbin_", &ids);
    buffer_format(&assembly, ".incbin \"%s\"\n.section .note.GNU-stack,\"\"\n",
                  path_base(fat_binary));
    add_words(arena, &command, host_compiler(build, "gcc"), "-c", source, "-Xassembler",
              format(arena, "-I%s", path_folder(arena, fat_binary)), "-o", output);
    return write_output(source, buffer_text(&assembly), "w") &&
           run_step(build, &command, (Capture){0});
}

/* Clang would link what there is, and the program would lack its kernels only when it runs. */
static bool have_every_architecture(const Build *build, const Objects *objects)
{
    vec_each (name, &build->architectures) {
        const char *section =
            format(build->arena, BITCODE_SECTION "-%.*s*", (int)strcspn(*name, ":"), *name);

        vec_each (object, objects)
            if (!has_section(*object, section))
                return complain("an object to be linked has no device code for %s; compile "
                                "everything again with the same CU2HIP_ARCH",
                                *name);
    }
    return true;
}

static bool link_objects(Build *build, const Objects *objects, const char *output)
{
    bool is_for_module = build->request.makes_cubin || build->request.makes_fatbin;
    const char *fat_binary = is_for_module ? output : new_scratch_file(build, ".hipfb");
    Strings paths = {0};

    if (objects->count == 0 && !is_for_module)
        return make_empty_object(build, output);
    if (build->architectures.count == 0 &&
        !choose_architectures(build->arena, &build->architectures))
        return false;
    return fat_binary && have_every_architecture(build, objects) &&
           add_as_files(build, objects, &paths) && link_fat_binary(build, &paths, fat_binary) &&
           (is_for_module || wrap_fat_binary(build, objects, fat_binary, output));
}

bool link_device_code(Build *build, const Strings *inputs, const char *output)
{
    Objects all = objects_of(build, inputs), objects = relocatable_objects(build->arena, &all);

    return link_objects(build, &objects, output);
}

static bool is_provided(const Objects *linked, const char *symbol)
{
    vec_each (object, linked)
        if (str_contains(*object, symbol))
            return true;
    return false;
}

bool add_missing_device_code(Build *build, Strings *inputs)
{
    Arena *arena = build->arena;
    Objects all = objects_of(build, inputs), relocatable = relocatable_objects(arena, &all);
    Objects linked = {0}, unlinked = {0};
    bool is_missing = false;

    vec_each (object, &all)
        if (is_device_linked(*object))
            vec_push(arena, &linked, *object);
    vec_each (object, &relocatable) {
        Strings ids = {0};

        add_unit_ids(arena, *object, &ids);
        if (ids.count && is_provided(&linked, format(arena, "%s%s", handle_prefix, ids.items[0])))
            continue;
        vec_push(arena, &unlinked, *object);
        is_missing |= ids.count > 0;
    }
    if (!is_missing)
        return true;

    const char *output = new_scratch_file(build, "-device.o");

    add_words(arena, inputs, output);
    return output && link_objects(build, &unlinked, output);
}
