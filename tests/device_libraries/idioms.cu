// Ways of writing that the executed cases do not use. This file only has to compile.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cuda/numeric>
#include <cuda/pipeline>
#include <cuda/std/__algorithm/max.h>
#include <cuda/std/complex>
#include <cuda/std/memory>
#include <cuda/std/source_location>
#include <cuda/type_traits>
#include <cuda_fp8.h>
#include <cuda_pipeline.h>
#include <mma.h>
#include <nv/target>

#if CCCL_VERSION < 2005000 || _NV_FIRST_ARG(__CUDA_ARCH_LIST__) < 700
#error too old
#endif

using namespace cooperative_groups;

enum class Colour { red, blue };

static_assert(cuda::is_floating_point_v<half> && !cuda::is_floating_point_v<int>);
static_assert(sizeof(cuda::barrier<cuda::thread_scope_block>) == 8);
static_assert(cuda::std::is_trivially_copyable_v<cuda::std::pair<int, float>>);
static_assert(cuda::overflow_cast<short>(40000) && !cuda::overflow_cast<unsigned>(1).overflow);
static_assert(cuda::std::source_location::current().line() == __LINE__);

__device__ cuda::std::atomic<Colour> colour = Colour::red;
__device__ cuda::atomic<half, cuda::thread_scope_device> small;

template <int threads> __device__ half sum(thread_block_tile<threads> tile, volatile half *values)
{
    return reduce(tile, tile.shfl(const_cast<half *>(values)[0], 0), plus<half>());
}

__device__ unsigned long long rank_in(thread_group group)
{
    return group.thread_rank();
}

__global__ void groups(half *values, volatile int *flag)
{
    thread_block_tile<16, thread_block> tile =
        tiled_partition<16, thread_block>(this_thread_block());
    values[rank_in(tile) + rank_in(coalesced_threads())] = sum<16>(tile, values);
    *flag = tile.shfl_xor(+*flag, 1) +
            cooperative_groups::reduce(tile, 1,
                                       [=](int left, int right) { return left + right + *flag; });
    *flag = binary_partition<16>(tile, *flag).size() + binary_partition(tile, true).size();
    sync(this_grid());
}

__global__ void atomics(int *counter, volatile cuda::atomic<int> *shared, void *bytes)
{
    cuda::atomic_ref deduced(*counter);
    deduced.store(shared->fetch_add(1), cuda::memory_order::memory_order_release);
    cuda::std::atomic_ref<int>(*counter) |= colour.exchange(Colour::blue) == Colour::red;
    atomicAdd_block(counter, 1);
    small.store(__float2half(1));
    auto pipeline = cuda::make_pipeline();
    cuda::memcpy_async(bytes, (const void *)counter, cuda::aligned_size_t<4>(4), pipeline);
    cuda::pipeline_consumer_wait_prior<1>(pipeline);
}

__global__ void experimental_classes(const float *source)
{
    __shared__ nvcuda::experimental::awbarrier barrier;
    __shared__ float staged[4];
    nvcuda::experimental::pipeline pipeline;
    init(&barrier, 1);
    memcpy_async(staged[0], *source, pipeline);
    pipeline.arrive_on(barrier);
    barrier.arrive_and_wait();
}

__global__ void numbers(cuda::std::complex<double> *points, float *real)
{
    points[0] = cuda::std::exp(points[1]) / cuda::std::sqrt(points[2]) * cuda::std::abs(points[3]);
    *real = cuda::std::isnan(*real) ? cuda::std::max(*real, 1.0f)
                                    : cuda::std::pow(*real, 2) + cuda::std::abs((int)*real);
    cuda::std::memcpy(real, points, sizeof *real);
}

__global__ void algorithms(void *storage, size_t space, const int *sorted)
{
    int *numbers = static_cast<int *>(cuda::std::align(alignof(int), 16, storage, space));
    cuda::std::uninitialized_copy(sorted, cuda::std::lower_bound(sorted, sorted + 4, 2), numbers);
    cuda::std::move(numbers, numbers + 2, cuda::std::construct_at(numbers + 2, 1));
    cuda::std::next_permutation(numbers, numbers + 4);
    cuda::std::destroy(numbers, numbers + 4);
}

__global__ void fragments(const int8_t *bytes, half *halves)
{
    namespace matrix = nvcuda::wmma;
    matrix::fragment<matrix::matrix_a, 16, 16, 16, int8_t, matrix::row_major> left[2];
    matrix::fragment<matrix::accumulator, 16, 16, 16, half> sum, copy;
    matrix::load_matrix_sync(left[1], bytes, 16);
    matrix::fill_fragment(sum, 0);
    copy = sum;
    for (int index = 0; index < copy.num_elements; index++)
        copy.x[index] += __int2half_rn(left[1].x[index]);
    matrix::store_matrix_sync(halves, copy, 16, matrix::mem_col_major);
}
