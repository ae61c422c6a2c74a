/* Address ranges, and memory that is mapped into them: hipMemMap, and HIP 7's hipMallocAsync.
 * Each piece of memory is a file, so its descriptor can go to another process. */
#include "hsa/memory.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* ROCm 7's flag for a range that is ordinary host memory, as managed memory is. */
enum { ADDRESS_NO_REGISTER = 1 };
enum { RESERVING = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE };

typedef struct {
    int file;
    unsigned references; /* handles and mappings */
    uint64_t size;
    hsa_agent_t owner;
    MemoryKind kind;
    bool imported;
} Piece;

static Piece *piece_of(hsa_amd_vmem_alloc_handle_t handle)
{
    return (Piece *)handle.handle;
}

static hsa_status_t give_handle(Piece piece, hsa_amd_vmem_alloc_handle_t *handle)
{
    piece.references = 1;
    handle->handle = (uint64_t)memcpy(allocate(sizeof piece), &piece, sizeof piece);
    return OK;
}

static void retain(Piece *piece)
{
    __atomic_add_fetch(&piece->references, 1, __ATOMIC_SEQ_CST);
}

static void release(Piece *piece)
{
    if (__atomic_sub_fetch(&piece->references, 1, __ATOMIC_SEQ_CST))
        return;
    if (!piece->imported)
        refund_memory(piece->owner, piece->size);
    close(piece->file);
    free(piece);
}

hsa_status_t hsa_amd_vmem_address_reserve_align(void **va, size_t size, uint64_t address,
                                                uint64_t alignment, uint64_t flags)
{
    const int rights = flags & ADDRESS_NO_REGISTER ? PROT_READ | PROT_WRITE : PROT_NONE;
    const uint64_t slack = alignment > PAGE ? alignment : 0;

    if (size > UINT64_MAX / 2)
        return HSA_STATUS_ERROR_OUT_OF_RESOURCES;
    size = round_up(size, PAGE);

    char *wide = mmap((void *)address, size + slack, rights, RESERVING, -1, 0);

    if (wide == MAP_FAILED)
        return HSA_STATUS_ERROR_OUT_OF_RESOURCES;

    char *start = slack ? (char *)round_up((uint64_t)wide, alignment) : wide;

    munmap(wide, start - wide);
    munmap(start + size, wide + slack - start);
    *va = start;
    return OK;
}

hsa_status_t hsa_amd_vmem_address_reserve(void **va, size_t size, uint64_t address, uint64_t flags)
{
    return hsa_amd_vmem_address_reserve_align(va, size, address, 0, flags);
}

/* The first block of that origin within the range, or NULL. */
static Block *block_within(uint64_t start, uint64_t end, Origin origin)
{
    Block *block = block_from(start);

    return block && block->start < end && block->origin == origin ? block : NULL;
}

hsa_status_t hsa_amd_vmem_address_free(void *va, size_t size)
{
    const uint64_t start = (uint64_t)va, end = start + size;

    lock_regions();

    bool in_use = block_within(start, end, FROM_MAPPING);

    for (Block *block; (block = block_within(start, end, FROM_SVM));)
        remove_block(block);
    unlock_regions();
    if (in_use)
        return HSA_STATUS_ERROR_RESOURCE_FREE;
    return munmap(va, size) == 0 ? OK : HSA_STATUS_ERROR_INVALID_ALLOCATION;
}

static int file_of_garbage(size_t size)
{
    int file = memfd_create("cu2hip-memory", MFD_CLOEXEC);
    void *view = MAP_FAILED;

    if (file >= 0 && ftruncate(file, (off_t)size) == 0)
        view = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (view == MAP_FAILED) {
        if (file >= 0)
            close(file);
        return -1;
    }
    fill_with_garbage(view, size);
    munmap(view, size);
    return file;
}

hsa_status_t hsa_amd_vmem_handle_create(hsa_amd_memory_pool_t pool, size_t size,
                                        hsa_amd_memory_type_t type, uint64_t flags,
                                        hsa_amd_vmem_alloc_handle_t *memory_handle)
{
    Piece piece = {.size = size, .owner = pool_owner(pool), .kind = pool_kind(pool)};

    (void)type, (void)flags;
    refuse_if_forked();
    if (!size || size % PAGE)
        return HSA_STATUS_ERROR_INVALID_ARGUMENT;
    if (!charge_memory(piece.owner, size))
        return HSA_STATUS_ERROR_OUT_OF_RESOURCES;
    piece.file = file_of_garbage(size);
    if (piece.file >= 0)
        return give_handle(piece, memory_handle);
    refund_memory(piece.owner, size);
    return HSA_STATUS_ERROR_OUT_OF_RESOURCES;
}

hsa_status_t hsa_amd_vmem_handle_release(hsa_amd_vmem_alloc_handle_t memory_handle)
{
    if (!memory_handle.handle)
        return HSA_STATUS_ERROR_INVALID_ALLOCATION;
    release(piece_of(memory_handle));
    return OK;
}

