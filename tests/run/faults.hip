// Programs that an AMD GPU would not run to their end, or that the emulator cannot.
#include "check.h"

#include <cassert>

__global__ void store(int *memory)
{
    memory[threadIdx.x] = 1; // the faulty line
}

__global__ void check_lane() { assert(threadIdx.x != 3); }

__global__ void wait_for(volatile int *flag)
{
    while (!*flag) {
    }
}

static void store_to(int *memory, int count = 1)
{
    store<<<1, count>>>(memory);
    CHECK(hipDeviceSynchronize());
    puts("stored");
}

static void freed()
{
    int *memory = zeroed();

    CHECK(hipFree(memory));
    zeroed();
    store_to(memory);
}

static void past_managed()
{
    int *memory;

    CHECK(hipMallocManaged(&memory, 4096));
    store_to(memory + 1020, 5);
}

static void unregistered()
{
    static int memory[1024];

    CHECK(hipHostRegister(memory, sizeof memory, hipHostRegisterDefault));
    CHECK(hipHostUnregister(memory));
    store_to(memory);
}

static void other_gpu()
{
    int *memory = zeroed();

    CHECK(hipSetDevice(1));
    store_to(memory);
}

static void read_only()
{
    hipMemAllocationProp kind = {};
    hipMemGenericAllocationHandle_t piece;
    void *range;

    kind.type = hipMemAllocationTypePinned;
    kind.location.type = hipMemLocationTypeDevice;
    const hipMemAccessDesc access = {kind.location, hipMemAccessFlagsProtRead};
    CHECK(hipMemAddressReserve(&range, 4096, 0, nullptr, 0));
    CHECK(hipMemCreate(&piece, 4096, &kind, 0));
    CHECK(hipMemMap(range, 4096, 0, piece, 0));
    CHECK(hipMemSetAccess(range, 4096, &access, 1));
    store_to((int *)range);
}

static void assertion()
{
    check_lane<<<1, 8>>>();
    printf("%s\n", hipGetErrorName(hipDeviceSynchronize()));
}

static void hang()
{
    wait_for<<<1, 1>>>(zeroed());
    CHECK(hipDeviceSynchronize());
}

static void image()
{
    const hipChannelFormatDesc format = hipCreateChannelDesc<float>();
    hipArray_t array;

    CHECK(hipMallocArray(&array, &format, 8, 8));
}

int main(int, char **arguments)
{
    const Part parts[] = {
        {"within", [] { store_to(zeroed(5), 5); }},
        {"past_the_end", [] { store_to(zeroed(5), 6); }},
        {"pageable", [] { store_to(new int); }},
        {"freed", freed},
        {"past_managed", past_managed},
        {"unregistered", unregistered},
        {"other_gpu", other_gpu},
        {"read_only", read_only},
        {"assertion", assertion},
        {"hang", hang},
        {"image", image},
    };
    return run_parts(parts, arguments);
}
