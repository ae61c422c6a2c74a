/* The emulated GPUs, with the limits of a product that has each. */
#include "machine.h"

#include <string.h>

/* clang-format off */
const Target targets[] = {
    /* name, features, product, generation, ELF machine, chip,
     * lanes, units, SIMDs, waves, engines, dies, LDS, MHz */
    {"gfx90a", ":sramecc+:xnack-", "AMD Instinct MI210", CDNA2, 0x3f, 0x740f,
     64, 104, 4, 32, 8, 1, 65536, 1700},
    {"gfx942", ":sramecc+:xnack-", "AMD Instinct MI300X", CDNA3, 0x4c, 0x74a1,
     64, 304, 4, 32, 32, 8, 65536, 2100},
    {"gfx1100", "", "AMD Radeon RX 7900 XTX", RDNA3, 0x41, 0x744c,
     32, 96, 2, 32, 6, 1, 65536, 2500},
    {"gfx1201", "", "AMD Radeon RX 9070 XT", RDNA4, 0x4e, 0x7550,
     32, 64, 2, 32, 4, 1, 65536, 2970},
};
/* clang-format on */

const size_t target_count = sizeof targets / sizeof *targets;

const Target *target_named(const char *name)
{
    for (size_t i = 0; i < target_count; i++)
        if (strcmp(targets[i].name, name) == 0)
            return &targets[i];
    return NULL;
}
