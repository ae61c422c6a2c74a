/* Compiling, loading and launching. */
#include "scenario.h"

static const char source[] =
    "extern \"C\" __global__ void record_shape(unsigned *shape) {\n"
    "    shape[0] = gridDim.x, shape[1] = gridDim.y, shape[2] = gridDim.z;\n"
    "    shape[3] = blockDim.x, shape[4] = blockDim.y, shape[5] = blockDim.z;\n"
    "}\n"
    "namespace maths {\n"
    "__device__ int factor;\n"
    "template <class T> __global__ void scale(T *values) { values[threadIdx.x] *= factor; }\n"
    "}\n";

static const cu2hip_compile_options options = {
    .names = (const char *const[]){"maths::scale<float>", "&maths::factor", NULL},
    .block_size = 128,
};

static void launch_shapes(const cu2hip_kernel *kernel)
{
    unsigned seen[7];
    void *shape = allocate(sizeof seen);
    void *arguments[] = {&shape};
    int64_t most_shared;

    OK(cu2hip_device_number(0, CU2HIP_DEVICE_MAX_SHARED_BYTES, &most_shared));
    cu2hip_launch_shape launch = {{2, 3}, {8, 0, 16}, (unsigned)most_shared, NULL};
    OK(cu2hip_kernel_launch(kernel, &launch, arguments));
    OK(cu2hip_mem_copy(seen, shape, sizeof seen));
    EXPECT(!memcmp(seen, (unsigned[]){2, 3, 1, 8, 1, 16}, 6 * sizeof *seen));

    launch.shared_bytes++;
    FAILS(cu2hip_kernel_launch(kernel, &launch, arguments), LAUNCH, "dynamic shared memory");
    launch = (cu2hip_launch_shape){.grid = {1}, .block = {129}};
    FAILS(cu2hip_kernel_launch(kernel, &launch, arguments), LAUNCH, "compiled for 128");
    launch = (cu2hip_launch_shape){.grid = {1}, .block = {1U << 31, 1U << 31, 4}};
    FAILS(cu2hip_kernel_launch(kernel, &launch, arguments), LAUNCH, "compiled for 128");
    launch = (cu2hip_launch_shape){.block = {1}};
    FAILS(cu2hip_kernel_launch(kernel, &launch, arguments), LAUNCH, "empty");
    OK(cu2hip_mem_free(shape));
}

static void look_up_names(cu2hip_module *module)
{
    cu2hip_kernel *kernel;
    cu2hip_kernel *again;
    cu2hip_kernel_usage usage;
    void *variable;
    size_t bytes;

    OK(cu2hip_module_kernel(module, "maths::scale<float>", &kernel));
    OK(cu2hip_module_kernel(module, "maths::scale<float>", &again));
    OK(cu2hip_kernel_get_usage(kernel, &usage));
    EXPECT(again == kernel && usage.max_block_size == 128 && usage.registers > 0);
    OK(cu2hip_module_variable(module, "&maths::factor", &variable, &bytes));
    EXPECT(variable && bytes == sizeof(int));
    FAILS(cu2hip_module_kernel(module, "maths::scale<int>", &kernel), NOT_FOUND, "extern \"C\"");
    FAILS(cu2hip_module_variable(module, "absent", &variable, &bytes), NOT_FOUND, "'absent'");
}

static void load_images(void)
{
    cu2hip_program *program;
    cu2hip_module *module;
    cu2hip_kernel *kernel;

    OK(cu2hip_compile(source, &options, &program));
    EXPECT(cu2hip_program_was_cached(program));
    OK(cu2hip_module_load(program, &module));
    look_up_names(module);
    OK(cu2hip_module_unload(module));
    OK(cu2hip_module_load_image(cu2hip_program_image(program, NULL), &module));
    OK(cu2hip_module_kernel(module, "record_shape", &kernel));
    OK(cu2hip_module_unload(module));
    cu2hip_program_free(program);

    FAILS(cu2hip_module_load_image("neither machine code nor PTX", &module), INVALID_IMAGE, "load");
    FAILS(cu2hip_compile("wrong", NULL, &program), COMPILE, "error");
    FAILS(cu2hip_module_load(program, &module), INVALID_IMAGE, "did not compile");
    cu2hip_program_free(program);
}

void modules(void)
{
    cu2hip_module *module = build_module(source, &options);
    cu2hip_kernel *kernel;

    OK(cu2hip_module_kernel(module, "record_shape", &kernel));
    launch_shapes(kernel);
    look_up_names(module);
    OK(cu2hip_module_unload(module));
    load_images();
}

