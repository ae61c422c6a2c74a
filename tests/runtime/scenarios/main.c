/* usage: scenarios NAME */
#include "scenario.h"

#include <sys/wait.h>
#include <unistd.h>

static const struct {
    const char *name;
    void (*run)(void);
} scenarios[] = {
#define ROW(name) {#name, name}
    ROW(memory),     ROW(streams),       ROW(bad_arguments), ROW(helpers),     ROW(forked_child),
    ROW(threads),    ROW(shared_memory), ROW(bad_handles),   ROW(modules),     ROW(no_gpu),
    ROW(host_state), ROW(every_failure), ROW(write_handle),  ROW(open_handle), ROW(named_failures),
    ROW(kernels),    ROW(own_process),   ROW(rounds),        ROW(fault),       ROW(fuzzed_handles),
#undef ROW
};

void give_up(const char *file, int line, const char *expectation)
{
    fprintf(stderr, "%s:%d: expected %s\nlast error: %s\n", file, line, expectation,
            cu2hip_last_error());
    _exit(EXIT_FAILURE);
}

int start_child(void (*run)(void *), void *data)
{
    int child = fork();

    EXPECT(child >= 0);
    if (child == 0) {
        alarm(60);
        run(data);
        _exit(EXIT_SUCCESS);
    }
    return child;
}

void expect_child_succeeded(int child)
{
    int status = -1;

    EXPECT(waitpid(child, &status, 0) == child && status == 0);
}

void *allocate(size_t bytes)
{
    void *pointer;

    OK(cu2hip_mem_alloc(&pointer, bytes, CU2HIP_MEMORY_DEFAULT));
    return pointer;
}

cu2hip_module *build_module(const char *source, const cu2hip_compile_options *options)
{
    cu2hip_program *program;
    cu2hip_module *module;

    OK(cu2hip_compile(source, options, &program));
    OK(cu2hip_module_load(program, &module));
    cu2hip_program_free(program);
    return module;
}

int main(int argc, char **argv)
{
    for (size_t i = 0; argc == 2 && i < COUNT_OF(scenarios); i++) {
        if (!strcmp(argv[1], scenarios[i].name)) {
            scenarios[i].run();
            return EXIT_SUCCESS;
        }
    }
    fputs("usage: scenarios NAME\n", stderr);
    return EXIT_FAILURE;
}
