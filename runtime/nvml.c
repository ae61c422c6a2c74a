/* NVML, loaded only when a question needs it: containers often lack it, and its stub prints a
 * banner. It numbers devices differently from CUDA, so they are joined by UUID or PCI address. */
#include "abi/nvml.h"
#include "system.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
#define FIELD(name, symbol, parameters) int(*name) parameters;
    NVML_CALLS(FIELD)
#undef FIELD
    NvmlErrorText *error_text;
} NvmlCalls;

static const Symbol symbols[] = {{"nvmlErrorString", offsetof(NvmlCalls, error_text)},
#define SYMBOL(name, symbol, parameters) {#symbol, offsetof(NvmlCalls, name)},
                                 NVML_CALLS(SYMBOL)
#undef SYMBOL
};

static NvmlCalls nvml;
static pthread_once_t loading = PTHREAD_ONCE_INIT;
static char absence[512]; /* empty once NVML runs */

#define CALL(name, ...) (nvml.name ? nvml.name(__VA_ARGS__) : ML_NO_FUNCTION)

static cu2hip_status check_nvml(int code, const char *subject)
{
    if (!code)
        return CU2HIP_OK;
    bool is_lacking = code == ML_NOT_SUPPORTED || code == ML_NO_PERMISSION ||
                      code == ML_NOT_FOUND || code == ML_NO_FUNCTION;
    return FAIL(is_lacking ? CU2HIP_ERROR_NOT_SUPPORTED : CU2HIP_ERROR_DRIVER,
                "NVML gives no %s: %s (error %d)", subject,
                nvml.error_text ? nvml.error_text(code) : "unknown error", code);
}

static void load(void)
{
    static Library library;
    const LibrarySearch search = {.names = (const char *const[]){"libnvidia-ml.so.1", NULL},
                                  .beside = backend.library.folder};

    if (library_open(&search, &library)) {
        library_bind(&library, symbols, COUNT_OF(symbols), &nvml);
        if (check_nvml(nvml.init ? nvml.init() : ML_NO_FUNCTION, "answers") == CU2HIP_OK)
            return;
    }
    snprintf(absence, sizeof absence, "%s", cu2hip_last_error());
}

static cu2hip_status require_nvml(void)
{
    pthread_once(&loading, load);
    return absence[0] ? FAIL(CU2HIP_ERROR_NOT_SUPPORTED, "%s", absence) : CU2HIP_OK;
}

/* A MIG instance has a UUID of its own, and is found by its board's address. */
static cu2hip_status find_board(const Device *device, void **board)
{
    char text[CU2HIP_TEXT_SIZE];

    TRY(require_nvml());
    if (read_text(device, CU2HIP_DEVICE_UUID, text) == CU2HIP_OK && !CALL(by_uuid, text, board))
        return CU2HIP_OK;
    TRY(read_text(device, CU2HIP_DEVICE_PCI_ADDRESS, text));
    return check_nvml(CALL(by_address, text, board), "such device");
}

cu2hip_status nvml_version(cu2hip_component component, char *text)
{
    TRY(require_nvml());
    if (component == CU2HIP_COMPONENT_NVML)
        return check_nvml(CALL(version, text, CU2HIP_TEXT_SIZE), "version");
    return check_nvml(CALL(driver_version, text, CU2HIP_TEXT_SIZE), "driver version");
}

static int read_pci_id(void *board, cu2hip_property property, int64_t *number)
{
    NvmlPci pci = {0};
    int code = CALL(pci, board, &pci);
    const unsigned ids[] = {pci.device_and_vendor & 0xffff, pci.device_and_vendor >> 16,
                            pci.subsystem_and_vendor & 0xffff, pci.subsystem_and_vendor >> 16};

    *number = ids[property - CU2HIP_DEVICE_PCI_VENDOR_ID];
    return code;
}

static int read_memory(void *board, cu2hip_property property, int64_t *number)
{
    NvmlMemory memory = {.version = ML_MEMORY_VERSION};
    int code = CALL(memory, board, &memory);
    const uint64_t amounts[] = {memory.total, memory.used, memory.free};

    *number = (int64_t)amounts[property - CU2HIP_DEVICE_MEMORY_TOTAL_BYTES];
    return code;
}

static int read_bar1(void *board, cu2hip_property property, int64_t *number)
{
    NvmlBar1 bar1 = {0};
    int code = CALL(bar1, board, &bar1);
    const uint64_t amounts[] = {bar1.total, bar1.used, bar1.free};

    *number = (int64_t)amounts[property - CU2HIP_DEVICE_BAR1_TOTAL_BYTES];
    return code;
}

static int read_utilization(void *board, cu2hip_property property, int64_t *number)
{
    NvmlUtilization rates = {0};
    int code = CALL(utilization, board, &rates);

    *number = property == CU2HIP_DEVICE_UTILIZATION_PERCENT ? rates.gpu : rates.memory;
    return code;
}

static int read_power(void *board, cu2hip_property property, int64_t *number)
{
    unsigned milliwatts = 0;
    int code = property == CU2HIP_DEVICE_POWER_MILLIWATTS ? CALL(power, board, &milliwatts)
                                                          : CALL(power_limit, board, &milliwatts);

    *number = milliwatts;
    return code;
}

static int read_temperature(void *board, cu2hip_property property, int64_t *number)
{
    unsigned celsius = 0;
    int code = CALL(temperature, board, ML_GPU_SENSOR, &celsius);

    (void)property;
    *number = (int64_t)celsius * 1000;
    return code;
}

