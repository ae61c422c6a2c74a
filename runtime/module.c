/* Loaded code and launches. A launch is checked here, because the drivers report a bad one with
 * different and misleading codes: HIP's for a block that is too large is that of a crash. */
#include "compile/compile.h"
#include "property.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

struct cu2hip_kernel {
    void *function;
    Device *device;
    cu2hip_kernel_usage usage;
    unsigned max_dynamic_shared;
    cu2hip_kernel *next;
};

struct cu2hip_module {
    void *handle;
    Device *device;
    unsigned block_size; /* as stated when compiling, or 0 */
    Bytes names;
    Bytes image;
    pthread_mutex_t kernels_lock;
    cu2hip_kernel *kernels;
};

static void free_module(cu2hip_module *module)
{
    while (module->kernels) {
        cu2hip_kernel *kernel = module->kernels;

        module->kernels = kernel->next;
        free(kernel);
    }
    pthread_mutex_destroy(&module->kernels_lock);
    free(module->names.data);
    free(module->image.data);
    free(module);
}

static bool copy_bytes(Bytes *to, const Bytes *from)
{
    *to = (Bytes){calloc(from->size + 1, 1), from->size};
    if (to->data && from->size > 0)
        memcpy(to->data, from->data, from->size);
    return to->data != NULL;
}

/* HIP does not promise to copy an image, so the module keeps a program's for as long as it lives.
 */
static cu2hip_status load_into(cu2hip_module *module, const cu2hip_program *program,
                               const void *image)
{
    Visit visit;

    module->block_size = program->block_size;
    if (!copy_bytes(&module->names, &program->parts[PART_NAMES]) ||
        !copy_bytes(&module->image, &program->parts[PART_IMAGE]))
        return FAIL_NO_MEMORY();
    TRY(current_device(&module->device));
    TRY(enter_device(module->device, &visit));
    int code = driver.module_load(&module->handle, image ? image : module->image.data);
    return leave_device(&visit, code, "load the code");
}

/* Loads `image` if there is one, and the program's otherwise. */
static cu2hip_status load(const cu2hip_program *program, const void *image, cu2hip_module **out)
{
    cu2hip_module *module = calloc(1, sizeof *module);

    if (!module)
        return FAIL_NO_MEMORY();
    pthread_mutex_init(&module->kernels_lock, NULL);
    cu2hip_status status = load_into(module, program, image);
    if (status == CU2HIP_OK)
        *out = module;
    else
        free_module(module);
    return status;
}

cu2hip_status cu2hip_module_load(const cu2hip_program *program, cu2hip_module **module)
{
    REQUIRE(module);
    *module = NULL;
    REQUIRE(program);
    if (!program->parts[PART_IMAGE].data)
        return FAIL(CU2HIP_ERROR_INVALID_IMAGE, "the program did not compile");
    TRY(require_backend());
    if (program->vendor != backend.vendor->id)
        return FAIL(CU2HIP_ERROR_INVALID_IMAGE, "the program is for %s, and this process uses %s",
                    cu2hip_vendor_name(program->vendor), cu2hip_vendor_name(backend.vendor->id));
    return load(program, NULL, module);
}

cu2hip_status cu2hip_module_load_image(const void *image, cu2hip_module **module)
{
    REQUIRE(module);
    *module = NULL;
    REQUIRE(image);
    return load(&(cu2hip_program){0}, image, module);
}

cu2hip_status cu2hip_module_unload(cu2hip_module *module)
{
    Visit visit;

    if (!module)
        return CU2HIP_OK;
    cu2hip_status status = enter_device(module->device, &visit);
    if (status == CU2HIP_OK)
        status = leave_device(&visit, driver.module_unload(module->handle), "unload the module");
    free_module(module);
    return status;
}

static const char *symbol_of(const cu2hip_module *module, const char *name)
{
    const char *end = module->names.data + module->names.size;

    for (const char *entry = module->names.data; entry < end;) {
        const char *symbol = entry + strlen(entry) + 1;

        if (!strcmp(entry, name))
            return symbol;
        entry = symbol + strlen(symbol) + 1;
    }
    return name;
}

static cu2hip_status explain_lookup(cu2hip_status status, const char *kind, const char *name)
{
    if (status != CU2HIP_ERROR_NOT_FOUND)
        return status;
    return FAIL(
        status,
        "the module has no %s '%s'; declare it extern \"C\", or list it in the options' names",
        kind, name);
}

static int read_usage(void *function, cu2hip_kernel_usage *usage)
{
    int code = driver.function_attribute(&usage->registers, FUNCTION_REGISTERS, function);

    if (!code)
        code = driver.function_attribute(&usage->local_bytes, FUNCTION_LOCAL_BYTES, function);
    if (!code)
        code =
            driver.function_attribute(&usage->static_shared_bytes, FUNCTION_SHARED_BYTES, function);
    if (!code)
        code = driver.function_attribute(&usage->max_block_size, FUNCTION_MAX_THREADS, function);
    return code;
}

