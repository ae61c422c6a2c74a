# As CUDA projects write them: host files go to the host compiler, which also links.
CUDA_HOME ?= /usr/local/cuda
NVCC ?= "$(CUDA_HOME)/bin/nvcc"
NVCCFLAGS = -O2 -gencode arch=compute_75,code=[sm_75,compute_75] -Xcompiler -Wall,-fPIC
CPPFLAGS = -Iinclude -I"$(CUDA_HOME)/include" -MMD -MP
CFLAGS = -Wall -Wextra -Werror
CXXFLAGS = $(CFLAGS)
VPATH = src

sums: main.o devices.o sums.o square.o device-link.o
	$(CXX) $(LDFLAGS) $^ -L"$(CUDA_HOME)/lib64" -lcudart -lcublas -o $@

device-link.o: sums.o square.o
	$(NVCC) $(NVCCFLAGS) -dlink $^ -o $@

%.o: %.cu
	$(NVCC) $(NVCCFLAGS) $(CPPFLAGS) -dc $< -o $@

-include $(wildcard *.d)
