/* What the amdgpu driver's files say of a device. They need no library, where amd-smi is a separate
 * install whose soname changes often. */
#include "kfd.h"
#include "system.h"

#include <dirent.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

/* A property's first row whose file exists gives its value. */
static const struct {
    const char *file;
    cu2hip_property property;
    int divisor;
    bool is_sensor;
} sources[] = {
    {"mem_info_vram_used", CU2HIP_DEVICE_MEMORY_USED_BYTES, 1, false},
    {"mem_info_vis_vram_total", CU2HIP_DEVICE_BAR1_TOTAL_BYTES, 1, false},
    {"mem_info_vis_vram_used", CU2HIP_DEVICE_BAR1_USED_BYTES, 1, false},
    {"gpu_busy_percent", CU2HIP_DEVICE_UTILIZATION_PERCENT, 1, false},
    {"mem_busy_percent", CU2HIP_DEVICE_MEMORY_UTILIZATION_PERCENT, 1, false},
    {"temp1_input", CU2HIP_DEVICE_TEMPERATURE_MILLICELSIUS, 1, true},
    {"temp2_input", CU2HIP_DEVICE_TEMPERATURE_MILLICELSIUS, 1, true}, /* MI300 has no edge sensor */
    {"power1_average", CU2HIP_DEVICE_POWER_MILLIWATTS, 1000, true},
    {"power1_input", CU2HIP_DEVICE_POWER_MILLIWATTS, 1000, true},
    {"power1_cap", CU2HIP_DEVICE_POWER_LIMIT_MILLIWATTS, 1000, true},
    {"freq1_input", CU2HIP_DEVICE_CLOCK_KHZ, 1000, true},
    {"freq2_input", CU2HIP_DEVICE_MEMORY_CLOCK_KHZ, 1000, true},
};

/* A partition's render node is no PCI device, so its board answers for it. */
static Path board_folder(const KfdNode *node)
{
    Path folder = system_path("/sys/class/drm/renderD%" PRIu64 "/device", node->render_minor);
    PciAddress board = node->address;

    board.function = 0;
    return access(path_in(&folder, "vendor").text, F_OK) == 0 ? folder : pci_folder(&board);
}

static Path sensor_folder(const Path *board)
{
    Path folder = path_in(board, "hwmon");
    DIR *entries = opendir(folder.text);
    const struct dirent *entry;

    if (!entries)
        return folder;
    do
        entry = readdir(entries);
    while (entry && entry->d_name[0] == '.');
    if (entry)
        folder = path_in(&folder, "%s", entry->d_name);
    closedir(entries);
    return folder;
}

static bool read_from_board(const KfdNode *node, cu2hip_property property, int64_t *number)
{
    Path board = board_folder(node);

    /* These files count the whole board's memory, not the partition's. */
    if (node->is_partition && cu2hip_property_unit(property) == CU2HIP_UNIT_BYTES)
        return false;
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        if (sources[i].property != property)
            continue;
        Path folder = sources[i].is_sensor ? sensor_folder(&board) : board;
        if (read_file_number(path_in(&folder, "%s", sources[i].file), number)) {
            *number /= sources[i].divisor;
            return true;
        }
    }
    return pci_number(&board, property, number);
}

static bool subtract_used(const KfdNode *node, cu2hip_property used_property, int64_t *bytes)
{
    int64_t used;

    if (!read_from_board(node, used_property, &used) || used > *bytes)
        return false;
    *bytes -= used;
    return true;
}

static bool read_from_node(const KfdNode *node, cu2hip_property property, int64_t *number)
{
    switch (property) {
    case CU2HIP_DEVICE_COMPUTE_UNITS:
        *number = (int64_t)node->compute_units;
        return true;
    case CU2HIP_DEVICE_XCC_COUNT:
        *number = (int64_t)node->xcc_count;
        return true;
    case CU2HIP_DEVICE_MEMORY_TOTAL_BYTES:
        *number = (int64_t)kfd_memory_bytes(node);
        return *number > 0;
    case CU2HIP_DEVICE_MEMORY_FREE_BYTES:
        *number = (int64_t)kfd_memory_bytes(node);
        return *number > 0 && subtract_used(node, CU2HIP_DEVICE_MEMORY_USED_BYTES, number);
    case CU2HIP_DEVICE_BAR1_FREE_BYTES:
        return read_from_board(node, CU2HIP_DEVICE_BAR1_TOTAL_BYTES, number) &&
               subtract_used(node, CU2HIP_DEVICE_BAR1_USED_BYTES, number);
    default:
        return read_from_board(node, property, number);
    }
}

cu2hip_status amdgpu_number(const Device *device, cu2hip_property property, int64_t *number)
{
    KfdNode node;

    TRY(kfd_find(device, &node));
    return read_from_node(&node, property, number) ? CU2HIP_OK : no_such_property(property);
}

cu2hip_status amdgpu_cpu_affinity(const Device *device, uint64_t *mask, size_t words)
{
    KfdNode node;

    TRY(kfd_find(device, &node));
    Path board = board_folder(&node);
    return pci_cpu_affinity(&board, mask, words);
}

typedef struct {
    int64_t gpu_id;
    ProcessList *list;
} ProcessSearch;

/* A process has such a file for every GPU, so only memory shows which ones it uses. */
static void add_if_resident(const Path *folder, int64_t pid, void *data)
{
    const ProcessSearch *search = data;
    int64_t bytes;

    if (read_file_number(path_in(folder, "vram_%" PRId64, search->gpu_id), &bytes) && bytes > 0)
        add_process(search->list, pid, bytes);
}

cu2hip_status amdgpu_processes(const Device *device, ProcessList *list)
{
    ProcessSearch search = {.list = list};
    KfdNode node;

    TRY(kfd_find(device, &node));
    if (!read_file_number(path_in(&node.folder, "gpu_id"), &search.gpu_id) ||
        !for_each_numbered(system_path("/sys/class/kfd/kfd/proc"), add_if_resident, &search))
        return FAIL(CU2HIP_ERROR_NOT_SUPPORTED, "/sys/class/kfd lists no processes");
    return CU2HIP_OK;
}

void amdgpu_topology(const Device *device, const Device *other, cu2hip_peer *peer)
{
    KfdNode node;
    KfdNode other_node;

    if (kfd_find(device, &node) != CU2HIP_OK || kfd_find(other, &other_node) != CU2HIP_OK)
        return;
    Path board = board_folder(&node);
    Path other_board = board_folder(&other_node);
    peer->link = kfd_link(&node, &other_node);
    peer->ancestor = pci_common_ancestor(&board, &other_board);
}
