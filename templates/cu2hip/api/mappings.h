/* Memory that a program maps into a range of its own. CUDA unmaps all pieces of a range in one
 * call, and HIP 6 only the first. */
#ifndef CU2HIP_API_MAPPINGS_H
#define CU2HIP_API_MAPPINGS_H

#include "common.h"

#include <pthread.h>
#include <stdlib.h>

typedef struct cu2hip_mapping {
    struct cu2hip_mapping *next;
    char *start;
    size_t size;
} cu2hip_mapping;

CU2HIP_SHARED cu2hip_mapping *cu2hip_mappings;
CU2HIP_SHARED pthread_mutex_t cu2hip_mappings_lock = PTHREAD_MUTEX_INITIALIZER;

static inline hipError_t cu2hipMemMap(void *start, size_t size, size_t offset,
                                      hipMemGenericAllocationHandle_t memory,
                                      unsigned long long flags)
{
    cu2hip_mapping *mapping = (cu2hip_mapping *)malloc(sizeof *mapping);
    const hipError_t status =
        mapping ? hipMemMap(start, size, offset, memory, flags) : hipErrorOutOfMemory;
    if (status != hipSuccess) {
        free(mapping);
        return status;
    }
    mapping->start = (char *)start;
    mapping->size = size;
    pthread_mutex_lock(&cu2hip_mappings_lock);
    mapping->next = cu2hip_mappings;
    cu2hip_mappings = mapping;
    pthread_mutex_unlock(&cu2hip_mappings_lock);
    return hipSuccess;
}

/* Forgets the piece that starts there, and gives its size: all that is left, if it is unknown. */
static inline size_t cu2hip_take_piece(const char *start, size_t left)
{
    size_t size = left;
    cu2hip_mapping **link = &cu2hip_mappings;
    pthread_mutex_lock(&cu2hip_mappings_lock);
    while (*link && ((*link)->start != start || (*link)->size > left))
        link = &(*link)->next;
    if (*link) {
        cu2hip_mapping *found = *link;
        size = found->size;
        *link = found->next;
        free(found);
    }
    pthread_mutex_unlock(&cu2hip_mappings_lock);
    return size;
}

/* Extends a range over all the pieces that adjoin it. */
static inline void cu2hip_join_pieces(char **start, size_t *size)
{
    size_t before;
    pthread_mutex_lock(&cu2hip_mappings_lock);
    do {
        const cu2hip_mapping *piece;
        before = *size;
        for (piece = cu2hip_mappings; piece; piece = piece->next) {
            const int precedes = piece->start + piece->size == *start;
            if (precedes || piece->start == *start + *size)
                *size += piece->size;
            if (precedes)
                *start = piece->start;
        }
    } while (*size != before);
    pthread_mutex_unlock(&cu2hip_mappings_lock);
}

static inline hipError_t cu2hipMemUnmap(void *start, size_t size)
{
    size_t done = 0;
    hipError_t status;
    do {
        const size_t piece = cu2hip_take_piece((char *)start + done, size - done);
        status = hipMemUnmap((char *)start + done, piece);
        done += piece;
    } while (status == hipSuccess && done < size);
    return status;
}

#endif
