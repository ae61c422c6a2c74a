/* What only a fake driver can show: the host program's state, and each failure in turn. */
#include "../fakes/gpu_hooks.h"
#include "scenario.h"

#include <dlfcn.h>

static void *find_hook(const char *name)
{
    cu2hip_vendor vendor;

    OK(cu2hip_get_backend(&vendor));
    const char *library = vendor == CU2HIP_VENDOR_AMD ? "libamdhip64.so.7" : "libcuda.so.1";
    void *hook = dlsym(dlopen(library, RTLD_LAZY | RTLD_NOLOAD), name);
    EXPECT(hook);
    return hook;
}

#define FAKE(name) ((__typeof__(fake_##name) *)find_hook("fake_" #name))

static void expect_allocation_on(int device)
{
    int current;

    OK(cu2hip_device_get(&current));
    OK(cu2hip_mem_free(allocate(8)));
    EXPECT(current == device && FAKE(device_of_last_allocation)() == device);
}

void host_state(void)
{
    const int untouched = FAKE(selected_device)();
    cu2hip_vendor vendor;
    void *pointer;

    expect_allocation_on(0);
    EXPECT(FAKE(selected_device)() == untouched);
    FAKE(select_device)(1);
    expect_allocation_on(1);
    OK(cu2hip_device_set(0));
    expect_allocation_on(0);
    EXPECT(FAKE(selected_device)() == 1);

    OK(cu2hip_get_backend(&vendor));
    OK(cu2hip_mem_alloc(&pointer, 8, CU2HIP_MEMORY_FINE_GRAINED));
    EXPECT(FAKE(fine_grained_allocations)() == (vendor == CU2HIP_VENDOR_AMD));
}

typedef struct {
    void *memory;
    cu2hip_stream *stream;
    cu2hip_event *event;
    cu2hip_module *module;
} Resources;

#define STEP(call)                                                                                 \
    do {                                                                                           \
        cu2hip_status status = (call);                                                             \
        if (status != CU2HIP_OK)                                                                   \
            return status;                                                                         \
    } while (0)

static cu2hip_status do_some_work(const cu2hip_program *program, Resources *own)
{
    const cu2hip_launch_shape shape = {.grid = {1}, .block = {1}};
    cu2hip_kernel *kernel;
    char text[CU2HIP_TEXT_SIZE];

    STEP(cu2hip_device_text(0, CU2HIP_DEVICE_FAMILY, text, sizeof text));
    STEP(cu2hip_mem_alloc(&own->memory, sizeof text, CU2HIP_MEMORY_DEFAULT));
    STEP(cu2hip_mem_set(own->memory, 0, sizeof text));
    STEP(cu2hip_ipc_export(own->memory, text, sizeof text));
    STEP(cu2hip_stream_create(&own->stream));
    STEP(cu2hip_event_create(&own->event));
    STEP(cu2hip_module_load(program, &own->module));
    STEP(cu2hip_module_kernel(own->module, "idle", &kernel));
    STEP(cu2hip_kernel_launch(kernel, &shape, NULL));
    STEP(cu2hip_event_record(own->event, own->stream));
    return cu2hip_mem_copy(text, own->memory, sizeof text);
}

static void release(Resources *own)
{
    OK(cu2hip_module_unload(own->module));
    OK(cu2hip_event_destroy(own->event));
    OK(cu2hip_stream_destroy(own->stream));
    OK(cu2hip_mem_free(own->memory));
}

/* Whichever driver call fails, the failure is reported, nothing leaks, and the host program, which
 * is on another device, notices nothing. */
void every_failure(void)
{
    cu2hip_program *program;
    int calls = 0;

    OK(cu2hip_compile("extern \"C\" __global__ void idle() {}", NULL, &program));
    FAKE(select_device)(1);
    OK(cu2hip_device_set(0));
    for (bool did_fail = true; did_fail; calls++) {
        Resources own = {0};

        FAKE(fail_after)(calls);
        cu2hip_status status = do_some_work(program, &own);
        did_fail = FAKE(fail_after)(-1) < 0;
        EXPECT(status == (did_fail ? CU2HIP_ERROR_DRIVER : CU2HIP_OK));
        EXPECT(!did_fail || strstr(cu2hip_last_error(), "'s own words"));
        release(&own);
        EXPECT(FAKE(live_objects)() == 0 && FAKE(selected_device)() == 1);
    }
    EXPECT(calls > 25);
    cu2hip_program_free(program);
}

/* AMD's two failures whose cure is a variable name it. */
void named_failures(void)
{
    char handle[256];
    void *pointer;

    FAILS(cu2hip_ipc_export(allocate(8), handle, sizeof handle), INVALID_ARGUMENT,
          "HSA_ENABLE_IPC_MODE_LEGACY is 1");
    FAILS(cu2hip_mem_alloc(&pointer, 8, CU2HIP_MEMORY_FINE_GRAINED), OUT_OF_MEMORY,
          "HSA_FORCE_FINE_GRAIN_PCIE");
}
