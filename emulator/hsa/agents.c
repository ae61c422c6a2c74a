/* One CPU and some GPUs of one kind, and their attributes. */
#include "hsa/memory.h"

#include <hsa/hsa_ext_image.h>

#include <stdlib.h>

/* ROCm 7 added these. Their numbers let the layer be built with ROCm 6.4's headers. */
enum { AGENT_SCRATCH_LIMIT_MAX = 0xA116, AGENT_SCRATCH_LIMIT_CURRENT = 0xA117 };
enum { NAME_SIZE = 64, EXTENSION_BYTES = 128 };
/* No real device is in this PCI domain, so nothing in /sys is taken for one of ours. */
enum { PCI_DOMAIN = 0xEEEE };

/* ROCR_VISIBLE_DEVICES is this layer's to obey. Its list ends at the first bad entry. */
static unsigned visible_gpus(unsigned *indices)
{
    const char *list = getenv("ROCR_VISIBLE_DEVICES");
    unsigned count = 0, seen = 0;

    for (; !list && count < emulated.gpu_count; count++)
        indices[count] = count;
    while (list && *list) {
        char *end;
        unsigned long index = strtoul(list, &end, 10);

        if (end == list || index >= emulated.gpu_count || seen >> index & 1)
            break;
        seen |= 1u << index;
        indices[count++] = index;
        list = end + (*end == ',');
    }
    return count;
}

hsa_status_t hsa_iterate_agents(hsa_status_t (*callback)(hsa_agent_t, void *), void *data)
{
    unsigned indices[MOST_DEVICES], count = visible_gpus(indices);
    hsa_status_t status = callback((hsa_agent_t){CPU_AGENT}, data);

    for (unsigned i = 0; i < count && status == OK; i++)
        status = callback((hsa_agent_t){FIRST_GPU_AGENT + indices[i]}, data);
    return status;
}

static hsa_status_t answer_name(void *value, const char *name, const char *suffix)
{
    memset(value, 0, NAME_SIZE);
    snprintf(value, NAME_SIZE, "%s%s", name, suffix);
    return OK;
}

/* The GPUs that have image instructions say so, and the first use of an image stops the run. */
static hsa_status_t image_limit(int attribute, void *value)
{
    const uint32_t has_images = emulated.target->generation != CDNA3;
    const uint32_t side = 16384 * has_images, depth = 8192 * has_images;

    switch (attribute) {
    case HSA_EXT_AGENT_INFO_IMAGE_1D_MAX_ELEMENTS:
    case HSA_EXT_AGENT_INFO_IMAGE_1DA_MAX_ELEMENTS:
        return ANSWER(uint32_t, side);
    case HSA_EXT_AGENT_INFO_IMAGE_1DB_MAX_ELEMENTS:
        return ANSWER(uint32_t, UINT32_MAX *has_images);
    case HSA_EXT_AGENT_INFO_IMAGE_2D_MAX_ELEMENTS:
    case HSA_EXT_AGENT_INFO_IMAGE_2DA_MAX_ELEMENTS:
        return answer(value, (uint32_t[]){side, side}, 2 * sizeof side);
    case HSA_EXT_AGENT_INFO_IMAGE_3D_MAX_ELEMENTS:
        return ANSWER(hsa_dim3_t, side, side, depth);
    case HSA_EXT_AGENT_INFO_IMAGE_ARRAY_MAX_LAYERS:
        return ANSWER(uint32_t, depth);
    case HSA_EXT_AGENT_INFO_MAX_IMAGE_RD_HANDLES:
        return ANSWER(uint32_t, 128 * has_images);
    case HSA_EXT_AGENT_INFO_MAX_IMAGE_RORW_HANDLES:
        return ANSWER(uint32_t, 64 * has_images);
    case HSA_EXT_AGENT_INFO_MAX_SAMPLER_HANDLERS:
        return ANSWER(uint32_t, 16 * has_images);
    default:
        return HSA_STATUS_ERROR_INVALID_ARGUMENT;
    }
}

