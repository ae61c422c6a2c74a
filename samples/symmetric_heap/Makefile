SAMPLE = symmetric_heap
include ../with_runtime.mk
