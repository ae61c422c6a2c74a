// Shapes of waits, each a file of its own. See test_shapes.py.

// ---- Two names of dynamic shared memory: spin-wait
extern __shared__ volatile int one[];
extern __shared__ volatile int two[];
__global__ void kernel(int *words, int *data, int count)
{
    if (threadIdx.x < 16)
        while (!one[0])
            ;
    else
        two[0] = 1;
}

// ---- Members that refer to one flag: spin-wait
struct Rx {
    volatile int &in;
    __device__ void wait()
    {
        while (!in)
            ;
    }
};
struct Tx {
    volatile int &out;
    __device__ void send()
    {
        out = 1;
    }
};
__global__ void kernel(int *words, int *data, int count)
{
    __shared__ int f;
    Rx r{f};
    Tx t{f};
    if (threadIdx.x == 0)
        r.wait();
    else
        t.send();
}

// ---- A pause that stores elsewhere: spin-wait
__device__ void relax(int *c)
{
    c[1] = c[1] + 1;
}
__global__ void kernel(int *words, int *data, int count)
{
    volatile int *f = words;
    if (threadIdx.x == 0) {
        while (!*f)
            relax(data);
    } else
        *f = 1;
}

// ---- A warp that stays together while it waits: spin-wait
#include <cooperative_groups.h>
namespace cg = cooperative_groups;
__global__ void kernel(int *words, int *data, int count)
{
    auto w = cg::tiled_partition<32>(cg::this_thread_block());
    volatile int *f = words;
    if (w.meta_group_rank() == 0) {
        while (!*f)
            w.sync();
    } else
        *f = 1;
}

// ---- A search that ends itself in a helper: nothing
__device__ void search(int *data, int &i, int count, volatile int *f)
{
    if (data[i] == count)
        *f = 1;
    i += 64;
}
__global__ void kernel(int *words, int *data, int count)
{
    volatile int *found = words;
    int i = threadIdx.x;
    while (!*found)
        search(data, i, count, found);
}

// ---- Two members of a union: spin-wait
union U {
    volatile unsigned long long all;
    volatile unsigned half[2];
};
__global__ void kernel(int *words, int *data, int count)
{
    __shared__ U u;
    if (threadIdx.x < 32)
        while (!u.all)
            ;
    else
        u.half[0] = 1;
}
