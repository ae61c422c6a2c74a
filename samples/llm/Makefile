# make                     for NVIDIA
# make NVCC=cu2hip-nvcc    for the GPU that is present; CU2HIP_TARGET and CU2HIP_ARCH choose another
NVCC ?= nvcc
NVCCFLAGS ?= -O2 -arch=sm_80
HOST_OBJECTS = main.o model.o reference.o safetensors.o

llm: engine.o $(HOST_OBJECTS)
	$(NVCC) $(NVCCFLAGS) $^ -lcublas -o $@

engine.o: engine.cu kernels.cuh $(wildcard *.h)
	$(NVCC) -std=c++17 $(NVCCFLAGS) -c $< -o $@

# These hold no CUDA, so they serve either vendor.
$(HOST_OBJECTS): %.o: %.cpp $(wildcard *.h)
	$(CXX) -std=c++17 -O2 -fPIC $(CXXFLAGS) -c $< -o $@

clean:
	$(RM) llm *.o

.PHONY: clean