/* AMD lets a kernel use all shared memory, so NVIDIA is asked to as well. */
static int describe(const cu2hip_module *module, int64_t max_shared, cu2hip_kernel *kernel)
{
    int code = read_usage(kernel->function, &kernel->usage);

    if (module->block_size && module->block_size < (unsigned)kernel->usage.max_block_size)
        kernel->usage.max_block_size = (int)module->block_size;
    kernel->max_dynamic_shared = (unsigned)(max_shared - kernel->usage.static_shared_bytes);
    if (!code && backend.vendor->allow_dynamic_shared)
        code =
            backend.vendor->allow_dynamic_shared(kernel->function, (int)kernel->max_dynamic_shared);
    return code;
}

static cu2hip_status look_up(const cu2hip_module *module, const char *name, cu2hip_kernel *kernel)
{
    int64_t max_shared;
    Visit visit;

    TRY(detect());
    TRY(read_number(module->device, CU2HIP_DEVICE_MAX_SHARED_BYTES, &max_shared));
    TRY(enter_device(module->device, &visit));
    int code = driver.module_function(&kernel->function, module->handle, symbol_of(module, name));
    if (!code)
        code = describe(module, max_shared, kernel);
    return explain_lookup(leave_device(&visit, code, "find the kernel"), "kernel", name);
}

/* Keeps one record for each kernel, however often it is looked up. */
static cu2hip_kernel *remember(cu2hip_module *module, const cu2hip_kernel *found)
{
    pthread_mutex_lock(&module->kernels_lock);
    cu2hip_kernel *kernel = module->kernels;
    while (kernel && kernel->function != found->function)
        kernel = kernel->next;
    if (!kernel) {
        kernel = malloc(sizeof *kernel);
        if (kernel) {
            *kernel = *found;
            kernel->next = module->kernels;
            module->kernels = kernel;
        }
    }
    pthread_mutex_unlock(&module->kernels_lock);
    return kernel;
}

cu2hip_status cu2hip_module_kernel(cu2hip_module *module, const char *name, cu2hip_kernel **kernel)
{
    REQUIRE(kernel);
    *kernel = NULL;
    REQUIRE(module);
    REQUIRE(name);
    cu2hip_kernel found = {.device = module->device};
    TRY(look_up(module, name, &found));
    *kernel = remember(module, &found);
    return *kernel ? CU2HIP_OK : FAIL_NO_MEMORY();
}

cu2hip_status cu2hip_module_variable(cu2hip_module *module, const char *name, void **pointer,
                                     size_t *bytes)
{
    Visit visit;

    REQUIRE(module);
    REQUIRE(name);
    REQUIRE(pointer);
    REQUIRE(bytes);
    TRY(enter_device(module->device, &visit));
    int code = driver.module_global(pointer, bytes, module->handle, symbol_of(module, name));
    return explain_lookup(leave_device(&visit, code, "find the variable"), "variable", name);
}

cu2hip_status cu2hip_kernel_get_usage(const cu2hip_kernel *kernel, cu2hip_kernel_usage *usage)
{
    REQUIRE(kernel);
    REQUIRE(usage);
    *usage = kernel->usage;
    return CU2HIP_OK;
}

static unsigned or_one(unsigned extent)
{
    return extent ? extent : 1;
}

static cu2hip_status check_shape(const cu2hip_kernel *kernel, const cu2hip_launch_shape *shape)
{
    const unsigned *block = shape->block;
    /* In floating point, so that it cannot wrap around. */
    double threads = (double)block[0] * or_one(block[1]) * or_one(block[2]);

    if (!shape->grid[0] || !block[0])
        return FAIL(CU2HIP_ERROR_LAUNCH, "the grid or the block is empty");
    if (threads > kernel->usage.max_block_size)
        return FAIL(CU2HIP_ERROR_LAUNCH,
                    "the block has %.0f threads; the kernel was compiled for %d", threads,
                    kernel->usage.max_block_size);
    if (shape->shared_bytes > kernel->max_dynamic_shared)
        return FAIL(CU2HIP_ERROR_LAUNCH, "%u bytes of dynamic shared memory are asked for; %u fit",
                    shape->shared_bytes, kernel->max_dynamic_shared);
    return CU2HIP_OK;
}

cu2hip_status cu2hip_kernel_launch(const cu2hip_kernel *kernel, const cu2hip_launch_shape *shape,
                                   void **arguments)
{
    Visit visit;

    REQUIRE(kernel);
    REQUIRE(shape);
    TRY(check_shape(kernel, shape));
    TRY(enter_device(kernel->device, &visit));
    const unsigned *grid = shape->grid;
    const unsigned *block = shape->block;
    int code = driver.launch(kernel->function, grid[0], or_one(grid[1]), or_one(grid[2]), block[0],
                             or_one(block[1]), or_one(block[2]), shape->shared_bytes, shape->stream,
                             arguments, NULL);
    return leave_device(&visit, code, "launch the kernel");
}
