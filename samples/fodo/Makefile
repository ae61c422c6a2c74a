SAMPLE = fodo
include ../with_runtime.mk

# Times the kernel that is compiled at run time beside the same one built by nvcc.
NVCC ?= nvcc

compare: fodo track.cubin
	./fodo --compare track.cubin

track.cubin: track.cu
	$(NVCC) -cubin -arch=native $< -o $@

.PHONY: compare
