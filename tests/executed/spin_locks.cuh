// What needs turns here shows only in the instance that a kernel in another file calls.
#pragma once

struct Mutex {
    int word;
    __device__ void lock()
    {
        while (atomicCAS(&word, 0, 1)) {
        }
        __threadfence();
    }
    __device__ void unlock()
    {
        __threadfence();
        atomicExch(&word, 0);
    }
};

template <class Lockable> class Guard
{
    Lockable &held;

  public:
    __device__ explicit Guard(Lockable &lockable) : held(lockable)
    {
        held.lock();
    }
    __device__ ~Guard()
    {
        held.unlock();
    }
};

template <class Lockable> __device__ int take_next(Lockable &lockable, volatile int *counter)
{
    const Guard<Lockable> guard(lockable);
    const int next = *counter;
    *counter = next + 1;
    return next;
}
