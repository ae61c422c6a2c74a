/* Small files of /sys, /proc and /dev. Any of them may be missing or unreadable. */
#ifndef RUNTIME_SYSFS_H
#define RUNTIME_SYSFS_H

#include "property.h"

typedef struct {
    char text[PATH_MAX];
} Path;

/* An absolute path, put under CU2HIP_SYSTEM_ROOT if that is set. */
Path system_path(const char *format, ...) __attribute__((format(printf, 1, 2)));
Path path_in(const Path *folder, const char *format, ...) __attribute__((format(printf, 2, 3)));
Path pci_folder(const PciAddress *address);

/* Reads as much as fits, less the last line's end. */
bool read_file(Path path, char *text, size_t size);
/* Decimal, or hexadecimal after 0x. */
bool read_file_number(Path path, int64_t *number);

/* Calls `visit` for each entry whose name is a number, in numerical order. */
typedef void NumberedVisitor(const Path *entry, int64_t number, void *data);
bool for_each_numbered(Path folder, NumberedVisitor *visit, void *data);

/* What the kernel says of any PCI device: its ids, its NUMA node and the CPUs near it. */
bool pci_number(const Path *folder, cu2hip_property property, int64_t *number);
cu2hip_status pci_cpu_affinity(const Path *folder, uint64_t *mask, size_t words);
cu2hip_ancestor pci_common_ancestor(const Path *folder, const Path *other);

#endif
