/* The machine behind the fake drivers. */
#include "gpu.h"

#include <elf.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

enum {
    INVALID_VALUE = 1,
    OUT_OF_MEMORY = 2,
    INVALID_IMAGE = 200,
    INVALID_CONTEXT = 201,
    ALREADY_MAPPED = 208,
    INVALID_HANDLE = 400,
    NOT_FOUND = 500,
    UNKNOWN = 999,
};

typedef struct {
    char *base;
    size_t size;
    int file;
} Allocation;

typedef struct {
    int pid;
    int file;
    size_t size;
    size_t offset;
} Handle;

typedef struct {
    double recorded_at;
    size_t image_size;
    char image[];
} Object;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Allocation allocations[256];
static atomic_int live_objects;
static atomic_size_t bytes_in_use;
static atomic_int calls_before_failure = -1;

static void read_device(char *line, FakeDevice *device)
{
    snprintf(device->name, sizeof device->name, "%s", strsep(&line, "|"));
    snprintf(device->arch, sizeof device->arch, "%s", strsep(&line, "|"));
    snprintf(device->address, sizeof device->address, "%s", strsep(&line, "|"));
    snprintf(device->uuid, sizeof device->uuid, "%s", strsep(&line, "|"));
    device->multiprocessors = (int)strtol(strsep(&line, "|"), NULL, 10);
    device->wavefront = (int)strtol(strsep(&line, "|"), NULL, 10);
    device->xccs = (int)strtol(strsep(&line, "|"), NULL, 10);
    device->memory = strtoull(line, NULL, 10);
}

int read_devices(const char *variable, FakeDevice *devices)
{
    const char *value = getenv(variable);
    char text[2048];
    char *rest = text;
    int count = 0;

    snprintf(text, sizeof text, "%s", value ? value : "");
    while (rest && *rest && count < FAKE_MAX_DEVICES)
        read_device(strsep(&rest, "\n"), &devices[count++]);
    return count;
}

int number_from(const char *variable, int otherwise)
{
    const char *value = getenv(variable);

    return value ? (int)strtol(value, NULL, 10) : otherwise;
}

int injected_failure(const char *function)
{
    const char *list = getenv("FAKE_FAIL");
    const char *entry = list ? strstr(list, function) : NULL;

    if (entry && entry[strlen(function)] == '=')
        return (int)strtol(entry + strlen(function) + 1, NULL, 10);
    if (calls_before_failure < 0)
        return 0;
    return atomic_fetch_sub(&calls_before_failure, 1) == 0 ? UNKNOWN : 0;
}

int fake_fail_after(int calls)
{
    return atomic_exchange(&calls_before_failure, calls);
}

int fake_live_objects(void)
{
    return live_objects;
}

static int map_file(int file, size_t size, void **pointer)
{
    Allocation *slot = allocations;

    *pointer = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (*pointer == MAP_FAILED)
        return OUT_OF_MEMORY;
    pthread_mutex_lock(&lock);
    while (slot->base)
        slot++;
    *slot = (Allocation){*pointer, size, file};
    pthread_mutex_unlock(&lock);
    live_objects++;
    bytes_in_use += size;
    return 0;
}

int allocate(void **pointer, size_t size)
{
    if (size == 0 || size > (size_t)1 << 34)
        return size ? OUT_OF_MEMORY : INVALID_VALUE;
    int file = memfd_create("fake device memory", 0);
    return ftruncate(file, (off_t)size) ? OUT_OF_MEMORY : map_file(file, size, pointer);
}

static Allocation find(const void *pointer, int takes_it)
{
    Allocation found = {0};

    pthread_mutex_lock(&lock);
    for (size_t i = 0; i < sizeof allocations / sizeof *allocations; i++) {
        if ((uintptr_t)pointer - (uintptr_t)allocations[i].base < allocations[i].size) {
            found = allocations[i];
            if (takes_it && found.base == pointer)
                allocations[i] = (Allocation){0};
        }
    }
    pthread_mutex_unlock(&lock);
    return found;
}

