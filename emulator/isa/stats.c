/* What each kernel has used, summed over its launches. */
#include "code.h"
#include "comgr.h"
#include "rows.h"

#include <inttypes.h>
#include <string.h>

static const struct {
    const char *key, *label;
} resources[] = {{".vgpr_count", "vector registers"},
                 {".sgpr_count", "scalar registers"},
                 {".vgpr_spill_count", "vector spills"},
                 {".sgpr_spill_count", "scalar spills"}};

static const char *const unit_names[UNITS] = {"scalar", "vector", "matrix",
                                              "memory", "LDS",    "control"};

typedef struct KernelStats {
    const KernelDescriptor *kernel;
    char *symbol, name[400];
    long resources[COUNT(resources)];
    uint64_t launches, groups, counts[UNITS];
    uint32_t lds_bytes, stack_bytes;
    struct KernelStats *next;
} KernelStats;

static KernelStats *kernels;

static KernelStats *stats_of(const Launch *launch)
{
    const Code *code = launch->entry->code;
    const char *symbol = function_at(code, launch->entry->address);
    KernelStats **link = &kernels;
    for (; *link; link = &(*link)->next)
        if ((*link)->kernel == launch->dispatch->kernel && strcmp((*link)->symbol, symbol) == 0)
            return *link;
    KernelStats *stats = *link = allocate_zeroed(sizeof *stats);
    stats->kernel = launch->dispatch->kernel;
    stats->symbol = memcpy(allocate_zeroed(strlen(symbol) + 1), symbol, strlen(symbol) + 1);
    demangle(symbol, stats->name, sizeof stats->name);
    for (size_t n = 0; n < COUNT(resources); n++)
        stats->resources[n] = kernel_metadata(code->elf, code->elf_size, symbol, resources[n].key);
    return stats;
}

void stats_add(const Launch *launch, const uint64_t counts[UNITS])
{
    lock_code();
    KernelStats *stats = stats_of(launch);
    stats->launches++;
    stats->groups += launch->total;
    for (unsigned unit = 0; unit < UNITS; unit++)
        stats->counts[unit] += counts[unit];
    stats->lds_bytes = MOST(stats->lds_bytes, launch->dispatch->lds_bytes);
    stats->stack_bytes = MOST(stats->stack_bytes, launch->dispatch->scratch_bytes);
    unlock_code();
}

static void print_kernel(FILE *out, const KernelStats *stats)
{
    uint64_t total = 0;
    for (unsigned unit = 0; unit < UNITS; unit++)
        total += stats->counts[unit];
    fprintf(out, "%s\n  launches %" PRIu64 ", blocks %" PRIu64 "\n  instructions %" PRIu64,
            stats->name, stats->launches, stats->groups, total);
    for (unsigned unit = 0; unit < UNITS; unit++)
        fprintf(out, "%s %s %" PRIu64, unit ? "," : ":", unit_names[unit], stats->counts[unit]);
    fputs("\n  ", out);
    for (size_t n = 0; n < COUNT(resources); n++)
        if (stats->resources[n] >= 0)
            fprintf(out, "%s %ld, ", resources[n].label, stats->resources[n]);
    fprintf(out, "LDS %u bytes, stack %u bytes\n", stats->lds_bytes, stats->stack_bytes);
}

void machine_print_stats(FILE *out)
{
    lock_code();
    for (const KernelStats *stats = kernels; stats; stats = stats->next)
        print_kernel(out, stats);
    unlock_code();
}
