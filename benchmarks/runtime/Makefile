# `make run`, after `scons`, on a machine with an NVIDIA GPU and the CUDA toolkit.
NVCC ?= nvcc

overhead: overhead.c ../../build/libcu2hip.a
	$(NVCC) -O2 -cudart none -I../../runtime $^ -lcuda -ldl -lpthread -o $@

run: overhead
	$(RM) -r cache
	CU2HIP_KERNEL_CACHE=cache ./overhead

clean:
	$(RM) -r overhead cache

.PHONY: run clean
