/* OpenGL's images lie in a layout that only the texture unit reads. So each has a mirror, an array
 * of ours, which gets its texels when it is mapped and gives them back when it is unmapped. */
#ifndef CU2HIP_API_MAPPED_ARRAYS_H
#define CU2HIP_API_MAPPED_ARRAYS_H

#include "array_copies.h"

#include <pthread.h>

typedef struct cu2hip_mirror {
    hipGraphicsResource_t resource;
    unsigned index, level;
    hipArray_t ours;
    struct cu2hip_mirror *next;
} cu2hip_mirror;

#ifdef __cplusplus
extern "C" {
#endif
CU2HIP_SHARED cu2hip_mirror *cu2hip_mirrors;
CU2HIP_SHARED pthread_mutex_t cu2hip_mirrors_lock = PTHREAD_MUTEX_INITIALIZER;
#ifdef __cplusplus
}
#endif

/* Makes the mirror's array on the first call. */
static inline hipError_t cu2hip_reflect(cu2hip_mirror *mirror, int is_inward, hipStream_t stream)
{
    hipMemcpy3DParms copy;
    hipChannelFormatDesc channels;
    hipExtent size;
    hipArray_t theirs;
    const cu2hip_image *image;
    hipPitchedPtr *memory = is_inward ? &copy.dstPtr : &copy.srcPtr;
    hipError_t status = hipGraphicsSubResourceGetMappedArray(&theirs, mirror->resource,
                                                             mirror->index, mirror->level);
    if (status == hipSuccess)
        status = hipArrayGetInfo(&channels, &size, NULL, theirs);
    if (status == hipSuccess && !mirror->ours)
        status = cu2hipMalloc3DArray(&mirror->ours, &channels, size, 0);
    if (status != hipSuccess)
        return status;
    image = (const cu2hip_image *)mirror->ours;
    memset(&copy, 0, sizeof copy);
    *(is_inward ? &copy.srcArray : &copy.dstArray) = theirs;
    *memory = make_hipPitchedPtr((void *)(size_t)image->address, image->pitch, image->pitch,
                                 image->height);
    copy.extent = make_hipExtent(image->width, image->height, image->depth);
    copy.kind = hipMemcpyDeviceToDevice;
    return hipMemcpy3DAsync(&copy, stream);
}

static inline hipError_t cu2hip_reflect_all(int count, const hipGraphicsResource_t *resources,
                                            int is_inward, hipStream_t stream)
{
    hipError_t status = hipSuccess;
    cu2hip_mirror *mirror;
    int each;
    pthread_mutex_lock(&cu2hip_mirrors_lock);
    for (mirror = cu2hip_mirrors; mirror && resources; mirror = mirror->next)
        for (each = 0; each < count && status == hipSuccess; each++)
            if (mirror->resource == resources[each])
                status = cu2hip_reflect(mirror, is_inward, stream);
    pthread_mutex_unlock(&cu2hip_mirrors_lock);
    return status;
}

static inline hipError_t cu2hipGraphicsMapResources(int count, hipGraphicsResource_t *resources,
                                                    hipStream_t stream CU2HIP_DEFAULT(0))
{
    const hipError_t status =
        hipGraphicsMapResources(count, resources, cu2hip_meant_stream(stream));
    return status == hipSuccess ? cu2hip_reflect_all(count, resources, 1, stream) : status;
}

static inline hipError_t cu2hipGraphicsUnmapResources(int count, hipGraphicsResource_t *resources,
                                                      hipStream_t stream CU2HIP_DEFAULT(0))
{
    const hipError_t status = cu2hip_reflect_all(count, resources, 0, stream);
    return status == hipSuccess
               ? hipGraphicsUnmapResources(count, resources, cu2hip_meant_stream(stream))
               : status;
}

static inline hipError_t cu2hip_add_mirror(cu2hip_mirror wanted)
{
    cu2hip_mirror *kept = (cu2hip_mirror *)malloc(sizeof *kept);
    hipError_t status = kept ? cu2hip_reflect(&wanted, 1, 0) : cu2hip_fail(hipErrorOutOfMemory);
    if (status == hipSuccess)
        status = hipStreamSynchronize(0);
    if (status != hipSuccess) {
        cu2hip_ignore(cu2hipFreeArray(wanted.ours));
        free(kept);
        return status;
    }
    *kept = wanted;
    kept->next = cu2hip_mirrors;
    cu2hip_mirrors = kept;
    return hipSuccess;
}

static inline hipError_t cu2hipGraphicsSubResourceGetMappedArray(hipArray_t *array,
                                                                 hipGraphicsResource_t resource,
                                                                 unsigned index, unsigned level)
{
    const cu2hip_mirror wanted = {resource, index, level, NULL, NULL};
    const cu2hip_mirror *mirror;
    hipError_t status;
    if (!array)
        return cu2hip_fail(hipErrorInvalidValue);
    pthread_mutex_lock(&cu2hip_mirrors_lock);
    for (mirror = cu2hip_mirrors; mirror; mirror = mirror->next)
        if (mirror->resource == resource && mirror->index == index && mirror->level == level)
            break;
    status = mirror ? hipSuccess : cu2hip_add_mirror(wanted);
    if (status == hipSuccess)
        *array = (mirror ? mirror : cu2hip_mirrors)->ours;
    pthread_mutex_unlock(&cu2hip_mirrors_lock);
    return status;
}

static inline hipError_t cu2hipGraphicsUnregisterResource(hipGraphicsResource_t resource)
{
    cu2hip_mirror **link = &cu2hip_mirrors, *mirror;
    pthread_mutex_lock(&cu2hip_mirrors_lock);
    while ((mirror = *link) != NULL) {
        if (mirror->resource != resource) {
            link = &mirror->next;
            continue;
        }
        *link = mirror->next;
        cu2hip_ignore(cu2hipFreeArray(mirror->ours));
        free(mirror);
    }
    pthread_mutex_unlock(&cu2hip_mirrors_lock);
    return hipGraphicsUnregisterResource(resource);
}

#endif
