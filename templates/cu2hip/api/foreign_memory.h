/* Whether code that does not tell host_memory.h may give a kernel managed, pinned or peer memory.
 *
 * Such code is known by the functions that its executable or library imports. So that ours is not
 * taken for it, the adapters look those functions up as they run. */
#ifndef CU2HIP_API_FOREIGN_MEMORY_H
#define CU2HIP_API_FOREIGN_MEMORY_H

#include "common.h"

#include <stdint.h>
#include <string.h>

/* <link.h> and <elf.h> would define thousands of macros, so these repeat the little that is read.
 */
typedef struct cu2hip_segment {
    uint32_t type, flags;
    uint64_t file_offset, address, unread[4];
} cu2hip_segment;

typedef struct cu2hip_dynamic_entry {
    uint64_t tag, value;
} cu2hip_dynamic_entry;

typedef struct cu2hip_dynamic_symbol {
    uint32_t name;
    uint16_t kind, section;
    uint64_t unread[2];
} cu2hip_dynamic_symbol;

typedef struct cu2hip_loaded_object {
    uint64_t base;
    const char *path;
    const cu2hip_segment *segments;
    uint16_t segment_count;
    uint64_t loads; /* Of all objects, since the process began. */
} cu2hip_loaded_object;

enum {
    CU2HIP_DYNAMIC_SEGMENT = 2,
    CU2HIP_HASH_TAG = 4,
    CU2HIP_NAMES_TAG = 5,
    CU2HIP_SYMBOLS_TAG = 6,
    CU2HIP_GNU_HASH_TAG = 0x6ffffef5
};

typedef void (*cu2hip_function)(void);
typedef int (*cu2hip_visitor)(const cu2hip_loaded_object *object, size_t size, void *data);

int cu2hip_visit_objects(cu2hip_visitor visit, void *data) __asm__("dl_iterate_phdr");
cu2hip_function cu2hip_look_up(void *library, const char *name) __asm__("dlsym");

/* Nothing defines it. Importing it marks an object whose adapters give such memory: as a plug-in,
 * or seen from one, it has a state of its own. */
extern char cu2hip_adapter_mark __asm__("cu2hip_adapters_give_memory")
    __attribute__((weak, visibility("default")));

/* An older C library would need -ldl. */
#define CU2HIP_CAN_LOOK_UP (__GLIBC__ * 100 + __GLIBC_MINOR__ >= 234)

/* One of HIP's functions, without an import. */
#if CU2HIP_CAN_LOOK_UP
#define CU2HIP_UNLISTED(name, ...) ((hipError_t (*)(__VA_ARGS__))cu2hip_look_up(NULL, #name))
#else
#define CU2HIP_UNLISTED(name, ...) name
#endif

static inline hipError_t cu2hip_allocate_pinned(void **memory, size_t size, unsigned flags)
{
    return CU2HIP_UNLISTED(hipHostMalloc, void **, size_t, unsigned)(memory, size, flags);
}

static inline int cu2hip_starts_with_one_of(const char *text, const char *const *starts)
{
    for (; *starts; starts++)
        if (*text == **starts && strncmp(text, *starts, strlen(*starts)) == 0)
            return 1;
    return 0;
}

/* These keep such memory to themselves, or give it only through the functions below. */
static inline int cu2hip_is_known_library(const char *path)
{
    static const char *const known[] = {
        "libamdhip64.",  "libcu2hip.",   "libhipblas",    "libhipfft.",    "libhiprand.",
        "libhipsolver.", "libhipsparse", "libMIOpen.",    "librccl.",      "librocblas.",
        "librocfft.",    "librocrand.",  "librocsolver.", "librocsparse.", NULL};
    const char *slash = strrchr(path, '/');
    return cu2hip_starts_with_one_of(slash ? slash + 1 : path, known);
}

static inline int cu2hip_gives_memory(const char *import, int is_own_object)
{
    static const char *const functions[] = {"hipHostMalloc",
                                            "hipHostAlloc",
                                            "hipHostRegister",
                                            "hipMallocHost",
                                            "hipMemAllocHost",
                                            "hipMallocManaged",
                                            "hipIpcOpenMemHandle",
                                            "hipMemSetAccess",
                                            "hipExtMallocWithFlags",
                                            "hipMemPoolCreate",
                                            "hipMemPoolSetAccess",
                                            "hipDeviceEnablePeerAccess",
                                            "cu2hip_mem_alloc",
                                            "cu2hip_ipc_open",
                                            "cu2hip_runtime_gives_memory",
                                            "__hipRegisterManagedVar",
                                            NULL};
    return cu2hip_starts_with_one_of(import, functions) ||
           (!is_own_object && strcmp(import, "cu2hip_adapters_give_memory") == 0);
}

static inline const cu2hip_dynamic_entry *cu2hip_dynamic_entries(const cu2hip_loaded_object *object)
{
    for (unsigned index = 0; index < object->segment_count; index++)
        if (object->segments[index].type == CU2HIP_DYNAMIC_SEGMENT)
            return (const cu2hip_dynamic_entry *)(object->base + object->segments[index].address);
    return NULL;
}

/* The loader has added the base to the entry, unless that is read-only. */
static inline const void *cu2hip_table_in(const cu2hip_loaded_object *object, uint64_t tag)
{
    for (const cu2hip_dynamic_entry *each = cu2hip_dynamic_entries(object); each && each->tag;
         each++)
        if (each->tag == tag)
            return (const void *)(each->value + (each->value < object->base ? object->base : 0));
    return NULL;
}

/* The linker defines it in each object. */
extern const char cu2hip_own_entries[] __asm__("_DYNAMIC") __attribute__((visibility("hidden")));

/* The second word of either hash table is a count of symbols that takes in all imports. */
static inline int cu2hip_is_foreign_giver(const cu2hip_loaded_object *object, size_t size,
                                          void *data)
{
    const uint32_t *gnu_hash = (const uint32_t *)cu2hip_table_in(object, CU2HIP_GNU_HASH_TAG);
    const uint32_t *hash =
        gnu_hash ? gnu_hash : (const uint32_t *)cu2hip_table_in(object, CU2HIP_HASH_TAG);
    const char *names = (const char *)cu2hip_table_in(object, CU2HIP_NAMES_TAG);
    const cu2hip_dynamic_symbol *symbols =
        (const cu2hip_dynamic_symbol *)cu2hip_table_in(object, CU2HIP_SYMBOLS_TAG);
    const int is_own = (const char *)cu2hip_dynamic_entries(object) == cu2hip_own_entries;
    (void)size;
    (void)data;
    if (!hash || !names || !symbols || cu2hip_is_known_library(object->path))
        return 0;
    for (uint32_t index = 1; index < hash[1]; index++)
        if (!symbols[index].section && cu2hip_gives_memory(names + symbols[index].name, is_own))
            return 1;
    return 0;
}

static inline int cu2hip_count_loads(const cu2hip_loaded_object *object, size_t size, void *loads)
{
    (void)size;
    *(uint64_t *)loads = object->loads;
    return 1;
}

/* Reads the imports only if an object has been loaded since they were last found harmless. */
static inline int cu2hip_has_foreign_giver(void)
{
    static uint64_t harmless_loads;
    uint64_t loads = 0;
    cu2hip_visit_objects(cu2hip_count_loads, &loads);
    if (loads == __atomic_load_n(&harmless_loads, __ATOMIC_RELAXED))
        return 0;
    if (cu2hip_visit_objects(cu2hip_is_foreign_giver, NULL))
        return 1;
    __atomic_store_n(&harmless_loads, loads, __ATOMIC_RELAXED);
    return 0;
}

#endif
