/* Reading the kernel's files, and what they say of any PCI device. */
#include "sysfs.h"

#include <ctype.h>
#include <dirent.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static Path join(const char *start, const char *separator, const char *format, va_list arguments)
{
    Path path;
    size_t length = (size_t)snprintf(path.text, sizeof path.text, "%s%s", start, separator);

    if (length < sizeof path.text)
        vsnprintf(path.text + length, sizeof path.text - length, format, arguments);
    return path;
}

Path system_path(const char *format, ...)
{
    const char *root = secure_getenv("CU2HIP_SYSTEM_ROOT");
    va_list arguments;

    va_start(arguments, format);
    Path path = join(root ? root : "", "", format, arguments);
    va_end(arguments);
    return path;
}

Path path_in(const Path *folder, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    Path path = join(folder->text, "/", format, arguments);
    va_end(arguments);
    return path;
}

Path pci_folder(const PciAddress *address)
{
    return system_path("/sys/bus/pci/devices/%04x:%02x:%02x.%x", address->domain, address->bus,
                       address->device, address->function);
}

bool read_file(Path path, char *text, size_t size)
{
    FILE *file = fopen(path.text, "re");
    size_t length = file ? fread(text, 1, size - 1, file) : 0;

    if (file)
        fclose(file);
    if (length > 0 && text[length - 1] == '\n')
        length--;
    text[length] = '\0';
    return length > 0;
}

bool read_file_number(Path path, int64_t *number)
{
    char text[32];
    char *end;

    if (!read_file(path, text, sizeof text))
        return false;
    *number = strtoll(text, &end, strncmp(text, "0x", 2) ? 10 : 16);
    return end != text && !*end;
}

static int is_numbered(const struct dirent *entry)
{
    return !entry->d_name[strspn(entry->d_name, "0123456789")];
}

bool for_each_numbered(Path folder, NumberedVisitor *visit, void *data)
{
    struct dirent **entries;
    int count = scandir(folder.text, &entries, is_numbered, versionsort);

    if (count < 0)
        return false;
    for (int i = 0; i < count; i++) {
        Path entry = path_in(&folder, "%s", entries[i]->d_name);

        visit(&entry, strtoll(entries[i]->d_name, NULL, 10), data);
        free(entries[i]);
    }
    free(entries);
    return true;
}

bool pci_number(const Path *folder, cu2hip_property property, int64_t *number)
{
    static const char *const files[] = {
        [CU2HIP_DEVICE_PCI_VENDOR_ID] = "vendor",
        [CU2HIP_DEVICE_PCI_DEVICE_ID] = "device",
        [CU2HIP_DEVICE_PCI_SUBSYSTEM_VENDOR_ID] = "subsystem_vendor",
        [CU2HIP_DEVICE_PCI_SUBSYSTEM_ID] = "subsystem_device",
        [CU2HIP_DEVICE_NUMA_NODE] = "numa_node", /* -1 where the firmware names none */
    };

    if ((size_t)property >= COUNT_OF(files) || !files[property])
        return false;
    return read_file_number(path_in(folder, "%s", files[property]), number) && *number >= 0;
}

/* The list reads like "0-23,48-71". */
cu2hip_status pci_cpu_affinity(const Path *folder, uint64_t *mask, size_t words)
{
    char list[4096];
    char *rest = list;

    if (!read_file(path_in(folder, "local_cpulist"), list, sizeof list) ||
        !isdigit((unsigned char)*rest))
        return FAIL(CU2HIP_ERROR_NOT_SUPPORTED, "%s has no local_cpulist", folder->text);
    while (isdigit((unsigned char)*rest)) {
        size_t first = strtoul(rest, &rest, 10);
        size_t last = *rest == '-' ? strtoul(rest + 1, &rest, 10) : first;

        for (size_t cpu = first; cpu <= last && cpu / 64 < words; cpu++)
            mask[cpu / 64] |= UINT64_C(1) << (cpu % 64);
        rest += *rest == ',';
    }
    return CU2HIP_OK;
}

/* How many bridges lead to both, the host bridge included. A device's real path names them all:
 * /sys/devices/pci0000:00/0000:00:01.1/0000:01:00.0. */
static int count_shared_bridges(const char *path, const char *other)
{
    static const char top[] = "/devices/pci";
    int count = 0;

    path = strstr(path, top);
    other = strstr(other, top);
    if (!path || !other)
        return 0;
    for (size_t i = strlen(top); path[i] && path[i] == other[i]; i++)
        count += path[i] == '/';
    return count;
}

static cu2hip_ancestor compare_numa_nodes(const Path *folder, const Path *other)
{
    int64_t node;
    int64_t other_node;

    if (!pci_number(folder, CU2HIP_DEVICE_NUMA_NODE, &node) ||
        !pci_number(other, CU2HIP_DEVICE_NUMA_NODE, &other_node))
        return CU2HIP_ANCESTOR_UNKNOWN;
    return node == other_node ? CU2HIP_ANCESTOR_NUMA_NODE : CU2HIP_ANCESTOR_SYSTEM;
}

cu2hip_ancestor pci_common_ancestor(const Path *folder, const Path *other)
{
    Path real;
    Path other_real;

    if (!realpath(folder->text, real.text) || !realpath(other->text, other_real.text))
        return CU2HIP_ANCESTOR_UNKNOWN;
    if (!strcmp(real.text, other_real.text))
        return CU2HIP_ANCESTOR_BOARD;
    int bridges = count_shared_bridges(real.text, other_real.text);
    if (bridges > 0)
        return bridges > 1 ? CU2HIP_ANCESTOR_PCIE_SWITCH : CU2HIP_ANCESTOR_HOST_BRIDGE;
    return compare_numa_nodes(folder, other);
}