static void run_block(cu2hip_module *module, const char *name, unsigned threads, void *argument)
{
    const cu2hip_launch_shape shape = {.grid = {1}, .block = {threads}};
    cu2hip_kernel *kernel;

    OK(cu2hip_module_kernel(module, name, &kernel));
    OK(cu2hip_kernel_launch(kernel, &shape, (void *[]){&argument}));
}

static void scale_by_variable(cu2hip_module *module, int factor)
{
    float values[] = {1, -2.5F};
    void *device = allocate(sizeof values);
    void *variable;
    size_t bytes;

    OK(cu2hip_module_variable(module, "&maths::factor", &variable, &bytes));
    OK(cu2hip_mem_copy(variable, &factor, bytes));
    OK(cu2hip_mem_copy(device, values, sizeof values));
    run_block(module, "maths::scale<float>", COUNT_OF(values), device);
    OK(cu2hip_mem_copy(values, device, sizeof values));
    EXPECT(values[0] == (float)factor && values[1] == -2.5F * (float)factor);
    OK(cu2hip_mem_free(device));
}

static void check_warps(void)
{
    static const char warps[] = "extern \"C\" __global__ void warps(uint32_t *out) {\n"
                                "    uint32_t sum = threadIdx.x;\n"
                                "    for (int flip = warpSize / 2; flip; flip /= 2)\n"
                                "        sum += __shfl_xor_sync(~0u, sum, flip);\n"
                                "    uint32_t votes = __ballot_sync(~0u, threadIdx.x % 33 == 1);\n"
                                "    out[threadIdx.x] = sum << 8 | votes;\n"
                                "}\n";
    cu2hip_module *module = build_module(warps, NULL);
    uint32_t seen[64];
    void *out = allocate(sizeof seen);

    run_block(module, "warps", COUNT_OF(seen), out);
    OK(cu2hip_mem_copy(seen, out, sizeof seen));
    for (size_t thread = 0; thread < COUNT_OF(seen); thread++)
        EXPECT(seen[thread] == (thread < 32 ? 496U << 8 | 2 : 1520U << 8 | 4));
    OK(cu2hip_mem_free(out));
    OK(cu2hip_module_unload(module));
}

/* Left alone, this takes more registers than a block of 1024 threads can have. */
static void check_stated_block_starts(void)
{
    static const char hungry[] = "extern \"C\" __global__ void hungry(volatile double *memory) {\n"
                                 "    double held[64];\n"
                                 "#pragma unroll\n"
                                 "    for (int i = 0; i < 64; i++) held[i] = memory[i];\n"
                                 "#pragma unroll\n"
                                 "    for (int i = 0; i < 64; i++) memory[i] = held[63 - i];\n"
                                 "}\n";
    cu2hip_module *module = build_module(hungry, &(cu2hip_compile_options){.block_size = 1024});
    void *memory = allocate(64 * sizeof(double));

    run_block(module, "hungry", 1024, memory);
    OK(cu2hip_device_synchronize());
    OK(cu2hip_mem_free(memory));
    OK(cu2hip_module_unload(module));
}

void kernels(void)
{
    cu2hip_module *module = build_module(source, &options);

    scale_by_variable(module, 3);
    OK(cu2hip_module_unload(module));
    check_warps();
    check_stated_block_starts();
}

/* Every tenth round goes to the compiler, and the others to the cache. */
static void one_round(int round)
{
    cu2hip_compile_options now = options;
    void *block = allocate(8 << 20);

    now.no_cache = round % 10 == 0;
    cu2hip_module *module = build_module(source, &now);
    scale_by_variable(module, round);
    OK(cu2hip_module_unload(module));
    OK(cu2hip_mem_free(block));
}

void rounds(void)
{
    size_t before;
    size_t after;
    size_t total;

    one_round(0); /* the driver keeps what its first launch sets up */
    OK(cu2hip_mem_available(&before, &total));
    for (int round = 1; round <= 1000; round++)
        one_round(round);
    OK(cu2hip_mem_available(&after, &total));
    printf("free before: %zu, after: %zu\n", before, after);
    EXPECT(after >= before);
}

void fault(void)
{
    cu2hip_module *module =
        build_module("extern \"C\" __global__ void insist(int *p) { assert(p != NULL); }", NULL);

    run_block(module, "insist", 1, NULL);
    FAILS(cu2hip_device_synchronize(), DEVICE_FAULT, "cannot wait for the device");
}
