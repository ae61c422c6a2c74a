/* Device memory. Both vendors have one address space for host and devices, so a copy needs no
 * direction. */
#include "backend.h"

static int allocate(void **pointer, size_t bytes, cu2hip_memory_kind kind)
{
    if (bytes == 0) /* an error to CUDA, NULL to HIP */
        return 0;
    if (kind == CU2HIP_MEMORY_FINE_GRAINED)
        return backend.vendor->allocate_fine_grained(pointer, bytes);
    return driver.mem_alloc(pointer, bytes);
}

/* Nothing defines it. By this import, translated atomics know a program that is linked with the
 * static library, and so may have fine-grained memory or another process's. */
extern char cu2hip_runtime_gives_memory __attribute__((weak, visibility("default")));
__attribute__((used, retain)) static char *const memory_mark = &cu2hip_runtime_gives_memory;

cu2hip_status cu2hip_mem_alloc(void **pointer, size_t bytes, cu2hip_memory_kind kind)
{
    void *memory = NULL;
    Visit visit;

    REQUIRE(pointer);
    *pointer = NULL;
    if (kind != CU2HIP_MEMORY_DEFAULT && kind != CU2HIP_MEMORY_FINE_GRAINED)
        return FAIL(CU2HIP_ERROR_INVALID_ARGUMENT, "there is no memory kind %d", kind);
    TRY(enter_current_device(&visit));
    cu2hip_status status = leave_device(&visit, allocate(&memory, bytes, kind), "allocate");
    if (status == CU2HIP_OK)
        *pointer = memory;
    else if (kind == CU2HIP_MEMORY_FINE_GRAINED && backend.vendor->id == CU2HIP_VENDOR_AMD)
        record_error("%s; without XGMI, fine-grained memory may need HSA_FORCE_FINE_GRAIN_PCIE=1",
                     cu2hip_last_error());
    return status;
}

cu2hip_status cu2hip_mem_free(void *pointer)
{
    Visit visit;

    if (!pointer)
        return CU2HIP_OK;
    TRY(enter_current_device(&visit));
    return leave_device(&visit, driver.mem_free(pointer), "free");
}

cu2hip_status cu2hip_mem_copy_async(void *to, const void *from, size_t bytes, cu2hip_stream *stream)
{
    Visit visit;

    if (bytes == 0)
        return CU2HIP_OK;
    REQUIRE(to);
    REQUIRE(from);
    TRY(enter_current_device(&visit));
    return leave_device(&visit, backend.vendor->copy(to, from, bytes, stream), "copy");
}

cu2hip_status cu2hip_mem_set_async(void *to, unsigned char value, size_t bytes,
                                   cu2hip_stream *stream)
{
    Visit visit;

    if (bytes == 0)
        return CU2HIP_OK;
    REQUIRE(to);
    TRY(enter_current_device(&visit));
    return leave_device(&visit, driver.mem_set(to, value, bytes, stream), "set memory");
}

/* The vendors' blocking calls may return before the device has the bytes, which another process
 * would notice. */
cu2hip_status cu2hip_mem_copy(void *to, const void *from, size_t bytes)
{
    TRY(cu2hip_mem_copy_async(to, from, bytes, NULL));
    return cu2hip_stream_synchronize(NULL);
}

cu2hip_status cu2hip_mem_set(void *to, unsigned char value, size_t bytes)
{
    TRY(cu2hip_mem_set_async(to, value, bytes, NULL));
    return cu2hip_stream_synchronize(NULL);
}

cu2hip_status cu2hip_mem_range(const void *pointer, void **base, size_t *bytes)
{
    Visit visit;

    REQUIRE(pointer);
    REQUIRE(base);
    REQUIRE(bytes);
    TRY(enter_current_device(&visit));
    int code = driver.mem_range(base, bytes, pointer);
    cu2hip_status status = leave_device(&visit, code, "find the allocation");
    if (status == CU2HIP_ERROR_NOT_FOUND || status == CU2HIP_ERROR_INVALID_ARGUMENT)
        return FAIL(CU2HIP_ERROR_INVALID_ARGUMENT, "%p is not device memory", pointer);
    return status;
}

cu2hip_status cu2hip_mem_available(size_t *free_bytes, size_t *total_bytes)
{
    Visit visit;

    REQUIRE(free_bytes);
    REQUIRE(total_bytes);
    TRY(enter_current_device(&visit));
    return leave_device(&visit, driver.mem_available(free_bytes, total_bytes), "measure memory");
}
