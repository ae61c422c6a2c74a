// A pipeline hangs when one wavefront holds both producers and consumers, in branches of their own.
#include <cooperative_groups.h>
#include <cuda/pipeline>

namespace cg = cooperative_groups;
using State = cuda::pipeline_shared_state<cuda::thread_scope_block, 2>;

template <class Pipeline> __device__ void produce(Pipeline &pipeline)
{
    for (int round = 0; round < 9; round++) {
        pipeline.producer_acquire();
        pipeline.producer_commit();
    }
}

template <class Pipeline> __device__ void consume(Pipeline &pipeline)
{
    for (int round = 0; round < 9; round++) {
        pipeline.consumer_wait();
        pipeline.consumer_release();
    }
}

__global__ void one_warp_produces()
{
    __shared__ State state;
    auto pipeline = cuda::make_pipeline(cg::this_thread_block(), &state, 32);
    if (threadIdx.x < 32)
        produce(pipeline); // expect: spin-wait
    else
        consume(pipeline); // expect: spin-wait
}

__global__ void roles_alternate()
{
    __shared__ State state;
    const auto role =
        threadIdx.x % 2 ? cuda::pipeline_role::producer : cuda::pipeline_role::consumer;
    auto pipeline = cuda::make_pipeline(cg::this_thread_block(), &state, role);
    if (role == cuda::pipeline_role::producer)
        produce(pipeline); // expect: spin-wait
    else
        consume(pipeline); // expect: spin-wait
}

__global__ void one_wavefront_produces()
{
    __shared__ State state;
    auto pipeline = cuda::make_pipeline(cg::this_thread_block(), &state, 64);
    if (threadIdx.x < 64)
        produce(pipeline);
    else
        consume(pipeline);
}

__global__ void every_thread_does_both()
{
    __shared__ State state;
    auto pipeline = cuda::make_pipeline(cg::this_thread_block(), &state);
    for (int round = 0; round < 9; round++) {
        pipeline.producer_acquire();
        pipeline.producer_commit();
        pipeline.consumer_wait();
        pipeline.consumer_release();
    }
}

__global__ void each_thread_has_its_own()
{
    auto pipeline = cuda::make_pipeline();
    if (threadIdx.x < 32)
        produce(pipeline);
    else
        consume(pipeline);
}
