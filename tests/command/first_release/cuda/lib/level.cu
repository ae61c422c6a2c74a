int version() { return CUDART_VERSION; }

void release(void *memory) { cudaFree(memory); }
