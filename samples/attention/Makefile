# make                     for NVIDIA
# make NVCC=cu2hip-nvcc    for the GPU that is present; CU2HIP_TARGET and CU2HIP_ARCH choose another
NVCC ?= nvcc
NVCCFLAGS ?= -O2 -arch=sm_80

attention: attention.cu
	$(NVCC) -std=c++17 $(NVCCFLAGS) $< -o $@

clean:
	$(RM) attention

.PHONY: clean
