// <cuda/pipeline>. Copies are complete when they return, so one thread's pipeline has nothing to
// do. A pipeline of several threads has two barriers a stage: one says that the stage is full, one
// that it is free.
#ifndef CU2HIP_LIBCU_PIPELINE_H
#define CU2HIP_LIBCU_PIPELINE_H

#include "barrier.h"

namespace cu2hip
{
namespace libcu
{

template <cuda::thread_scope scope> struct pipeline_stage {
    cuda::barrier<scope> full, free;
};

} // namespace libcu
} // namespace cu2hip

namespace cuda
{

enum class pipeline_role { producer, consumer };

template <thread_scope scope, uint8_t stage_count> struct pipeline_shared_state {
    cu2hip::libcu::pipeline_stage<scope> stages[stage_count];
    atomic<uint32_t, scope> members;
};

template <thread_scope scope> class pipeline
{
    // A place in the ring of stages; `parity` flips with each lap.
    struct Cursor {
        uint8_t stage;
        bool parity;
    };

    cu2hip::libcu::pipeline_stage<scope> *stages;
    atomic<uint32_t, scope> *members;
    uint8_t stage_count;
    // On the first lap a producer waits for the phase before the first, which counts as passed.
    Cursor head{0, true}, tail{0, false};

    CU2HIP_EITHER void advance(Cursor &cursor) const
    {
        if (++cursor.stage == stage_count)
            cursor = {0, !cursor.parity};
    }

  public:
    template <uint8_t count>
    CU2HIP_EITHER explicit pipeline(pipeline_shared_state<scope, count> &shared)
        : stages(shared.stages), members(&shared.members), stage_count(count)
    {
    }

    CU2HIP_EITHER pipeline(pipeline &&other)
        : stages(other.stages), members(other.members), stage_count(other.stage_count),
          head(other.head), tail(other.tail)
    {
        other.members = nullptr;
    }

    CU2HIP_EITHER ~pipeline()
    {
        quit();
    }

    // Whether this thread was the last to leave.
    CU2HIP_EITHER bool quit()
    {
        const bool last = members && members->fetch_sub(1, memory_order_acq_rel) == 1;
        members = nullptr;
        return last;
    }

    CU2HIP_EITHER void producer_acquire()
    {
        stages[head.stage].free.wait_parity(head.parity);
    }
    CU2HIP_EITHER void consumer_wait()
    {
        stages[tail.stage].full.wait_parity(tail.parity);
    }

    CU2HIP_EITHER void producer_commit()
    {
        stages[head.stage].full.arrive();
        advance(head);
    }

    CU2HIP_EITHER void consumer_release()
    {
        stages[tail.stage].free.arrive();
        advance(tail);
    }

    template <typename Duration> CU2HIP_EITHER bool consumer_wait_for(const Duration &limit)
    {
        return stages[tail.stage].full.try_wait_parity_for(tail.parity, limit);
    }

    template <typename TimePoint> CU2HIP_EITHER bool consumer_wait_until(const TimePoint &deadline)
    {
        return consumer_wait_for(cu2hip::libcu::time_until(deadline));
    }
};

template <> class pipeline<thread_scope_thread>
{
  public:
    CU2HIP_EITHER bool quit()
    {
        return true;
    }
    CU2HIP_EITHER void producer_acquire() {}
    CU2HIP_EITHER void producer_commit() {}
    CU2HIP_EITHER void consumer_wait() {}
    CU2HIP_EITHER void consumer_release() {}
    template <typename Duration> CU2HIP_EITHER bool consumer_wait_for(const Duration &)
    {
        return true;
    }
    template <typename TimePoint> CU2HIP_EITHER bool consumer_wait_until(const TimePoint &)
    {
        return true;
    }
};

template <uint8_t prior>
CU2HIP_EITHER void pipeline_consumer_wait_prior(pipeline<thread_scope_thread> &)
{
}

template <thread_scope scope>
CU2HIP_EITHER void pipeline_producer_commit(pipeline<thread_scope_thread> &, barrier<scope> &)
{
}

} // namespace cuda

namespace cu2hip
{
namespace libcu
{

template <typename Group, cuda::thread_scope scope, uint8_t count>
CU2HIP_EITHER cuda::pipeline<scope> open_pipeline(const Group &group,
                                                  cuda::pipeline_shared_state<scope, count> &shared,
                                                  size_t producers, size_t consumers)
{
    if (group.thread_rank() == 0) {
        for (pipeline_stage<scope> &stage : shared.stages) {
            init(&stage.full, producers);
            init(&stage.free, consumers);
        }
        shared.members.store(group.size(), memory_order::relaxed);
    }
    group.sync();
    return cuda::pipeline<scope>(shared);
}

} // namespace libcu
} // namespace cu2hip

namespace cuda
{

CU2HIP_EITHER inline pipeline<thread_scope_thread> make_pipeline()
{
    return {};
}

template <typename Group, thread_scope scope, uint8_t count>
CU2HIP_EITHER pipeline<scope> make_pipeline(const Group &group,
                                            pipeline_shared_state<scope, count> *shared)
{
    return cu2hip::libcu::open_pipeline(group, *shared, group.size(), group.size());
}

template <typename Group, thread_scope scope, uint8_t count>
CU2HIP_EITHER pipeline<scope>
make_pipeline(const Group &group, pipeline_shared_state<scope, count> *shared, size_t producers)
{
    return cu2hip::libcu::open_pipeline(group, *shared, producers, group.size() - producers);
}

// The producers count themselves in `members`, which is free until the pipeline opens.
template <typename Group, thread_scope scope, uint8_t count>
CU2HIP_EITHER pipeline<scope>
make_pipeline(const Group &group, pipeline_shared_state<scope, count> *shared, pipeline_role role)
{
    if (group.thread_rank() == 0)
        shared->members.store(0, memory_order_relaxed);
    group.sync();
    if (role == pipeline_role::producer)
        shared->members.fetch_add(1, memory_order_relaxed);
    group.sync();
    // Only the first thread's count is used, and that thread overwrites it.
    return cuda::make_pipeline(group, shared, size_t{shared->members.load(memory_order_relaxed)});
}

} // namespace cuda

#endif
