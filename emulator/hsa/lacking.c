/* Every function of HSA's headers, as a weak symbol that stops the run. Those that the layer has
 * take its place. So a library that imports more than HIP does still loads. */
#include "hsa/stop.h"

#include <string.h>

static const struct {
    const char *part, *feature;
} features[] = {
    {"_image_", "images (HIP's textures, surfaces and arrays)"},
    {"_sampler_", "images (HIP's textures, surfaces and arrays)"},
    {"_interop_", "buffers of graphics APIs"},
    {"_dmabuf", "DMA buffers"},
    {"_ais_", "direct transfers between files and GPUs"},
};

static _Noreturn void lack(const char *function)
{
    for (size_t i = 0; i < sizeof features / sizeof *features; i++)
        if (strstr(function, features[i].part))
            stop(RUN_UNMODELLED, "%s are not emulated (%s)", features[i].feature, function);
    stop(RUN_UNMODELLED, "%s is not emulated", function);
}

#define LACKING(name)                                                                              \
    __attribute__((weak)) void name(void)                                                          \
    {                                                                                              \
        lack(#name);                                                                               \
    }

#include "generated/hsa_functions.h"
