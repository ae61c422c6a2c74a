// What the HIP runtime offers, each used once.
#include "check.h"

#include <hip/hip_cooperative_groups.h>
#include <hip/hiprtc.h>
#include <hsa/hsa_ext_amd.h>

#include <algorithm>
#include <dlfcn.h>
#include <string>
#include <sys/wait.h>
#include <unistd.h>
#include <vector>

__device__ int table[4] = {1, 2, 3, 4};
__managed__ int managed_count = 5;

__global__ void count(int *total) { atomicAdd(total, 1); }

__global__ void count_in_variables() { atomicAdd(&managed_count, table[2]); }

__global__ void greet(int of)
{
    if (threadIdx.x == 37)
        printf("thread %d of %d, %s %.1f\n", (int)threadIdx.x, of, "text", 2.5);
}

__global__ void take(int **kept, size_t size)
{
    kept[threadIdx.x] = (int *)malloc(size);
    *kept[threadIdx.x] = threadIdx.x;
}

__global__ void give_back(int **kept, int *total)
{
    atomicAdd(total, *kept[threadIdx.x]);
    free(kept[threadIdx.x]);
}

__global__ void count_then_read(int *totals)
{
    atomicAdd(totals + 1, 1);
    cooperative_groups::this_grid().sync();
    if (threadIdx.x == 0)
        atomicAdd(totals, totals[1]);
}

__global__ void wait_for(volatile int *flag, int *result)
{
    while (!*flag) {
    }
    *result = *flag;
}

static void device()
{
    hipDeviceProp_t properties;
    CHECK(hipGetDeviceProperties(&properties, 0));
    printf("%.*s\n", (int)strcspn(properties.gcnArchName, ":"), properties.gcnArchName);
}

static void devices()
{
    int number = 0;
    (void)hipGetDeviceCount(&number);
    printf("%d\n", number);
}

static void copies()
{
    const size_t width = 1000, height = 3000;
    std::vector<unsigned char> sent(width * height), back(sent.size());
    void *flat, *pitched;
    size_t pitch;

    for (size_t i = 0; i < sent.size(); i++)
        sent[i] = i % 251;
    CHECK(hipMalloc(&flat, sent.size()));
    CHECK(hipMallocPitch(&pitched, &pitch, width, height));
    CHECK(hipMemcpy(flat, sent.data(), sent.size(), hipMemcpyHostToDevice));
    CHECK(hipMemcpy2D(pitched, pitch, flat, width, width, 30, hipMemcpyDeviceToDevice));
    CHECK(hipMemcpy(back.data(), flat, back.size(), hipMemcpyDeviceToHost));
    CHECK(hipMemcpy2D(back.data(), width, pitched, pitch, width, 30, hipMemcpyDeviceToHost));
    printf("pitch %zu, %s\n", pitch, sent == back ? "same" : "different");
}

static void garbage()
{
    std::vector<char> bytes(5000);
    void *fresh;

    CHECK(hipMalloc(&fresh, bytes.size()));
    CHECK(hipMemcpy(bytes.data(), fresh, bytes.size(), hipMemcpyDeviceToHost));
    printf("%d zeros\n", (int)std::count(bytes.begin(), bytes.end(), 0));
}

static void accounting()
{
    size_t before, during, after, total;
    void *memory;

    CHECK(hipMemGetInfo(&before, &total));
    CHECK(hipMalloc(&memory, 4 << 20));
    CHECK(hipMemGetInfo(&during, &total));
    CHECK(hipFree(memory));
    CHECK(hipMemGetInfo(&after, &total));
    printf("%zu taken, %zu kept, %s\n", before - during, before - after,
           hipGetErrorName(hipMalloc(&memory, total + 1)));
    (void)hipGetLastError();
}

static void streams()
{
    int *total = zeroed(), *pooled, called = 0;
    hipStream_t first, second;
    hipEvent_t start, end;
    float milliseconds;

    CHECK(hipStreamCreate(&first));
    CHECK(hipStreamCreate(&second));
    CHECK(hipEventCreate(&start));
    CHECK(hipEventCreate(&end));
    CHECK(hipEventRecord(start, first));
    count<<<20, 64, 0, first>>>(total);
    CHECK(hipEventRecord(end, first));
    CHECK(hipStreamWaitEvent(second, end, 0));
    CHECK(hipMallocAsync(&pooled, sizeof(int), second));
    CHECK(hipMemcpyAsync(pooled, total, sizeof(int), hipMemcpyDeviceToDevice, second));
    count<<<1, 7, 0, second>>>(pooled);
    CHECK(hipLaunchHostFunc(second, [](void *flag) { *(int *)flag = 1; }, &called));
    CHECK(hipStreamSynchronize(second));
    CHECK(hipEventElapsedTime(&milliseconds, start, end));
    printf("%d, called %d, timed %d\n", fetch(pooled), called, milliseconds > 0);
    CHECK(hipFreeAsync(pooled, second));
    CHECK(hipStreamDestroy(first));
    CHECK(hipStreamDestroy(second));
}

