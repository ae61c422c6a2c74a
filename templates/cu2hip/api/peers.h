/* Memory of other GPUs and processes, which kernels may reach over PCIe. */
#ifndef CU2HIP_API_PEERS_H
#define CU2HIP_API_PEERS_H

#include "host_memory.h"
#include "mappings.h"

static inline hipError_t cu2hipDeviceEnablePeerAccess(int peer, unsigned flags)
{
    const hipError_t status = cu2hip_expect_host_memory();
    if (status != hipSuccess)
        return status;
    return CU2HIP_UNLISTED(hipDeviceEnablePeerAccess, int, unsigned)(peer, flags);
}

static inline hipError_t cu2hipIpcOpenMemHandle(void **memory, hipIpcMemHandle_t handle,
                                                unsigned flags)
{
    const hipError_t status = cu2hip_expect_host_memory();
    if (status != hipSuccess)
        return status;
    return CU2HIP_UNLISTED(hipIpcOpenMemHandle, void **, hipIpcMemHandle_t,
                           unsigned)(memory, handle, flags);
}

static inline hipError_t cu2hipMemPoolSetAccess(hipMemPool_t pool, const hipMemAccessDesc *users,
                                                size_t count)
{
    const hipError_t status = cu2hip_expect_host_memory();
    if (status != hipSuccess)
        return status;
    return CU2HIP_UNLISTED(hipMemPoolSetAccess, hipMemPool_t, const hipMemAccessDesc *,
                           size_t)(pool, users, count);
}

static inline hipError_t cu2hipMemPoolCreate(hipMemPool_t *pool, const hipMemPoolProps *wanted)
{
    const hipError_t status = wanted && wanted->location.type != hipMemLocationTypeDevice
                                  ? cu2hip_expect_host_memory()
                                  : hipSuccess;
    if (status != hipSuccess)
        return status;
    return CU2HIP_UNLISTED(hipMemPoolCreate, hipMemPool_t *, const hipMemPoolProps *)(pool, wanted);
}

/* HIP 7.2 compares the size with that of a reservation's pieces in some order of its own, and is
 * only sure to take all of them. A pool that grows wants full access to all anyway. */
static inline hipError_t cu2hip_set_access(char *start, size_t size, const hipMemAccessDesc *users,
                                           size_t count)
{
    const hipError_t earlier = hipPeekAtLastError();
    hipError_t (*const set)(void *, size_t, const hipMemAccessDesc *, size_t) =
        CU2HIP_UNLISTED(hipMemSetAccess, void *, size_t, const hipMemAccessDesc *, size_t);
    const hipError_t status = set(start, size, users, count);
    size_t user;
    if (status != hipErrorInvalidValue || !users || !size)
        return status;
    for (user = 0; user < count; user++)
        if (users[user].flags != hipMemAccessFlagsProtReadWrite)
            return status;
    cu2hip_join_pieces(&start, &size);
    return cu2hip_without_stray_error(earlier, set(start, size, users, count));
}

static inline hipError_t cu2hipMemSetAccess(void *memory, size_t size,
                                            const hipMemAccessDesc *users, size_t count)
{
    int device;
    hipError_t status = hipGetDevice(&device);
    if (status == hipSuccess && users && (count > 1 || users->location.id != device))
        status = cu2hip_expect_host_memory();
    return status == hipSuccess ? cu2hip_set_access((char *)memory, size, users, count) : status;
}

#endif
