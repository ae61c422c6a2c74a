/* Relocatable device code. Clang leaves it in its objects as bitcode, and their host code refers
 * to a fat binary that only a device link defines. That link gives an object which any host linker
 * takes, as nvcc's -dlink does. */
#include "base/files.h"
#include "base/map.h"
#include "base/paths.h"
#include "commands/nvcc/archive.h"
#include "commands/nvcc/build.h"
#include "commands/nvcc/words.h"

#define BITCODE_SECTION "__CLANG_OFFLOAD_BUNDLE__hip*"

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

static bool add_as_files(Build *build, const Objects *objects, Strings *command)
{
    vec_each (object, objects) {
        const char *path = new_scratch_file(build, ".o");

        if (!path || !write_output(path, *object, "w"))
            return false;
        add_words(build->arena, command, path);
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

/* The library that clang makes also holds the host code, which the caller has already. */
static bool extract_device_code(Build *build, const char *library, const char *output)
{
    Objects members = {0};

    add_objects_in(build->arena, library, &members);
    vec_each (member, &members)
        if (is_device_linked(*member))
            return write_output(output, *member, "w");
    return build->request.is_dry_run || complain("the HIP compiler's device link gave no code");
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
    const Request *request = &build->request;
    const char *library = new_scratch_file(build, ".a");
    bool is_for_module = request->makes_cubin || request->makes_fatbin;
    Strings command = {0};

    if (objects->count == 0 && !is_for_module)
        return make_empty_object(build, output);
    if (!library || !start_hip_command(build, &command) ||
        !have_every_architecture(build, objects) || !add_as_files(build, objects, &command))
        return false;
    add_words(build->arena, &command, request->debugs_device ? "-O0" : "-O3", "-fgpu-rdc",
              "--no-offload-new-driver", "--hip-link", "-Wno-unused-command-line-argument");
    if (is_for_module)
        add_words(build->arena, &command, "--offload-device-only", "-o", output);
    else
        add_words(build->arena, &command, "--emit-static-lib", "-o", library);
    return run_step(build, &command, (Capture){0}) &&
           (is_for_module || extract_device_code(build, library, output));
}

bool link_device_code(Build *build, const Strings *inputs, const char *output)
{
    Objects all = objects_of(build, inputs), objects = relocatable_objects(build->arena, &all);

    return link_objects(build, &objects, output);
}

/* The symbol by which an object asks for its fat binary, if it has kernels or variables. */
static const char *wanted_symbol(Arena *arena, Str object)
{
    const char *prefix = "__hip_gpubin_handle_";
    const char *found = memmem(object.data, object.length, prefix, strlen(prefix));

    if (!found)
        return NULL;
    return str_copy(arena,
                    (Str){found, strnlen(found, (size_t)(object.data + object.length - found))});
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
        const char *symbol = wanted_symbol(arena, *object);

        if (symbol && is_provided(&linked, symbol))
            continue;
        vec_push(arena, &unlinked, *object);
        is_missing |= symbol != NULL;
    }
    if (!is_missing)
        return true;

    const char *output = new_scratch_file(build, "-device.o");

    add_words(arena, inputs, output);
    return output && link_objects(build, &unlinked, output);
}
