// Shapes of exchanges, each a file of its own. See test_shapes.py.

// ---- An array within an object: lane-exchange
struct S {
    int v[32];
    __device__ void put(int i, int x)
    {
        v[i] = x;
    }
    __device__ int get(int i) const
    {
        return v[i];
    }
};
__global__ void kernel(int *words, int *data, int count)
{
    __shared__ S s[2];
    S &m = s[threadIdx.x / 32];
    int l = threadIdx.x % 32;
    m.put(l, words[l]);
    data[threadIdx.x] = m.get(l ^ 1);
}

// ---- A leader that goes through all elements: lane-exchange, with 32 threads
__global__ void kernel(int *words, int *data, int count)
{
    __shared__ int s[32];
    s[threadIdx.x] = words[threadIdx.x];
    if (threadIdx.x == 0) {
        int v = 0;
        for (int i = 0; i < 32; i++)
            v += s[i];
        data[0] = v;
    }
}

// ---- An index from data: lane-exchange, with 32 threads
__global__ void kernel(int *words, int *data, int count)
{
    __shared__ int s[32];
    s[threadIdx.x] = words[threadIdx.x];
    data[threadIdx.x] = s[words[32 + threadIdx.x] & 31];
}

// ---- The same in what a barrier has settled: nothing
__global__ void kernel(int *words, int *data, int count)
{
    __shared__ int s[128];
    int t = threadIdx.x;
    s[t] = words[t];
    __syncthreads();
    s[64 + t] = 1;
    data[t] = s[words[t] & 63];
}

// ---- Two casts of one array: lane-exchange, with 32 threads
__global__ void kernel(int *words, int *data, int count)
{
    extern __shared__ char raw[];
    int t = threadIdx.x;
    ((int *)raw)[t] = words[t];
    data[t] = ((int *)raw)[t ^ 1];
}

// ---- Two regions of one array: nothing
__global__ void kernel(int *words, int *data, int count)
{
    extern __shared__ char raw[];
    int t = threadIdx.x;
    ((int *)raw)[t] = 1;
    __syncthreads();
    ((int *)(raw + 256))[t] = 2;
    data[t] = ((int *)raw)[63 - t];
}

// ---- A member of a stored element: lane-exchange, with 32 threads
__global__ void kernel(int *words, int *data, int count)
{
    __shared__ int2 s[32];
    int t = threadIdx.x;
    s[t] = make_int2(t, words[t]);
    data[t] = s[t ^ 1].y;
}

// ---- A template that calls itself: lane-exchange
template <int O> __device__ void red(int *s, int t)
{
    if (t < O)
        s[t] += s[t + O];
    if constexpr (O > 1)
        red<O / 2>(s, t);
}
__global__ void kernel(int *words, int *data, int count)
{
    __shared__ int s[64];
    red<16>(s, threadIdx.x);
}

// ---- A warp's barrier in PTX: nothing, with 32 threads
__global__ void kernel(int *words, int *data, int count)
{
    __shared__ int s[32];
    s[threadIdx.x] = words[threadIdx.x];
    asm volatile("bar.warp.sync -1;" ::: "memory");
    data[threadIdx.x] = s[threadIdx.x ^ 1];
}

// ---- A pointer that is moved to the lane's element: lane-exchange, with 32 threads
__global__ void kernel(int *words, int *data, int count)
{
    __shared__ int all[64];
    int *own = all;
    own += threadIdx.x;
    *own = words[threadIdx.x];
    data[threadIdx.x] = own[1];
}

// ---- Every lane stores its part, under a test of an argument: racing-store
__global__ void kernel(int *words, int *data, int count)
{
    int sum = words[threadIdx.x];
    for (int offset = 16; offset > 0; offset /= 2)
        sum += __shfl_down_sync(~0u, sum, offset);
    if (count != 0)
        data[threadIdx.x / 32] = sum;
}