int release(void *pointer)
{
    Allocation found = find(pointer, 1);

    if (found.base != pointer)
        return INVALID_VALUE;
    munmap(found.base, found.size);
    close(found.file);
    live_objects--;
    bytes_in_use -= found.size;
    return 0;
}

int find_range(const void *pointer, void **base, size_t *size)
{
    Allocation found = find(pointer, 0);

    *base = found.base;
    *size = found.size;
    return found.base ? 0 : NOT_FOUND;
}

int measure_memory(size_t total, size_t *free_bytes, size_t *total_bytes)
{
    *free_bytes = total - bytes_in_use;
    *total_bytes = total;
    return 0;
}

int export_memory(void *handle, const void *pointer, int keeps_offset)
{
    Allocation found = find(pointer, 0);
    size_t offset = (uintptr_t)pointer - (uintptr_t)found.base;
    Handle contents = {getpid(), found.file, found.size, keeps_offset ? offset : 0};

    memcpy(handle, &contents, sizeof contents);
    memcpy((char *)handle + sizeof contents, &contents, sizeof contents);
    return found.base ? 0 : INVALID_VALUE;
}

int import_memory(const void *handle, unsigned flags, void **pointer)
{
    static Handle previous;
    static void *previous_base;
    Handle contents;
    char path[64];

    memcpy(&contents, handle, sizeof contents);
    if (contents.pid == getpid())
        return INVALID_CONTEXT;
    /* The second copy shows damage, which could name the file of an unrelated process. */
    if (memcmp(&contents, (const char *)handle + sizeof contents, sizeof contents) != 0)
        return INVALID_VALUE;
    /* HIP does not promise that a second open works. */
    if (!memcmp(&contents, &previous, sizeof contents) && find(previous_base, 0).base)
        return ALREADY_MAPPED;
    snprintf(path, sizeof path, "/proc/%d/fd/%d", contents.pid, contents.file);
    int file = flags == 1 ? open(path, O_RDWR) : -1;
    if (file < 0 || map_file(file, contents.size, &previous_base))
        return INVALID_VALUE;
    previous = contents;
    *pointer = (char *)previous_base + contents.offset;
    return 0;
}

static Object *new_object(void *handle, size_t image_size)
{
    Object *object = calloc(1, sizeof *object + image_size);

    object->image_size = image_size;
    *(Object **)handle = object;
    live_objects++;
    return object;
}

int create_object(void *handle)
{
    new_object(handle, 0);
    return 0;
}

int destroy_object(void *object)
{
    free(object);
    live_objects--;
    return 0;
}

int record_event(void *event)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    ((Object *)event)->recorded_at = (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
    return 0;
}

int time_events(float *milliseconds, void *start, void *end)
{
    const Object *first = start;
    const Object *last = end;

    *milliseconds = (float)(last->recorded_at - first->recorded_at);
    return first->recorded_at > 0 && last->recorded_at > 0 ? 0 : INVALID_HANDLE;
}

int load_module(void *handle, const void *image, int machine)
{
    Elf64_Ehdr header;

    if (strncmp(image, ELFMAG, SELFMAG) != 0)
        return INVALID_IMAGE;
    memcpy(&header, image, sizeof header);
    if (header.e_machine != machine)
        return INVALID_IMAGE;
    /* The sections, and with them the names, come before their table. */
    memcpy(new_object(handle, header.e_shoff)->image, image, header.e_shoff);
    return 0;
}

int find_symbol(void *handle, void *module, const char *name)
{
    Object *object = module;
    char entry[256] = "";
    size_t length = (size_t)snprintf(entry + 1, sizeof entry - 1, "%s", name);
    char *found = memmem(object->image, object->image_size, entry, length + 2);

    *(char **)handle = found ? found + 1 : NULL;
    return found ? 0 : NOT_FOUND;
}

int launch(void *function, const unsigned shape[7], void **arguments)
{
    if (!strcmp(function, "record_shape"))
        memcpy(*(void **)arguments[0], shape, 7 * sizeof *shape);
    return 0;
}