// The first kernel ends only if the second runs beside it.
static void overlap()
{
    int *flag = zeroed(), *result = zeroed();
    hipStream_t waiting, setting;

    CHECK(hipStreamCreateWithFlags(&waiting, hipStreamNonBlocking));
    CHECK(hipStreamCreateWithPriority(&setting, hipStreamNonBlocking, -1));
    wait_for<<<1, 1, 0, waiting>>>(flag, result);
    count<<<1, 1, 0, setting>>>(flag);
    printf("%d\n", fetch(result));
}

static void pinned()
{
    static int registered[2000];
    int *flag, *mapped;

    CHECK(hipHostMalloc(&flag, sizeof *flag, hipHostMallocCoherent));
    CHECK(hipHostRegister(registered, sizeof registered, hipHostRegisterMapped));
    CHECK(hipHostGetDevicePointer((void **)&mapped, registered, 0));
    *flag = 0;
    wait_for<<<1, 1>>>(flag, mapped + 1999);
    __atomic_store_n(flag, 6, __ATOMIC_SEQ_CST);
    CHECK(hipDeviceSynchronize());
    CHECK(hipHostUnregister(registered));
    printf("%d\n", registered[1999]);
}

static void graphs()
{
    int *total = zeroed();
    hipStream_t stream;
    hipGraph_t graph;
    hipGraphExec_t runnable;

    CHECK(hipStreamCreate(&stream));
    CHECK(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
    count<<<1, 64, 0, stream>>>(total);
    count<<<2, 64, 0, stream>>>(total);
    CHECK(hipStreamEndCapture(stream, &graph));
    CHECK(hipGraphInstantiate(&runnable, graph, nullptr, nullptr, 0));
    CHECK(hipGraphLaunch(runnable, stream));
    CHECK(hipGraphLaunch(runnable, stream));
    printf("%d\n", fetch(total));
}

static void printing()
{
    greet<<<1, 64>>>(64);
    CHECK(hipDeviceSynchronize());
}

// Small blocks come from slabs, and large ones from the host.
static void heap()
{
    int *total = zeroed(), **kept = (int **)zeroed(2 * 10);

    for (size_t size : {24, 100000}) {
        take<<<1, 10>>>(kept, size);
        give_back<<<1, 10>>>(kept, total);
    }
    printf("%d\n", fetch(total));
}

static void managed()
{
    const size_t size = 3 * 4096;
    int *memory, read_mostly, place;

    CHECK(hipMallocManaged(&memory, size));
    memory[2000] = 1;
    CHECK(hipMemAdvise(memory, 4096, hipMemAdviseSetReadMostly, 0));
    CHECK(hipMemPrefetchAsync(memory, size, 0, nullptr));
    count<<<1, 64>>>(memory + 2000);
    count_in_variables<<<1, 10>>>();
    CHECK(hipDeviceSynchronize());
    CHECK(hipMemRangeGetAttribute(&read_mostly, 4, hipMemRangeAttributeReadMostly, memory, 4096));
    CHECK(
        hipMemRangeGetAttribute(&place, 4, hipMemRangeAttributeLastPrefetchLocation, memory, size));
    printf("%d %d, read mostly %d, on device %d\n", memory[2000], managed_count, read_mostly,
           place);
    CHECK(hipFree(memory));
    // Each is likely to get the address of the one before it.
    for (int length : {10, 100, 5}) {
        CHECK(hipMallocManaged(&memory, length * sizeof(int)));
        count<<<1, 1>>>(memory + length - 1);
        CHECK(hipFree(memory));
    }
}

static void cooperative()
{
    int *totals = zeroed(2);
    void *arguments[] = {&totals};

    CHECK(hipLaunchCooperativeKernel((const void *)count_then_read, 20, 96, arguments, 0, nullptr));
    printf("%d\n", fetch(totals));
}

// One piece of memory at two addresses.
static void mappings()
{
    hipMemAllocationProp kind = {};
    hipMemGenericAllocationHandle_t piece;
    size_t size;
    char *range;

    kind.type = hipMemAllocationTypePinned;
    kind.location.type = hipMemLocationTypeDevice;
    const hipMemAccessDesc access = {kind.location, hipMemAccessFlagsProtReadWrite};
    CHECK(hipMemGetAllocationGranularity(&size, &kind, hipMemAllocationGranularityMinimum));
    CHECK(hipMemAddressReserve((void **)&range, 2 * size, 0, nullptr, 0));
    CHECK(hipMemCreate(&piece, size, &kind, 0));
    for (char *place : {range, range + size}) {
        CHECK(hipMemMap(place, size, 0, piece, 0));
        CHECK(hipMemSetAccess(place, size, &access, 1));
    }
    CHECK(hipMemset(range, 0, sizeof(int)));
    count<<<1, 9>>>((int *)(range + size));
    printf("%d\n", fetch((int *)range));
}

static void modules()
{
    const char source[] = "__device__ int step = 11;\n"
                          "extern \"C\" __global__ void add(int *total) { *total += step; }";
    int *total = zeroed(), *step;
    void *arguments[] = {&total};
    hiprtcProgram program;
    hipModule_t module;
    hipFunction_t kernel;
    size_t size = 0;

    if (hiprtcCreateProgram(&program, source, "add.hip", 0, nullptr, nullptr) ||
        hiprtcCompileProgram(program, 0, nullptr) || hiprtcGetCodeSize(program, &size))
        return (void)puts("no code");

    std::string code(size, '\0');
    hiprtcGetCode(program, code.data());
    CHECK(hipModuleLoadData(&module, code.data()));
    CHECK(hipModuleGetFunction(&kernel, module, "add"));
    CHECK(hipModuleGetGlobal((void **)&step, &size, module, "step"));
    count<<<1, 4>>>(step);
    CHECK(hipModuleLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, nullptr, arguments, nullptr));
    printf("%d\n", fetch(total));
    CHECK(hipModuleUnload(module));
}

