/* Memory of another process. A handle names a part of that process's heap, a file under /proc. */
#include "hsa/memory.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    uint64_t offset, size;
    uint32_t process, file;
    uint32_t inode; /* tells the heap from what a later process of that number has open */
    uint16_t kind, owner;
} Handle;

_Static_assert(sizeof(Handle) == sizeof(hsa_amd_ipc_memory_t), "a handle fills HSA's");

hsa_status_t hsa_amd_ipc_memory_create(void *ptr, size_t len, hsa_amd_ipc_memory_t *handle)
{
    hsa_status_t status = HSA_STATUS_ERROR_INVALID_ARGUMENT;
    struct stat file;

    lock_regions();

    const Block *block = block_at((uint64_t)ptr, FROM_POOL);

    if (block && block->start == (uint64_t)ptr && len <= round_up(block->size, PAGE) &&
        fstat(heap.file, &file) == 0) {
        Handle ours = {.offset = block->start - heap.start,
                       .size = block->size,
                       .process = getpid(),
                       .file = heap.file,
                       .inode = file.st_ino,
                       .kind = block->kind,
                       .owner = block->owner.handle};

        status = answer(handle, &ours, sizeof ours);
    }
    unlock_regions();
    return status;
}

/* A damaged handle may name any file, so none is opened before it is known to be a heap. */
static int open_heap(const Handle *handle)
{
    static const char heap_link[] = "/memfd:cu2hip-heap ";
    char path[64], link[sizeof heap_link - 1];
    struct stat file;

    snprintf(path, sizeof path, "/proc/%u/fd/%u", handle->process, handle->file);
    if (readlink(path, link, sizeof link) != sizeof link ||
        memcmp(link, heap_link, sizeof link) != 0 || stat(path, &file) != 0 ||
        (uint32_t)file.st_ino != handle->inode || handle->offset > (uint64_t)file.st_size ||
        handle->size > file.st_size - handle->offset)
        return -1;
    return open(path, O_RDWR | O_CLOEXEC);
}

hsa_status_t hsa_amd_ipc_memory_attach(const hsa_amd_ipc_memory_t *handle, size_t len,
                                       uint32_t num_agents, const hsa_agent_t *mapping_agents,
                                       void **mapped_ptr)
{
    GpuSet users = num_agents ? gpus_among(mapping_agents, num_agents) : EVERY_GPU;
    Handle ours;

    refuse_if_forked();
    memcpy(&ours, handle, sizeof ours);

    bool sound = len <= round_up(ours.size, PAGE) && ours.kind <= MEMORY_HOST_FINE &&
                 ours.owner < FIRST_GPU_AGENT + emulated.gpu_count;
    int file = sound ? open_heap(&ours) : -1;

    if (file < 0)
        return HSA_STATUS_ERROR_INVALID_ARGUMENT;

    void *start =
        mmap(NULL, ours.size, PROT_READ | PROT_WRITE, MAP_SHARED, file, (off_t)ours.offset);

    close(file);
    if (start == MAP_FAILED)
        return HSA_STATUS_ERROR_INVALID_ARGUMENT;
    lock_regions();
    add_block(
        (Block){(uint64_t)start, ours.size, FROM_IPC, ours.kind, {ours.owner}, users, users, NULL});
    unlock_regions();
    *mapped_ptr = start;
    return OK;
}

hsa_status_t hsa_amd_ipc_memory_detach(void *mapped_ptr)
{
    size_t size = 0;

    lock_regions();

    Block *block = block_at((uint64_t)mapped_ptr, FROM_IPC);

    if (block && block->start == (uint64_t)mapped_ptr) {
        size = block->size;
        remove_block(block);
    }
    unlock_regions();
    return munmap(mapped_ptr, size) == 0 ? OK : HSA_STATUS_ERROR_INVALID_ARGUMENT;
}
