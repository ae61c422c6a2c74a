/* What libcu2hip adds to a launch, and what its cache saves, on an NVIDIA GPU. It needs an empty
 * cache, which `make run` gives it. */
#include "../../samples/with_runtime.h"

#include <cuda.h>
#include <time.h>

/* A batch is short enough never to fill the driver's queue, so only the host's work is timed. */
enum { BATCHES = 1001, LAUNCHES_PER_BATCH = 100, COMPILATIONS = 21 };

static const char source[] = "extern \"C\" __global__ void scale(float *values, int count) {\n"
                             "    if (threadIdx.x < count) values[threadIdx.x] *= FACTOR;\n"
                             "}\n";

static CUcontext context;
static CUfunction function;
static cu2hip_kernel *kernel;
static void *arguments[] = {&(void *){NULL}, &(int){0}};

static void check_cuda(CUresult result)
{
    if (result != CUDA_SUCCESS) {
        fprintf(stderr, "CUDA error %d\n", result);
        exit(EXIT_FAILURE);
    }
}

static double now(void)
{
    struct timespec time;

    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e6 + (double)time.tv_nsec / 1e3;
}

static int compare(const void *left, const void *right)
{
    double difference = *(const double *)left - *(const double *)right;

    return (difference > 0) - (difference < 0);
}

static double median(double *values, size_t count)
{
    qsort(values, count, sizeof *values, compare);
    return values[count / 2];
}

static cu2hip_program *compile(int factor)
{
    char definition[32];
    cu2hip_program *program;

    snprintf(definition, sizeof definition, "-DFACTOR=%d", factor);
    const cu2hip_compile_options options = {.flags = (const char *const[]){definition, NULL}};
    check(cu2hip_compile(source, &options, &program));
    return program;
}

static void load_both_ways(void)
{
    cu2hip_program *program = compile(0);
    cu2hip_module *ours;
    CUmodule bare;

    check(cu2hip_module_load(program, &ours));
    check(cu2hip_module_kernel(ours, "scale", &kernel));
    check_cuda(cuDevicePrimaryCtxRetain(&context, 0));
    check_cuda(cuCtxSetCurrent(context));
    check_cuda(cuModuleLoadData(&bare, cu2hip_program_image(program, NULL)));
    check_cuda(cuModuleGetFunction(&function, bare, "scale"));
    cu2hip_program_free(program);
}

static void launch_bare(void)
{
    check_cuda(cuLaunchKernel(function, 1, 1, 1, 32, 1, 1, 0, NULL, arguments, NULL));
}

static void launch_ours(void)
{
    const cu2hip_launch_shape shape = {.grid = {1}, .block = {32}};

    check(cu2hip_kernel_launch(kernel, &shape, arguments));
}

static double time_batch(void (*launch)(void), CUcontext current)
{
    check(cu2hip_device_synchronize());
    check_cuda(cuCtxSetCurrent(current));
    double start = now();
    for (int i = 0; i < LAUNCHES_PER_BATCH; i++)
        launch();
    return (now() - start) / LAUNCHES_PER_BATCH;
}

static void measure_launches(void)
{
    static double bare[BATCHES], shared[BATCHES], alone[BATCHES];

    load_both_ways();
    for (int batch = 0; batch < BATCHES; batch++) {
        bare[batch] = time_batch(launch_bare, context);
        shared[batch] = time_batch(launch_ours, context);
        alone[batch] = time_batch(launch_ours, NULL);
    }
    double base = median(bare, BATCHES);
    printf("cuLaunchKernel: %.3f us\n", base);
    printf("ours, host's context current: %.3f times that\n", median(shared, BATCHES) / base);
    printf("ours, no context current: %.3f times that\n", median(alone, BATCHES) / base);
}

static double time_compilations(bool should_hit)
{
    double times[COMPILATIONS];

    for (int i = 0; i < COMPILATIONS; i++) {
        double start = now();
        cu2hip_program *program = compile(i + 1);

        times[i] = now() - start;
        if (cu2hip_program_was_cached(program) != should_hit) {
            fputs("the cache did not answer as it should\n", stderr);
            exit(EXIT_FAILURE);
        }
        cu2hip_program_free(program);
    }
    return median(times, COMPILATIONS);
}

int main(void)
{
    check(cu2hip_device_set(0));
    measure_launches();
    double miss = time_compilations(false);
    double hit = time_compilations(true);
    printf("compiling: %.0f us; a cache hit: %.1f us, %.0f times as fast\n", miss, hit, miss / hit);
    return EXIT_SUCCESS;
}
