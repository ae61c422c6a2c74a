#include "survey/predefined.h"

#include "tables/templates.h"

typedef enum { NEVER, ALWAYS, UNDER_HIP_COMPILER, IN_DEVICE_PASS } Presence;

static const struct {
    const char *names;
    Presence presence;
} compiler_macros[] = {
    {"_WIN32 _WIN64 WIN32 WIN64 _MSC_VER __APPLE__ __MACH__ MACOSX __QNX__ __ANDROID__ __MINGW32__ "
     "__CYGWIN__ __HIP_PLATFORM_NVIDIA__ __HIP_PLATFORM_NVCC__ __NVCOMPILER _NVHPC_CUDA __CUDA__ "
     "__CUDA_ARCH_SPECIFIC__ "
     "__CUDA_ARCH_FAMILY_SPECIFIC__ __HIPCC_RTC__",
     NEVER},
    {"__linux__ __linux __unix__ __LP64__ _LP64 __HIP_PLATFORM_AMD__", ALWAYS},
    {"__HIPCC__ __HIP__ __clang__", UNDER_HIP_COMPILER},
    {"__HIP_DEVICE_COMPILE__ __AMDGCN__", IN_DEVICE_PASS},
};

/* Ours: see config.h. */
static const struct {
    const char *name, *equals;
    Presence presence;
} config_macros[] = {
    {"CU2HIP_CUDA_ARCH", NULL, IN_DEVICE_PASS},
    {"CU2HIP_CUDA_ARCH_LIST", NULL, UNDER_HIP_COMPILER},
    {"CU2HIP_CUDA_VERSION", "CU2HIP_CUDA_VERSION", ALWAYS},
    {"CU2HIP_NVCC_VERSION_MAJOR", "CU2HIP_CUDA_VERSION_MAJOR", UNDER_HIP_COMPILER},
    {"CU2HIP_NVCC_VERSION_MINOR", "CU2HIP_CUDA_VERSION_MINOR", UNDER_HIP_COMPILER},
    {"CU2HIP_NVCC_VERSION_BUILD", "CU2HIP_CUDA_VERSION_BUILD", UNDER_HIP_COMPILER},
};

/* RCCL's in ROCm 7.2: code for a later NCCL is compiled by no ROCm that the tables know. CCCL's are
 * those of libcu/base.h. */
static const struct {
    const char *names;
    int64_t number;
} library_macros[] = {
    {"NCCL_VERSION_CODE", 22707},
    {"NCCL_MAJOR", 2},
    {"NCCL_MINOR", 27},
    {"CCCL_VERSION", 2008002},
    {"CCCL_MAJOR_VERSION CCCL_PATCH_VERSION", 2},
    {"CCCL_MINOR_VERSION", 8},
};

/* Only values: whether such a macro is defined depends on what is included. */
static bool library_value(const NameRow *row, Str name, Value *value)
{
    for (size_t i = 0; i < COUNT_OF(library_macros); i++) {
        if (str_is_one_of(name, library_macros[i].names)) {
            *value = (Value){.number = library_macros[i].number};
            return true;
        }
    }
    if (!row || row->kind != NAME_ADAPTER || library_version_value(row->replacement) < 0)
        return false;
    *value = (Value){.number = library_version_value(row->replacement)};
    return true;
}

static Value value_if(const Viewpoint *from, Presence presence, int64_t number)
{
    /* The host pass of any file but a .cu stands for a host compiler's too. */
    bool is_sure = from->pass == PASS_DEVICE || from->file->kind == FILE_CUDA ||
                   from->compiler == HIP_COMPILER;

    if (presence == UNDER_HIP_COMPILER && !is_sure && from->compiler == HOST_COMPILER)
        return (Value){0};
    if (presence == UNDER_HIP_COMPILER)
        return (Value){number, is_sure ? NULL : "__CUDACC__"};
    if (presence == NEVER || (presence == IN_DEVICE_PASS && from->pass == PASS_HOST))
        return (Value){0};
    return (Value){.number = number};
}

bool predefined_value(const Viewpoint *from, Str name, bool tests_definition, Value *value)
{
    const NameRow *row = find_name_row(name);

    if (row && row->replacement)
        name = str(row->replacement);
    if (str_starts_with(name, "__CUDA_ARCH_FEAT_")) {
        *value = (Value){0};
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(compiler_macros); i++) {
        if (str_is_one_of(name, compiler_macros[i].names)) {
            *value = value_if(from, compiler_macros[i].presence, 1);
            return true;
        }
    }
    for (size_t i = 0; i < COUNT_OF(config_macros); i++) {
        if (str_is(name, config_macros[i].name)) {
            const char *equals = config_macros[i].equals;
            int64_t number = equals ? config_value(equals) : from->project->settings->cuda_level;

            *value = value_if(from, config_macros[i].presence, tests_definition ? 1 : number);
            return true;
        }
    }
    if (!tests_definition)
        return library_value(row, name, value);
    if (!str_is_one_of(name, "__cplusplus __GNUC__ __has_include"))
        return false;
    *value = (Value){.number = 1};
    return true;
}

const IncludeRow *tested_include_row(Arena *arena, Pieces operand)
{
    Buffer name = {.arena = arena};

    if (operand.count < 3 || !str_is(operand.items[0].text, "<"))
        return NULL;
    for (size_t i = 1; i + 1 < operand.count; i++)
        buffer_add(&name, operand.items[i].text);

    const IncludeRow *row = find_include_row(buffer_text(&name));

    /* A row for a whole folder does not say which files are in it. */
    return row && row->replacements && strchr(row->replacements, '*') ? NULL : row;
}

bool is_hip_macro(Str name)
{
    return str_is_one_of(name, "__HIPCC__ __HIP__ __HIP_PLATFORM_AMD__ __HIP_PLATFORM_HCC__ "
                               "__HIP_DEVICE_COMPILE__ __AMDGCN__ __HCC__");
}

static bool has_word(Str name, const char *words)
{
    for (Str word; str_split(&name, '_', &word);)
        if (str_is_one_of(word, words))
            return true;
    return false;
}

bool marks_hip_build(Str name)
{
    if (is_hip_macro(name) || str_starts_with(name, "__gfx") || str_starts_with(name, "__GFX"))
        return true;
    return has_word(name, "HIP ROCM HIPBLAS AMDGCN") && !str_starts_with(name, "HIP_INCLUDE_") &&
           !has_word(name, "NVIDIA NVCC NO DISABLE WITHOUT H HPP");
}

bool is_nvidia_macro(Str name)
{
    const NameRow *row = find_name_row(name);

    return row && row->replacement && !str_is(name, row->replacement);
}
