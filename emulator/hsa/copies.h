/* The copy engines. One thread makes each copy once all that it waits for is done. */
#pragma once

#include "hsa/system.h"

typedef struct {
    hsa_pitched_ptr_t to, from;
    size_t width, height, depth;
} Copy;

hsa_status_t queue_copy(Copy copy, uint32_t count, const hsa_signal_t *after, hsa_signal_t done);
