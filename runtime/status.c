/* The texts of statuses, and each thread's latest failure. */
#include "status.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static _Thread_local char last_error[2048];

static const char *const status_texts[] = {
    [CU2HIP_OK] = "no error",
    [CU2HIP_ERROR_INVALID_ARGUMENT] = "invalid argument",
    [CU2HIP_ERROR_NO_DEVICE] = "no device",
    [CU2HIP_ERROR_NOT_SUPPORTED] = "not supported",
    [CU2HIP_ERROR_OUT_OF_MEMORY] = "out of memory",
    [CU2HIP_ERROR_FORKED] = "forked after the driver started",
    [CU2HIP_ERROR_INVALID_HANDLE] = "invalid handle",
    [CU2HIP_ERROR_NO_COMPILER] = "no compiler",
    [CU2HIP_ERROR_UNKNOWN_TARGET] = "unknown target",
    [CU2HIP_ERROR_COMPILE] = "compilation failed",
    [CU2HIP_ERROR_INVALID_IMAGE] = "invalid image",
    [CU2HIP_ERROR_NOT_FOUND] = "not found",
    [CU2HIP_ERROR_NOT_READY] = "not ready",
    [CU2HIP_ERROR_LAUNCH] = "launch refused",
    [CU2HIP_ERROR_DEVICE_FAULT] = "device fault",
    [CU2HIP_ERROR_DRIVER] = "driver error",
};

const char *cu2hip_status_text(cu2hip_status status)
{
    return (size_t)status < COUNT_OF(status_texts) ? status_texts[status] : "unknown status";
}

const char *cu2hip_last_error(void)
{
    return last_error;
}

void record_error(const char *format, ...)
{
    char sentence[sizeof last_error];
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(sentence, sizeof sentence, format, arguments);
    va_end(arguments);
    memcpy(last_error, sentence, strlen(sentence) + 1);
}
