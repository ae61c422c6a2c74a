/* The rest of what libamdhip64 imports. HSA's headers are left out, so that one signature serves
 * for all: none of these functions reads an argument. */
#include "hsa/stop.h"

/* These tune or release what the emulator does not have, and succeed. */
#define IGNORED(name)                                                                              \
    int name(void)                                                                                 \
    {                                                                                              \
        return 0;                                                                                  \
    }

#define LACKING(name, feature)                                                                     \
    int name(void)                                                                                 \
    {                                                                                              \
        stop(RUN_UNMODELLED, "%s are not emulated (%s)", feature, #name);                          \
    }

IGNORED(hsa_shut_down)
IGNORED(hsa_executable_freeze)
IGNORED(hsa_memory_register)
IGNORED(hsa_memory_deregister)
IGNORED(hsa_amd_agent_set_async_scratch_limit)
IGNORED(hsa_amd_coherency_set_type)
IGNORED(hsa_amd_enable_logging)
IGNORED(hsa_amd_profiling_async_copy_enable)
IGNORED(hsa_amd_profiling_set_profiler_enabled)
IGNORED(hsa_amd_queue_cu_set_mask)
IGNORED(hsa_amd_queue_set_priority)
IGNORED(hsa_amd_register_system_event_handler)

static const char images[] = "images (HIP's textures, surfaces and arrays)";

LACKING(hsa_amd_image_create, images)
LACKING(hsa_ext_image_create, images)
LACKING(hsa_ext_image_create_with_layout, images)
LACKING(hsa_ext_image_data_get_info, images)
LACKING(hsa_ext_image_destroy, images)
LACKING(hsa_ext_image_export, images)
LACKING(hsa_ext_image_import, images)
LACKING(hsa_ext_sampler_create, images)
LACKING(hsa_ext_sampler_create_v2, images)
LACKING(hsa_ext_sampler_destroy, images)
LACKING(hsa_amd_interop_map_buffer, "buffers of graphics APIs")
LACKING(hsa_amd_interop_unmap_buffer, "buffers of graphics APIs")
LACKING(hsa_amd_portable_export_dmabuf, "DMA buffers")
LACKING(hsa_amd_ais_file_read, "direct transfers between files and GPUs")
LACKING(hsa_amd_ais_file_write, "direct transfers between files and GPUs")
