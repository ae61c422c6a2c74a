#include "../cuda_to_hip.h"
int version() { return CUDART_VERSION; }

void release(void *memory) { cudaFree(memory); }