static int read_clock(void *board, cu2hip_property property, int64_t *number)
{
    unsigned megahertz = 0;
    int clock = property == CU2HIP_DEVICE_CLOCK_KHZ ? ML_SM_CLOCK : ML_MEMORY_CLOCK;
    int code = CALL(clock, board, clock, &megahertz);

    *number = (int64_t)megahertz * 1000;
    return code;
}

/* The node nearest to the device. nvmlDeviceGetNumaNodeId means another: the GPU's own memory. */
static int read_numa_node(void *board, cu2hip_property property, int64_t *number)
{
    uint64_t nodes[16] = {0};
    int node = 0;
    int code = CALL(memory_affinity, board, COUNT_OF(nodes), nodes, ML_NODE_SCOPE);

    (void)property;
    if (!code && cu2hip_unpack_bitmask(nodes, COUNT_OF(nodes), &node, 1) != 1)
        code = ML_NOT_SUPPORTED;
    *number = node;
    return code;
}

/* Each reader answers for a run of properties, in the order of their declaration. */
static const struct {
    cu2hip_property first, last;
    int (*read)(void *board, cu2hip_property property, int64_t *number);
} readers[] = {
    {CU2HIP_DEVICE_PCI_VENDOR_ID, CU2HIP_DEVICE_PCI_SUBSYSTEM_ID, read_pci_id},
    {CU2HIP_DEVICE_MEMORY_TOTAL_BYTES, CU2HIP_DEVICE_MEMORY_FREE_BYTES, read_memory},
    {CU2HIP_DEVICE_BAR1_TOTAL_BYTES, CU2HIP_DEVICE_BAR1_FREE_BYTES, read_bar1},
    {CU2HIP_DEVICE_UTILIZATION_PERCENT, CU2HIP_DEVICE_MEMORY_UTILIZATION_PERCENT, read_utilization},
    {CU2HIP_DEVICE_TEMPERATURE_MILLICELSIUS, CU2HIP_DEVICE_TEMPERATURE_MILLICELSIUS,
     read_temperature},
    {CU2HIP_DEVICE_POWER_MILLIWATTS, CU2HIP_DEVICE_POWER_LIMIT_MILLIWATTS, read_power},
    {CU2HIP_DEVICE_CLOCK_KHZ, CU2HIP_DEVICE_MEMORY_CLOCK_KHZ, read_clock},
    {CU2HIP_DEVICE_NUMA_NODE, CU2HIP_DEVICE_NUMA_NODE, read_numa_node},
};

cu2hip_status nvml_number(const Device *device, cu2hip_property property, int64_t *number)
{
    void *board = NULL;

    TRY(find_board(device, &board));
    for (size_t i = 0; i < COUNT_OF(readers); i++)
        if (readers[i].first <= property && property <= readers[i].last)
            return check_nvml(readers[i].read(board, property, number),
                              cu2hip_property_name(property));
    return no_such_property(property);
}

cu2hip_status nvml_cpu_affinity(const Device *device, uint64_t *mask, size_t words)
{
    void *board = NULL;

    TRY(find_board(device, &board));
    return check_nvml(CALL(cpu_affinity, board, (unsigned)words, mask), "CPU affinity");
}

cu2hip_status nvml_processes(const Device *device, ProcessList *list)
{
    const unsigned newcomers = 16; /* processes may start between two calls */
    NvmlProcess *processes = NULL;
    unsigned count = 0;
    void *board = NULL;
    int code = ML_INSUFFICIENT_SIZE;

    TRY(find_board(device, &board));
    for (int attempt = 0; attempt < 4 && code == ML_INSUFFICIENT_SIZE; attempt++) {
        count += newcomers;
        free(processes);
        processes = calloc(count, sizeof *processes);
        if (!processes)
            return FAIL_NO_MEMORY();
        code = CALL(processes, board, &count, processes);
    }
    for (unsigned i = 0; !code && i < count; i++)
        add_process(list, processes[i].pid, (int64_t)processes[i].memory_bytes);
    free(processes);
    return check_nvml(code, "process list");
}

static cu2hip_ancestor ancestor_at(int level)
{
    switch (level) {
    case ML_SAME_BOARD:
        return CU2HIP_ANCESTOR_BOARD;
    case ML_ONE_SWITCH:
    case ML_SEVERAL_SWITCHES:
        return CU2HIP_ANCESTOR_PCIE_SWITCH;
    case ML_HOST_BRIDGE:
        return CU2HIP_ANCESTOR_HOST_BRIDGE;
    case ML_NUMA_NODE:
        return CU2HIP_ANCESTOR_NUMA_NODE;
    case ML_SYSTEM:
        return CU2HIP_ANCESTOR_SYSTEM;
    default:
        return CU2HIP_ANCESTOR_UNKNOWN;
    }
}

void nvml_topology(const Device *device, const Device *other, cu2hip_peer *peer)
{
    void *board = NULL;
    void *other_board = NULL;
    int level = 0;
    int status = 0;

    if (find_board(device, &board) != CU2HIP_OK || find_board(other, &other_board) != CU2HIP_OK)
        return;
    if (!CALL(ancestor, board, other_board, &level))
        peer->ancestor = ancestor_at(level);
    if (!CALL(peer_status, board, other_board, ML_OVER_NVLINK, &status))
        peer->link = status == ML_PEER_OK ? CU2HIP_LINK_NVLINK : CU2HIP_LINK_PCIE;
}
