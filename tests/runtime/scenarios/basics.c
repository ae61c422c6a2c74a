/* Memory, streams, arguments, processes and threads. */
#include "scenario.h"

#include <pthread.h>

static void round_trip(cu2hip_memory_kind kind)
{
    char text[] = "..........";
    char *first;
    char *second = allocate(sizeof text);

    OK(cu2hip_mem_alloc((void **)&first, sizeof text, kind));
    OK(cu2hip_mem_copy(first, "0123456789", sizeof text));
    OK(cu2hip_mem_set(first + 2, '-', 3));
    OK(cu2hip_mem_copy(second, first, sizeof text));
    OK(cu2hip_mem_copy(text, second, sizeof text));
    EXPECT(!strcmp(text, "01---56789"));
    OK(cu2hip_mem_free(first));
    OK(cu2hip_mem_free(second));
}

void memory(void)
{
    const size_t size = 4 << 20;
    char *block = allocate(size);
    size_t bytes;
    size_t total;
    void *pointer;

    round_trip(CU2HIP_MEMORY_DEFAULT);
    round_trip(CU2HIP_MEMORY_FINE_GRAINED);
    OK(cu2hip_mem_range(block + 1234, &pointer, &bytes));
    EXPECT(pointer == block && bytes == size);
    FAILS(cu2hip_mem_range(&bytes, &pointer, &bytes), INVALID_ARGUMENT, "not device memory");
    OK(cu2hip_mem_available(&bytes, &total));
    EXPECT(bytes > 0 && bytes <= total - size);
    FAILS(cu2hip_mem_alloc(&pointer, 16 * total, CU2HIP_MEMORY_DEFAULT), OUT_OF_MEMORY, "allocate");
    EXPECT(!pointer && !allocate(0));
    OK(cu2hip_mem_free(NULL));
    OK(cu2hip_mem_free(block));
    FAILS(cu2hip_mem_free(block), INVALID_ARGUMENT, "cannot free");
}

void streams(void)
{
    const size_t size = 16 << 20;
    char *block = allocate(size);
    cu2hip_stream *writer;
    cu2hip_stream *reader;
    cu2hip_event *start;
    cu2hip_event *end;
    float milliseconds = 0;
    char last = 0;

    OK(cu2hip_stream_create(&writer));
    OK(cu2hip_stream_create(&reader));
    OK(cu2hip_event_create(&start));
    OK(cu2hip_event_create(&end));
    FAILS(cu2hip_event_elapsed(start, end, &milliseconds), INVALID_HANDLE, "time the events");

    OK(cu2hip_event_record(start, writer));
    OK(cu2hip_mem_set_async(block, 'w', size, writer));
    OK(cu2hip_event_record(end, writer));
    OK(cu2hip_stream_wait(reader, end));
    OK(cu2hip_mem_copy_async(&last, block + size - 1, 1, reader));
    OK(cu2hip_stream_synchronize(reader));
    OK(cu2hip_event_synchronize(end));
    OK(cu2hip_event_elapsed(start, end, &milliseconds));
    EXPECT(last == 'w' && milliseconds > 0);

    OK(cu2hip_device_synchronize());
    OK(cu2hip_event_destroy(start));
    OK(cu2hip_event_destroy(end));
    OK(cu2hip_stream_destroy(writer));
    OK(cu2hip_stream_destroy(reader));
    OK(cu2hip_mem_free(block));
}

void bad_arguments(void)
{
    char text[4] = "old";
    int64_t number;
    void *pointer;
    cu2hip_peer peer;
    cu2hip_version version;
    cu2hip_program *program;
    int count;

    OK(cu2hip_device_count(&count));
    FAILS(cu2hip_device_count(NULL), INVALID_ARGUMENT, "cu2hip_device_count: count is NULL");
    FAILS(cu2hip_device_set(count), INVALID_ARGUMENT, "there is no device");
    FAILS(cu2hip_device_set(-1), INVALID_ARGUMENT, "there is no device -1");
    FAILS(cu2hip_device_text(0, CU2HIP_DEVICE_ARCH, text, sizeof text), INVALID_ARGUMENT, "has 4");
    EXPECT(!text[0]);
    FAILS(cu2hip_device_text(0, CU2HIP_DEVICE_XCC_COUNT, text, 4), INVALID_ARGUMENT, "not a text");
    FAILS(cu2hip_device_number(0, CU2HIP_DEVICE_NAME, &number), INVALID_ARGUMENT, "not a number");
    FAILS(cu2hip_device_number(0, 1000, &number), INVALID_ARGUMENT, "not a number");
    FAILS(cu2hip_device_peer(0, 0, &peer), INVALID_ARGUMENT, "its own peer");
    FAILS(cu2hip_get_version(99, &version), INVALID_ARGUMENT, "no component");
    FAILS(cu2hip_mem_alloc(&pointer, 8, 7), INVALID_ARGUMENT, "no memory kind 7");
    FAILS(cu2hip_mem_copy(NULL, text, 1), INVALID_ARGUMENT, "to is NULL");
    FAILS(cu2hip_event_record(NULL, NULL), INVALID_ARGUMENT, "event is NULL");
    FAILS(cu2hip_kernel_launch(NULL, NULL, NULL), INVALID_ARGUMENT, "kernel is NULL");
    FAILS(cu2hip_compile(NULL, NULL, &program), INVALID_ARGUMENT, "source is NULL");
}

static bool formats_as(uint64_t bytes, const char *expected)
{
    char text[16];

    return !strcmp(cu2hip_format_bytes(bytes, text, sizeof text), expected);
}