static void peers()
{
    int *first = zeroed(), can_access;

    count<<<1, 3>>>(first);
    CHECK(hipDeviceSynchronize());
    CHECK(hipSetDevice(1));

    int *second = zeroed();
    CHECK(hipMemcpyPeer(second, 1, first, 0, sizeof(int)));
    CHECK(hipDeviceCanAccessPeer(&can_access, 1, 0));
    CHECK(hipDeviceEnablePeerAccess(0, 0));
    count<<<1, 10>>>(first);
    count<<<1, 20>>>(second);
    printf("%d %d, access %d\n", fetch(first), fetch(second), can_access);
    CHECK(hipSetDevice(0));
}

static void await_child()
{
    int status;

    wait(&status);
    printf("child %d, ", WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status));
}

static void ipc()
{
    hipIpcMemHandle_t handle;
    int channel[2], *total = zeroed();

    count<<<1, 12>>>(total);
    CHECK(hipDeviceSynchronize());
    CHECK(hipIpcGetMemHandle(&handle, total));
    if (pipe(channel) != 0 || write(channel[1], &handle, sizeof handle) != sizeof handle)
        exit(1);
    if (fork() == 0) {
        dup2(channel[0], STDIN_FILENO);
        dup2(STDERR_FILENO, STDOUT_FILENO);
        _exit(execl("/proc/self/exe", "features", "importer", nullptr));
    }
    await_child();
    printf("%d\n", fetch(total));
}

static void importer()
{
    hipIpcMemHandle_t handle;
    int *total;

    if (read(STDIN_FILENO, &handle, sizeof handle) != sizeof handle)
        exit(1);
    CHECK(hipIpcOpenMemHandle((void **)&total, handle, hipIpcMemLazyEnablePeerAccess));
    count<<<1, 30>>>(total);
    CHECK(hipDeviceSynchronize());
    CHECK(hipIpcCloseMemHandle(total));
}

// A child that frees and exits leaves its parent's memory alone. One that launches is stopped.
// It must come before printf and malloc, whose thread HIP would wait for in the child.
static void forks()
{
    int *total = zeroed();

    count<<<1, 8>>>(total);
    CHECK(hipDeviceSynchronize());
    if (fork() == 0)
        exit(hipFree(total));
    await_child();
    if (fork() == 0) {
        count<<<1, 8>>>(total);
        _exit(hipDeviceSynchronize());
    }
    await_child();
    printf("%d\n", fetch(total));
}

static void add_due_handler(hsa_amd_signal_handler handler)
{
    const auto create = (decltype(&hsa_signal_create))dlsym(RTLD_DEFAULT, "hsa_signal_create");
    const auto add = (decltype(&hsa_amd_signal_async_handler))dlsym(
        RTLD_DEFAULT, "hsa_amd_signal_async_handler");
    hsa_signal_t signal;

    CHECK(hipInit(0));
    create(0, 0, nullptr, &signal);
    add(signal, HSA_SIGNAL_CONDITION_EQ, 0, handler, nullptr);
}

// HIP frees finished commands in such a handler, from tables that it destroys at the exit.
static void late_handler()
{
    add_due_handler([](hsa_signal_value_t, void *) {
        usleep(200000);
        printf("finished\n");
        return false;
    });
}

// HIP marks commands as finished in such a handler, and a child would wait for that for ever.
static void handler_before_fork()
{
    static volatile int handled;

    for (int turn = 1; turn <= 20; turn++) {
        add_due_handler([](hsa_signal_value_t, void *) {
            handled = handled + 1;
            return false;
        });
        if (fork() == 0)
            _exit(handled != turn);
        int status;
        wait(&status);
        if (status)
            exit(1);
    }
    printf("%d\n", handled);
}

int main(int, char **arguments)
{
    const Part parts[] = {
        {"device", device},     {"devices", devices},       {"copies", copies},
        {"garbage", garbage},   {"accounting", accounting}, {"streams", streams},
        {"overlap", overlap},   {"pinned", pinned},         {"graphs", graphs},
        {"printf", printing},   {"malloc", heap},           {"managed", managed},
        {"mappings", mappings}, {"modules", modules},       {"cooperative", cooperative},
        {"peers", peers},       {"ipc", ipc},               {"forks", forks},
        {"importer", importer}, {"handler", late_handler}, {"due", handler_before_fork},
    };
    return run_parts(parts, arguments);
}
