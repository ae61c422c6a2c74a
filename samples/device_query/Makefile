SAMPLE = device_query
include ../with_runtime.mk
