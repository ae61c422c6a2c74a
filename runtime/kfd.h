/* The topology that AMD's kernel driver publishes: a node for each CPU, GPU or partition of a GPU.
 */
#ifndef RUNTIME_KFD_H
#define RUNTIME_KFD_H

#include "sysfs.h"

typedef struct {
    Path folder;
    int64_t index;
    PciAddress address;
    uint64_t unique_id; /* 0 where the board has none */
    uint64_t render_minor;
    uint64_t compute_units;
    uint64_t xcc_count;
    bool is_partition;
} KfdNode;

/* Nodes that this process may not read, as in a container, are skipped. */
typedef void KfdVisitor(const KfdNode *node, void *data);
void kfd_for_each_gpu(KfdVisitor *visit, void *data);

/* Joins by PCI address or UUID: sysfs ignores the variables that hide and reorder HIP's devices. */
cu2hip_status kfd_find(const Device *device, KfdNode *node);

/* 0 if the node lists no memory. */
uint64_t kfd_memory_bytes(const KfdNode *node);
cu2hip_link kfd_link(const KfdNode *node, const KfdNode *other);

#endif