static hsa_status_t identity(hsa_agent_t agent, int attribute, void *value)
{
    const uint32_t node = agent.handle - CPU_AGENT;

    switch (attribute) {
    case HSA_AGENT_INFO_DEVICE:
        return ANSWER(hsa_device_type_t, is_gpu(agent) ? HSA_DEVICE_TYPE_GPU : HSA_DEVICE_TYPE_CPU);
    case HSA_AGENT_INFO_NAME:
        return answer_name(value, is_gpu(agent) ? emulated.target->name : "CPU", "");
    case HSA_AGENT_INFO_VENDOR_NAME:
        return answer_name(value, is_gpu(agent) ? "AMD" : "CPU", "");
    case HSA_AMD_AGENT_INFO_PRODUCT_NAME:
        return answer_name(value, emulated.target->product, " (emulated)");
    case HSA_AMD_AGENT_INFO_UUID:
        sprintf(value, "GPU-%08x%08x", emulated.target->chip, node);
        return OK;
    case HSA_AMD_AGENT_INFO_CHIP_ID:
        return ANSWER(uint32_t, emulated.target->chip);
    case HSA_AGENT_INFO_NODE:
    case HSA_AMD_AGENT_INFO_DRIVER_NODE_ID:
    case HSA_AMD_AGENT_INFO_DRIVER_UID:
        return ANSWER(uint32_t, node);
    case HSA_AMD_AGENT_INFO_BDFID:
        return ANSWER(uint32_t, node << 8);
    case HSA_AMD_AGENT_INFO_DOMAIN:
        return ANSWER(uint32_t, PCI_DOMAIN);
    case HSA_AMD_AGENT_INFO_ASIC_REVISION:
        return ANSWER(uint32_t, 0);
    case HSA_AMD_AGENT_INFO_NEAREST_CPU:
        return ANSWER(hsa_agent_t, CPU_AGENT);
    case HSA_AGENT_INFO_VERSION_MAJOR:
    case HSA_AGENT_INFO_VERSION_MINOR:
        return ANSWER(uint16_t, 1);
    default:
        return image_limit(attribute, value);
    }
}

