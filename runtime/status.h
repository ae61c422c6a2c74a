/* Failures: a status for the caller, and a sentence that cu2hip_last_error() keeps. */
#ifndef RUNTIME_STATUS_H
#define RUNTIME_STATUS_H

#include "cu2hip.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Records the sentence, which may quote the previous one. */
void record_error(const char *format, ...) __attribute__((format(printf, 1, 2)));

#define FAIL(status, ...) (record_error(__VA_ARGS__), (status))
#define FAIL_NO_MEMORY() FAIL(CU2HIP_ERROR_OUT_OF_MEMORY, "out of host memory")

#define TRY(call)                                                                                  \
    do {                                                                                           \
        cu2hip_status tried = (call);                                                              \
        if (tried != CU2HIP_OK)                                                                    \
            return tried;                                                                          \
    } while (0)

#define REQUIRE(argument)                                                                          \
    do {                                                                                           \
        if (!(argument))                                                                           \
            return FAIL(CU2HIP_ERROR_INVALID_ARGUMENT, "%s: %s is NULL", __func__, #argument);     \
    } while (0)

#endif
