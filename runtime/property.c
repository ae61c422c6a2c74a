/* A device's properties: their names and units, and those that both drivers give alike. */
#include "property.h"

#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    cu2hip_unit unit;
} properties[] = {
#define ROW(property, name, unit) [CU2HIP_DEVICE_##property] = {name, CU2HIP_UNIT_##unit}
    ROW(NAME, "name", TEXT),
    ROW(ARCH, "arch", TEXT),
    ROW(COMPILE_TARGET, "compile_target", TEXT),
    ROW(FAMILY, "family", TEXT),
    ROW(UUID, "uuid", TEXT),
    ROW(PCI_ADDRESS, "pci_address", TEXT),
    ROW(COMPUTE_UNITS, "compute_units", COUNT),
    ROW(MULTIPROCESSORS, "multiprocessors", COUNT),
    ROW(WAVEFRONT_SIZE, "wavefront_size", COUNT),
    ROW(XCC_COUNT, "xcc_count", COUNT),
    ROW(MAX_CLOCK_KHZ, "max_clock_khz", KHZ),
    ROW(WALL_CLOCK_KHZ, "wall_clock_khz", KHZ),
    ROW(USABLE_MEMORY_BYTES, "usable_memory_bytes", BYTES),
    ROW(L2_CACHE_BYTES, "l2_cache_bytes", BYTES),
    ROW(MAX_THREADS_PER_BLOCK, "max_threads_per_block", COUNT),
    ROW(MAX_THREADS_PER_MULTIPROCESSOR, "max_threads_per_multiprocessor", COUNT),
    ROW(MAX_BLOCK_X, "max_block_x", COUNT),
    ROW(MAX_BLOCK_Y, "max_block_y", COUNT),
    ROW(MAX_BLOCK_Z, "max_block_z", COUNT),
    ROW(MAX_GRID_X, "max_grid_x", COUNT),
    ROW(MAX_GRID_Y, "max_grid_y", COUNT),
    ROW(MAX_GRID_Z, "max_grid_z", COUNT),
    ROW(REGISTERS_PER_BLOCK, "registers_per_block", COUNT),
    ROW(STATIC_SHARED_BYTES, "static_shared_bytes", BYTES),
    ROW(MAX_SHARED_BYTES, "max_shared_bytes", BYTES),
    ROW(PCI_VENDOR_ID, "pci_vendor_id", ID),
    ROW(PCI_DEVICE_ID, "pci_device_id", ID),
    ROW(PCI_SUBSYSTEM_VENDOR_ID, "pci_subsystem_vendor_id", ID),
    ROW(PCI_SUBSYSTEM_ID, "pci_subsystem_id", ID),
    ROW(MEMORY_TOTAL_BYTES, "memory_total_bytes", BYTES),
    ROW(MEMORY_USED_BYTES, "memory_used_bytes", BYTES),
    ROW(MEMORY_FREE_BYTES, "memory_free_bytes", BYTES),
    ROW(BAR1_TOTAL_BYTES, "bar1_total_bytes", BYTES),
    ROW(BAR1_USED_BYTES, "bar1_used_bytes", BYTES),
    ROW(BAR1_FREE_BYTES, "bar1_free_bytes", BYTES),
    ROW(UTILIZATION_PERCENT, "utilization_percent", PERCENT),
    ROW(MEMORY_UTILIZATION_PERCENT, "memory_utilization_percent", PERCENT),
    ROW(TEMPERATURE_MILLICELSIUS, "temperature_millicelsius", MILLICELSIUS),
    ROW(POWER_MILLIWATTS, "power_milliwatts", MILLIWATTS),
    ROW(POWER_LIMIT_MILLIWATTS, "power_limit_milliwatts", MILLIWATTS),
    ROW(CLOCK_KHZ, "clock_khz", KHZ),
    ROW(MEMORY_CLOCK_KHZ, "memory_clock_khz", KHZ),
    ROW(NUMA_NODE, "numa_node", COUNT),
    ROW(MAX_MEMORY_CLOCK_KHZ, "max_memory_clock_khz", KHZ),
    ROW(MEMORY_BUS_BITS, "memory_bus_bits", COUNT),
#undef ROW
};

/* By vendor; 0 where a property is no plain attribute. */
static const int attributes[COUNT_OF(properties)][CU2HIP_VENDOR_AMD + 1] = {
#define ROW(property, cuda, cuda_name, hip, hip_name)                                              \
    [CU2HIP_DEVICE_##property] = {[CU2HIP_VENDOR_NVIDIA] = (cuda), [CU2HIP_VENDOR_AMD] = (hip)},
    DEVICE_ATTRIBUTES(ROW)
#undef ROW
};

static const struct {
    const char *pattern;
    const char *name;
} families[] = {
    {"sm_3?", "Kepler"},       {"sm_5?", "Maxwell"}, {"sm_6?", "Pascal"},
    {"sm_7[02]", "Volta"},     {"sm_75", "Turing"},  {"sm_8[0-8]", "Ampere"},
    {"sm_89", "Ada"},          {"sm_90", "Hopper"},  {"sm_1[012]?", "Blackwell"},
    {"gfx90[02469c]", "GCN5"}, {"gfx908", "CDNA1"},  {"gfx90a", "CDNA2"},
    {"gfx94?", "CDNA3"},       {"gfx950", "CDNA4"},  {"gfx101?", "RDNA1"},
    {"gfx103?", "RDNA2"},      {"gfx110?", "RDNA3"}, {"gfx115?", "RDNA3.5"},
    {"gfx120?", "RDNA4"},
};

const char *cu2hip_property_name(cu2hip_property property)
{
    return (size_t)property < COUNT_OF(properties) ? properties[property].name : NULL;
}

cu2hip_unit cu2hip_property_unit(cu2hip_property property)
{
    return cu2hip_property_name(property) ? properties[property].unit : CU2HIP_UNIT_COUNT;
}

cu2hip_status no_such_property(cu2hip_property property)
{
    return FAIL(CU2HIP_ERROR_NOT_SUPPORTED, "this device reports no %s", properties[property].name);
}

/* The vendors differ in case and in the domain's width, so addresses are compared as numbers. */
cu2hip_status read_pci_address(const Device *device, PciAddress *address)
{
    unsigned *const parts[] = {&address->domain, &address->bus, &address->device,
                               &address->function};
    char text[32] = "";
    char *rest = text;

    TRY(check(driver.device_address(text, sizeof text - 1, device->handle), "read a PCI address"));
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        const char *start = rest;

        *parts[i] = (unsigned)strtoul(start, &rest, 16);
        if (rest == start)
            return no_such_property(CU2HIP_DEVICE_PCI_ADDRESS);
        rest += strspn(rest, ":.");
    }
    return CU2HIP_OK;
}