void helpers(void)
{
    const uint64_t mask[] = {0x8000000000000005, 0, 2};
    int bits[] = {-1, -1, -1, -1, -1};

    EXPECT(formats_as(0, "0 B") && formats_as(1023, "1023 B") && formats_as(1024, "1.0 KiB"));
    EXPECT(formats_as((1 << 20) - 1, "1.0 MiB") && formats_as(206141652992, "192.0 GiB"));
    EXPECT(formats_as(UINT64_MAX, "16.0 EiB"));
    EXPECT(cu2hip_unpack_bitmask(mask, 3, bits, 2) == 4 && bits[2] == -1);
    EXPECT(cu2hip_unpack_bitmask(mask, 3, bits, 5) == 4);
    EXPECT(!memcmp(bits, (int[]){0, 2, 63, 129, -1}, sizeof bits));
    for (cu2hip_status status = CU2HIP_OK; status <= CU2HIP_ERROR_DRIVER; status++)
        EXPECT(strcmp(cu2hip_status_text(status), cu2hip_status_text(-1)) != 0);
    for (cu2hip_property property = 0; property <= CU2HIP_DEVICE_NUMA_NODE; property++)
        EXPECT(cu2hip_property_name(property));
}

static void use_the_device(void *unused)
{
    (void)unused;
    round_trip(CU2HIP_MEMORY_DEFAULT);
}

static void expect_refusals(void *inherited)
{
    cu2hip_vendor vendor;
    int count;

    FAILS(cu2hip_mem_free(inherited), FORKED, "forked");
    FAILS(cu2hip_device_count(&count), FORKED, "forked");
    FAILS(cu2hip_get_backend(&vendor), FORKED, "forked");
}

void forked_child(void)
{
    expect_child_succeeded(start_child(use_the_device, NULL));
    void *block = allocate(64);
    expect_child_succeeded(start_child(expect_refusals, block));
    OK(cu2hip_mem_free(block));
}

static void count_no_devices(void *unused)
{
    int count = -1;

    (void)unused;
    OK(cu2hip_device_count(&count));
    EXPECT(count == 0);
}

void no_gpu(void)
{
    cu2hip_version version;
    cu2hip_vendor vendor;
    cu2hip_program *program;
    void *pointer;

    OK(cu2hip_get_backend(&vendor));
    EXPECT(vendor == CU2HIP_VENDOR_NONE);
    FAILS(cu2hip_mem_alloc(&pointer, 8, CU2HIP_MEMORY_DEFAULT), NO_DEVICE, "(amd: ");
    FAILS(cu2hip_compile("", NULL, &program), NO_DEVICE, "(nvidia: ");
    FAILS(cu2hip_get_version(CU2HIP_COMPONENT_ROCM, &version), NO_DEVICE, "no GPU");
    EXPECT(version.major == -1 && version.minor == -1);
    /* No driver was started, so a fork spoils nothing. */
    expect_child_succeeded(start_child(count_no_devices, NULL));
}

/* In a container the driver may give the host's process ids, so ours is told by its memory. */
void own_process(void)
{
    const size_t size = 768 << 20;
    void *block = allocate(size);
    cu2hip_process processes[256];
    cu2hip_vendor backend;
    cu2hip_vendor target;
    size_t count;
    bool is_listed = false;

    OK(cu2hip_get_backend(&backend));
    OK(cu2hip_get_target(&target));
    EXPECT(target == backend && !cu2hip_vendor_reason(backend));
    OK(cu2hip_device_processes(0, processes, COUNT_OF(processes), &count));
    for (size_t i = 0; i < count && i < COUNT_OF(processes); i++) {
        printf("%lld %s\n", (long long)processes[i].pid, processes[i].name);
        is_listed |= processes[i].memory_bytes >= (int64_t)size;
    }
    EXPECT(is_listed);
    OK(cu2hip_mem_free(block));
}

enum { THREADS = 8 };
static pthread_barrier_t starting_line;

static void *work(void *argument)
{
    int own_number = (int)(intptr_t)argument;
    char handle[256];
    char missing[32];
    int64_t bytes;
    int count;
    int device;

    pthread_barrier_wait(&starting_line);
    OK(cu2hip_device_count(&count));
    OK(cu2hip_device_set(own_number % count));
    snprintf(missing, sizeof missing, "no device %d;", 100 + own_number);
    for (int round = 0; round < 10; round++) {
        void *block = allocate(256);

        round_trip(CU2HIP_MEMORY_DEFAULT);
        OK(cu2hip_ipc_export(block, handle, sizeof handle));
        OK(cu2hip_mem_free(block));
        OK(cu2hip_device_number(0, CU2HIP_DEVICE_MEMORY_TOTAL_BYTES, &bytes));
        FAILS(cu2hip_device_set(100 + own_number), INVALID_ARGUMENT, missing);
        OK(cu2hip_device_get(&device));
        EXPECT(device == own_number % count);
    }
    cu2hip_module *module = build_module("__global__ void nothing() {}", NULL);
    OK(cu2hip_module_unload(module));
    return NULL;
}

/* All threads race to be the first to start the driver, NVML and the compiler, and to fill the
 * cache. Each keeps its own device and its own last error. */
void threads(void)
{
    pthread_t workers[THREADS];

    pthread_barrier_init(&starting_line, NULL, THREADS);
    for (intptr_t i = 0; i < THREADS; i++)
        EXPECT(pthread_create(&workers[i], NULL, work, (void *)i) == 0);
    for (int i = 0; i < THREADS; i++)
        pthread_join(workers[i], NULL);
}
