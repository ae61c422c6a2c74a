// Calls the runtime and the driver with ordinary and edge arguments. The first argument names a
// subject, and the second is the module that module.cu compiles to.
#include "devices.cuh"
#include "driver.cuh"
#include "graph_edits.cuh"
#include "graphs.cuh"
#include "kernels.cuh"
#include "lifetimes.cuh"
#include "memory.cuh"
#include "streams.cuh"

static const struct {
    const char *name;
    void (*probe)();
} subjects[] = {
    {"devices", probe_devices},     {"memory", probe_memory},   {"streams", probe_streams},
    {"graphs", probe_graphs},       {"kernels", probe_kernels}, {"contexts", probe_contexts},
    {"driver", probe_driver},       {"trap", probe_trap},       {"graph_edits", probe_graph_edits},
    {"lifetimes", probe_lifetimes},
};

int main(int, char **arguments)
{
    signal(SIGSEGV, on_crash);
    signal(SIGFPE, on_crash);
    setvbuf(stdout, nullptr, _IOLBF, 0);
    module_path = arguments[2];
    for (const auto &subject : subjects)
        if (!strcmp(subject.name, arguments[1]))
            subject.probe();
}
