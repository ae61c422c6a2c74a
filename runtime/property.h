/* Parts of a device's description that the vendors' own files build on. */
#ifndef RUNTIME_PROPERTY_H
#define RUNTIME_PROPERTY_H

#include "backend.h"

typedef struct {
    unsigned domain, bus, device, function;
} PciAddress;

cu2hip_status read_pci_address(const Device *device, PciAddress *address);

/* `text` has CU2HIP_TEXT_SIZE bytes. */
cu2hip_status read_text(const Device *device, cu2hip_property property, char *text);
cu2hip_status read_number(const Device *device, cu2hip_property property, int64_t *number);

/* `attribute` is the vendor's number for it. */
cu2hip_status read_attribute(const Device *device, int attribute, int64_t *number);

cu2hip_status no_such_property(cu2hip_property property);

#endif
