/* Signals. A handle is the address of an amd_signal_t, which kernels write to as well. */
#pragma once

#include "hsa/system.h"

#include <hsa/amd_hsa_signal.h>

static inline amd_signal_t *signal_of(hsa_signal_t signal)
{
    return (amd_signal_t *)signal.handle;
}

hsa_signal_t new_signal(hsa_signal_value_t value);

/* A store to this signal calls `ring`, and wakes nobody else. */
hsa_signal_t new_doorbell(void (*ring)(void *), void *argument);

/* Waits for as long as it takes until the bits of `mask` meet the condition. */
void await_signal(hsa_signal_t signal, int64_t mask, hsa_signal_condition_t condition,
                  int64_t other);

/* Ends the work that began at `start`. The signal may be null. */
void complete_signal(hsa_signal_t signal, uint64_t start);

/* Wakes all who wait, to look again. */
void announce_signals(void);

/* For those who wait for several signals. Dozing needs the lock, and lets go of it until an
 * announcement. */
void lock_signals(void);
void unlock_signals(void);
void doze(void);

/* For a fork, whose child runs no handler. One that is running holds locks of HIP's, and one that
 * is due has yet to mark its commands as finished. */
void lock_signals_between_handlers(void);
