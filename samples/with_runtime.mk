# Builds a sample in plain C against libcu2hip, which `scons` has built. One binary serves both
# vendors, and needs neither's toolkit to build.
CU2HIP_INCLUDE ?= ../../runtime
CU2HIP_LIBRARY ?= ../../build/libcu2hip.a
CFLAGS ?= -O2 -Wall -Wextra

$(SAMPLE): $(wildcard *.c *.cu *.h) ../with_runtime.h $(CU2HIP_LIBRARY)
	$(CC) -std=gnu11 $(CFLAGS) -I$(CU2HIP_INCLUDE) $(filter %.c %.a,$^) $(LDFLAGS) -pthread -ldl -lm -o $@

clean:
	$(RM) $(SAMPLE) *.cubin

.PHONY: clean