hsa_status_t hsa_agent_get_info(hsa_agent_t agent, hsa_agent_info_t attribute, void *value)
{
    const Target *target = emulated.target;

    switch ((int)attribute) {
    case HSA_AGENT_INFO_PROFILE:
        return ANSWER(hsa_profile_t, HSA_PROFILE_BASE);
    case HSA_AGENT_INFO_WAVEFRONT_SIZE:
        return ANSWER(uint32_t, target->lanes);
    case HSA_AGENT_INFO_WORKGROUP_MAX_SIZE:
        return ANSWER(uint32_t, 1024);
    case HSA_AGENT_INFO_WORKGROUP_MAX_DIM:
        return answer(value, (uint16_t[]){1024, 1024, 1024}, 3 * sizeof(uint16_t));
    case HSA_AGENT_INFO_GRID_MAX_DIM:
        return ANSWER(hsa_dim3_t, INT32_MAX, UINT16_MAX, UINT16_MAX);
    case HSA_AGENT_INFO_QUEUE_MAX_SIZE:
        return ANSWER(uint32_t, 131072);
    case HSA_AGENT_INFO_CACHE_SIZE:
        return answer(value, (uint32_t[]){32768, 4 << 20, 0, 0}, 4 * sizeof(uint32_t));
    case HSA_AMD_AGENT_INFO_CACHELINE_SIZE:
        return ANSWER(uint32_t, 128);
    /* Without the image extension pitches have no alignment, and hipMallocPitch fails. */
    case HSA_AGENT_INFO_EXTENSIONS:
        return answer(value, (uint8_t[EXTENSION_BYTES]){1 << HSA_EXTENSION_IMAGES},
                      EXTENSION_BYTES);
    case HSA_AMD_AGENT_INFO_COMPUTE_UNIT_COUNT:
    case HSA_AMD_AGENT_INFO_COOPERATIVE_COMPUTE_UNIT_COUNT:
        return ANSWER(uint32_t, target->compute_units);
    case HSA_AMD_AGENT_INFO_NUM_SIMDS_PER_CU:
        return ANSWER(uint32_t, target->simds_per_unit);
    case HSA_AMD_AGENT_INFO_MAX_WAVES_PER_CU:
        return ANSWER(uint32_t, target->waves_per_unit);
    case HSA_AMD_AGENT_INFO_NUM_SHADER_ENGINES:
        return ANSWER(uint32_t, target->shader_engines);
    case HSA_AMD_AGENT_INFO_NUM_XCC:
        return ANSWER(uint32_t, target->dies);
    case HSA_AMD_AGENT_INFO_NUM_SDMA_ENG:
        return ANSWER(uint32_t, 2);
    case HSA_AMD_AGENT_INFO_NUM_SDMA_XGMI_ENG:
        return ANSWER(uint32_t, 0);
    case HSA_AMD_AGENT_INFO_MAX_CLOCK_FREQUENCY:
        return ANSWER(uint32_t, target->clock_mhz);
    case HSA_AMD_AGENT_INFO_TIMESTAMP_FREQUENCY:
        return ANSWER(uint64_t, 100000000);
    case HSA_AMD_AGENT_INFO_MEMORY_MAX_FREQUENCY:
        return ANSWER(uint32_t, board_memory()->clock_mhz);
    case HSA_AMD_AGENT_INFO_MEMORY_WIDTH:
        return ANSWER(uint32_t, board_memory()->bus_bits);
    case HSA_AMD_AGENT_INFO_MEMORY_AVAIL:
        return ANSWER(uint64_t, available_memory(agent));
    case AGENT_SCRATCH_LIMIT_MAX:
    case AGENT_SCRATCH_LIMIT_CURRENT:
        return ANSWER(uint64_t, 1 << 30);
    case HSA_AMD_AGENT_INFO_COOPERATIVE_QUEUES:
        return ANSWER(bool, true);
    case HSA_AMD_AGENT_INFO_SVM_DIRECT_HOST_ACCESS:
        return ANSWER(bool, false);
    case HSA_AMD_AGENT_INFO_HDP_FLUSH:
        return ANSWER(hsa_amd_hdp_flush_t, NULL, NULL);
    case HSA_AMD_AGENT_INFO_MEMORY_PROPERTIES:
    case HSA_AMD_AGENT_INFO_AQL_EXTENSIONS:
        return ANSWER(uint64_t, 0);
    default:
        return identity(agent, (int)attribute, value);
    }
}

hsa_status_t hsa_agent_extension_supported(uint16_t extension, hsa_agent_t agent,
                                           uint16_t version_major, uint16_t version_minor,
                                           bool *result)
{
    (void)agent;
    return hsa_system_extension_supported(extension, version_major, version_minor, result);
}

/* HIP works the generic family out by itself. */
hsa_status_t hsa_agent_iterate_isas(hsa_agent_t agent, hsa_status_t (*callback)(hsa_isa_t, void *),
                                    void *data)
{
    return is_gpu(agent) ? callback((hsa_isa_t){agent.handle}, data) : OK;
}

hsa_status_t hsa_isa_get_info_alt(hsa_isa_t isa, hsa_isa_info_t attribute, void *value)
{
    char name[2 * NAME_SIZE];
    uint32_t size = 1 + snprintf(name, sizeof name, "amdgcn-amd-amdhsa--%s%s",
                                 emulated.target->name, emulated.target->features);

    (void)isa;
    if (attribute == HSA_ISA_INFO_NAME_LENGTH)
        return ANSWER(uint32_t, size);
    if (attribute == HSA_ISA_INFO_NAME)
        return answer(value, name, size);
    return HSA_STATUS_ERROR_INVALID_ARGUMENT;
}