static cu2hip_status format_pci_address(const Device *device, char *text)
{
    PciAddress address;

    TRY(read_pci_address(device, &address));
    snprintf(text, CU2HIP_TEXT_SIZE, "%04x:%02x:%02x.%x", address.domain, address.bus,
             address.device, address.function);
    return CU2HIP_OK;
}

static cu2hip_status read_arch(const Device *device, char *text)
{
    TRY(backend.vendor->compile_target(device, text));
    text[strcspn(text, ":")] = '\0';
    return CU2HIP_OK;
}

static cu2hip_status read_family(const Device *device, char *text)
{
    TRY(read_arch(device, text));
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        if (fnmatch(families[i].pattern, text, 0) == 0) {
            snprintf(text, CU2HIP_TEXT_SIZE, "%s", families[i].name);
            return CU2HIP_OK;
        }
    }
    return no_such_property(CU2HIP_DEVICE_FAMILY);
}

static cu2hip_status read_uuid(const Device *device, char *text)
{
    RawUuid uuid = {{0}};

    TRY(check(driver.device_uuid(&uuid, device->handle), "read a UUID"));
    backend.vendor->format_uuid(&uuid, text);
    return text[0] ? CU2HIP_OK : no_such_property(CU2HIP_DEVICE_UUID);
}

cu2hip_status read_text(const Device *device, cu2hip_property property, char *text)
{
    memset(text, 0, CU2HIP_TEXT_SIZE);
    switch (property) {
    case CU2HIP_DEVICE_NAME:
        return check(driver.device_name(text, CU2HIP_TEXT_SIZE - 1, device->handle), "read a name");
    case CU2HIP_DEVICE_ARCH:
        return read_arch(device, text);
    case CU2HIP_DEVICE_COMPILE_TARGET:
        return backend.vendor->compile_target(device, text);
    case CU2HIP_DEVICE_FAMILY:
        return read_family(device, text);
    case CU2HIP_DEVICE_UUID:
        return read_uuid(device, text);
    case CU2HIP_DEVICE_PCI_ADDRESS:
        return format_pci_address(device, text);
    default:
        return FAIL(CU2HIP_ERROR_INVALID_ARGUMENT, "property %d is not a text", property);
    }
}

cu2hip_status read_attribute(const Device *device, int attribute, int64_t *number)
{
    int value = 0;

    TRY(check(driver.device_attribute(&value, attribute, device->handle), "read an attribute"));
    *number = value;
    return CU2HIP_OK;
}

static cu2hip_status read_usable_memory(const Device *device, int64_t *number)
{
    size_t bytes = 0;

    TRY(check(driver.device_memory(&bytes, device->handle), "read the memory size"));
    *number = (int64_t)bytes;
    return CU2HIP_OK;
}

cu2hip_status read_number(const Device *device, cu2hip_property property, int64_t *number)
{
    if (!cu2hip_property_name(property) || properties[property].unit == CU2HIP_UNIT_TEXT)
        return FAIL(CU2HIP_ERROR_INVALID_ARGUMENT, "property %d is not a number", property);
    int attribute = attributes[property][backend.vendor->id];
    if (attribute)
        return read_attribute(device, attribute, number);
    if (property == CU2HIP_DEVICE_USABLE_MEMORY_BYTES)
        return read_usable_memory(device, number);
    return backend.vendor->number(device, property, number);
}

cu2hip_status cu2hip_device_text(int device, cu2hip_property property, char *text, size_t size)
{
    char whole[CU2HIP_TEXT_SIZE];
    Device *found;

    REQUIRE(text);
    if (size > 0)
        text[0] = '\0';
    TRY(find_device(device, &found));
    TRY(read_text(found, property, whole));
    size_t needed = strlen(whole) + 1;
    if (needed > size)
        return FAIL(CU2HIP_ERROR_INVALID_ARGUMENT, "the %s needs %zu bytes, and the buffer has %zu",
                    properties[property].name, needed, size);
    memcpy(text, whole, needed);
    return CU2HIP_OK;
}

cu2hip_status cu2hip_device_number(int device, cu2hip_property property, int64_t *number)
{
    Device *found;
    int64_t value = 0;

    REQUIRE(number);
    *number = -1;
    TRY(find_device(device, &found));
    TRY(read_number(found, property, &value));
    *number = value;
    return CU2HIP_OK;
}