/* No GPU can reach the mapping before hsa_amd_vmem_set_access. */
hsa_status_t hsa_amd_vmem_map(void *va, size_t size, size_t in_offset,
                              hsa_amd_vmem_alloc_handle_t memory_handle, uint64_t flags)
{
    const uint64_t start = (uint64_t)va;
    Piece *piece = piece_of(memory_handle);

    (void)flags;
    if (!piece || in_offset > piece->size || size > piece->size - in_offset)
        return HSA_STATUS_ERROR_INVALID_ARGUMENT;
    lock_regions();

    bool mapped = !block_within(start, start + size, FROM_MAPPING) &&
                  mmap(va, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_FIXED, piece->file,
                       (off_t)in_offset) == va;

    if (mapped) {
        retain(piece);
        add_block((Block){start, size, FROM_MAPPING, piece->kind, piece->owner, 0, 0, piece});
    }
    unlock_regions();
    return mapped ? OK : HSA_STATUS_ERROR_INVALID_ARGUMENT;
}

hsa_status_t hsa_amd_vmem_unmap(void *va, size_t size)
{
    hsa_status_t status = HSA_STATUS_ERROR_INVALID_ALLOCATION;

    lock_regions();
    for (Block *block; (block = block_within((uint64_t)va, (uint64_t)va + size, FROM_MAPPING));) {
        void *start = (void *)block->start;

        if (mmap(start, block->size, PROT_NONE, RESERVING | MAP_FIXED, -1, 0) != start)
            break;
        release(block->details);
        remove_block(block);
        status = OK;
    }
    unlock_regions();
    return status;
}

static void grant(Block *block, const hsa_amd_memory_access_desc_t *access)
{
    GpuSet gpu = gpus_among(&access->agent_handle, 1);

    block->readers &= ~gpu;
    block->writers &= ~gpu;
    if (access->permissions != HSA_ACCESS_PERMISSION_NONE)
        block->readers |= gpu;
    if (access->permissions & HSA_ACCESS_PERMISSION_WO)
        block->writers |= gpu;
    note_changed_block();
}

hsa_status_t hsa_amd_vmem_set_access(void *va, size_t size,
                                     const hsa_amd_memory_access_desc_t *desc, size_t desc_cnt)
{
    const uint64_t end = (uint64_t)va + size;
    uint64_t at = (uint64_t)va;

    lock_regions();
    for (Block *block; at < end && (block = block_at(at, FROM_MAPPING));) {
        for (size_t i = 0; i < desc_cnt; i++)
            grant(block, &desc[i]);
        at = block->start + block->size;
    }
    unlock_regions();
    return at >= end ? OK : HSA_STATUS_ERROR_INVALID_ALLOCATION;
}

hsa_status_t hsa_amd_vmem_get_access(void *va, hsa_access_permission_t *perms,
                                     hsa_agent_t agent_handle)
{
    const GpuSet gpu = gpus_among(&agent_handle, 1);

    lock_regions();

    const Block *block = block_at((uint64_t)va, FROM_MAPPING);

    *perms = HSA_ACCESS_PERMISSION_NONE;
    if (block && block->readers & gpu)
        *perms = block->writers & gpu ? HSA_ACCESS_PERMISSION_RW : HSA_ACCESS_PERMISSION_RO;
    unlock_regions();
    return block ? OK : HSA_STATUS_ERROR_INVALID_ALLOCATION;
}

hsa_status_t hsa_amd_vmem_retain_alloc_handle(hsa_amd_vmem_alloc_handle_t *memory_handle,
                                              void *addr)
{
    lock_regions();

    const Block *block = block_at((uint64_t)addr, FROM_MAPPING);

    if (block) {
        retain(block->details);
        memory_handle->handle = (uint64_t)block->details;
    }
    unlock_regions();
    return block ? OK : HSA_STATUS_ERROR_INVALID_ALLOCATION;
}

hsa_status_t hsa_amd_vmem_export_shareable_handle(int *dmabuf_fd,
                                                  hsa_amd_vmem_alloc_handle_t handle,
                                                  uint64_t flags)
{
    (void)flags;
    *dmabuf_fd = handle.handle ? fcntl(piece_of(handle)->file, F_DUPFD_CLOEXEC, 0) : -1;
    return *dmabuf_fd >= 0 ? OK : HSA_STATUS_ERROR_INVALID_ALLOCATION;
}

hsa_status_t hsa_amd_vmem_import_shareable_handle(int dmabuf_fd,
                                                  hsa_amd_vmem_alloc_handle_t *handle)
{
    Piece piece = {.owner = {FIRST_GPU_AGENT}, .kind = MEMORY_DEVICE, .imported = true};
    struct stat status;

    /* Only a file in memory has seals. */
    if (fcntl(dmabuf_fd, F_GET_SEALS) < 0 || fstat(dmabuf_fd, &status) != 0)
        return HSA_STATUS_ERROR_INVALID_ARGUMENT;
    piece.size = status.st_size;
    piece.file = fcntl(dmabuf_fd, F_DUPFD_CLOEXEC, 0);
    return piece.file >= 0 ? give_handle(piece, handle) : HSA_STATUS_ERROR_OUT_OF_RESOURCES;
}
