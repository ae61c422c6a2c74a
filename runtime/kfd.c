/* Reading /sys/class/kfd/kfd/topology, whose `properties` files hold lines of "key decimal". */
#include "kfd.h"

#include <stdlib.h>
#include <string.h>

enum { AMD_PCI_VENDOR = 0x1002 };
enum { HEAP_CPU_VISIBLE = 1, HEAP_PRIVATE = 2 };
enum { LINK_PCIE = 2, LINK_XGMI = 11 };

typedef struct {
    char text[4096];
} Properties;

static bool read_properties(const Path *folder, Properties *properties)
{
    return read_file(path_in(folder, "properties"), properties->text, sizeof properties->text);
}

static uint64_t value_of(const Properties *properties, const char *key, uint64_t otherwise)
{
    size_t length = strlen(key);

    for (const char *line = properties->text; *line;) {
        if (!strncmp(line, key, length) && line[length] == ' ')
            return strtoull(line + length, NULL, 10);
        line += strcspn(line, "\n");
        line += *line == '\n';
    }
    return otherwise;
}

static bool read_gpu(KfdNode *node)
{
    Properties properties;

    if (!read_properties(&node->folder, &properties))
        return false;
    uint64_t simds = value_of(&properties, "simd_count", 0);
    uint64_t simds_per_unit = value_of(&properties, "simd_per_cu", 0);
    if (!simds || !simds_per_unit || value_of(&properties, "vendor_id", 0) != AMD_PCI_VENDOR)
        return false;

    unsigned location = (unsigned)value_of(&properties, "location_id", 0);
    node->address = (PciAddress){.domain = (unsigned)value_of(&properties, "domain", 0),
                                 .bus = location >> 8,
                                 .device = (location >> 3) & 31,
                                 .function = location & 7};
    node->unique_id = value_of(&properties, "unique_id", 0);
    node->render_minor = value_of(&properties, "drm_render_minor", 0);
    node->compute_units = simds / simds_per_unit;
    node->xcc_count = value_of(&properties, "num_xcc", 1);
    return true;
}

typedef struct {
    KfdVisitor *visit;
    void *data;
} GpuWalk;

static void visit_node(const Path *folder, int64_t index, void *data)
{
    const GpuWalk *walk = data;
    KfdNode node = {.folder = *folder, .index = index};

    if (read_gpu(&node))
        walk->visit(&node, walk->data);
}

void kfd_for_each_gpu(KfdVisitor *visit, void *data)
{
    GpuWalk walk = {visit, data};

    for_each_numbered(system_path("/sys/class/kfd/kfd/topology/nodes"), visit_node, &walk);
}

/* Partitions of one board share its UUID, and count up in the function bits of its address. */
typedef enum { MATCH_NONE, MATCH_BOARD, MATCH_ADDRESS } Match;

typedef struct {
    PciAddress address;
    uint64_t unique_id;
    Match best;
    int nodes_on_board;
    KfdNode *found;
} Search;

static Match match(const Search *search, const KfdNode *node)
{
    const PciAddress *wanted = &search->address;

    if (node->address.domain == wanted->domain && node->address.bus == wanted->bus &&
        node->address.device == wanted->device)
        return node->address.function == wanted->function ? MATCH_ADDRESS : MATCH_BOARD;
    return node->unique_id && node->unique_id == search->unique_id ? MATCH_BOARD : MATCH_NONE;
}

static void keep_best_match(const KfdNode *node, void *data)
{
    Search *search = data;
    Match quality = match(search, node);

    search->nodes_on_board += quality != MATCH_NONE;
    if (quality > search->best) {
        search->best = quality;
        *search->found = *node;
    }
}

cu2hip_status kfd_find(const Device *device, KfdNode *node)
{
    Search search = {.found = node};
    char uuid[CU2HIP_TEXT_SIZE];

    TRY(read_pci_address(device, &search.address));
    if (read_text(device, CU2HIP_DEVICE_UUID, uuid) == CU2HIP_OK)
        search.unique_id = strtoull(uuid + strlen("GPU-"), NULL, 16);
    kfd_for_each_gpu(keep_best_match, &search);
    if (search.best == MATCH_NONE)
        return FAIL(CU2HIP_ERROR_NOT_SUPPORTED, "/sys/class/kfd has no node for device %d",
                    device->index);
    node->is_partition = search.nodes_on_board > 1 || node->address.function != 0;
    return CU2HIP_OK;
}

static void add_bank(const Path *folder, int64_t index, void *data)
{
    uint64_t *bytes = data;
    Properties bank;

    (void)index;
    if (!read_properties(folder, &bank))
        return;
    uint64_t heap = value_of(&bank, "heap_type", 0);
    if (heap == HEAP_CPU_VISIBLE || heap == HEAP_PRIVATE)
        *bytes += value_of(&bank, "size_in_bytes", 0);
}

uint64_t kfd_memory_bytes(const KfdNode *node)
{
    uint64_t bytes = 0;

    for_each_numbered(path_in(&node->folder, "mem_banks"), add_bank, &bytes);
    return bytes;
}

typedef struct {
    uint64_t to;
    cu2hip_link kind;
} LinkSearch;

static void match_link(const Path *folder, int64_t index, void *data)
{
    LinkSearch *search = data;
    Properties link;

    (void)index;
    if (!read_properties(folder, &link) || value_of(&link, "node_to", UINT64_MAX) != search->to)
        return;
    uint64_t type = value_of(&link, "type", 0);
    if (type == LINK_XGMI)
        search->kind = CU2HIP_LINK_XGMI;
    else if (type == LINK_PCIE && search->kind == CU2HIP_LINK_UNKNOWN)
        search->kind = CU2HIP_LINK_PCIE;
}

cu2hip_link kfd_link(const KfdNode *node, const KfdNode *other)
{
    LinkSearch search = {(uint64_t)other->index, CU2HIP_LINK_UNKNOWN};

    for_each_numbered(path_in(&node->folder, "io_links"), match_link, &search);
    for_each_numbered(path_in(&node->folder, "p2p_links"), match_link, &search);
    return search.kind;
}
