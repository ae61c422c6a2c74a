// Shapes of locks, each a file of its own. See test_shapes.py.

// ---- A release by a loop that swaps back: turns
__global__ void kernel(int *words, int *data, int count)
{
    while (atomicCAS(words, 0, 1) != 0)
        ;
    data[0]++;
    while (atomicCAS(words, 1, 0) != 1)
        ;
}

// ---- An attempt that answers through a pointer: turns
__device__ void attempt(int *w, int *old)
{
    *old = atomicExch(w, 1);
}
__global__ void kernel(int *words, int *data, int count)
{
    int old;
    do {
        attempt(words, &old);
    } while (old);
    data[0]++;
    atomicExch(words, 0);
}

// ---- A guard that notes its success in a member: turns
struct G {
    int *w;
    bool held;
    __device__ G(int *p) : w(p), held(false)
    {
        while (!held)
            held = atomicCAS(w, 0, 1) == 0;
    }
    __device__ ~G()
    {
        if (held)
            atomicExch(w, 0);
    }
};
__global__ void kernel(int *words, int *data, int count)
{
    G g(words);
    data[0]++;
}

// ---- An attempt that counts its failures: turns
__device__ int failures;
__device__ bool try_lock(int *w)
{
    if (atomicCAS(w, 0, 1) == 0)
        return true;
    failures++;
    return false;
}
__global__ void kernel(int *words, int *data, int count)
{
    while (!try_lock(words))
        ;
    data[0]++;
    atomicExch(words, 0);
}

// ---- An attempt with several tries: turns
__device__ bool try_some(int *w)
{
    for (int i = 0; i < 4; i++)
        if (atomicCAS(w, 0, 1) == 0)
            return true;
    return false;
}
__global__ void kernel(int *words, int *data, int count)
{
    while (!try_some(words))
        ;
    data[0]++;
    atomicExch(words, 0);
}

// ---- A lock in one bit of a value: turns
__global__ void kernel(int *words, int *data, int count)
{
    int old;
    do {
        old = *(volatile int *)words & ~1;
    } while (atomicCAS(words, old, old | 1) != old);
    data[0]++;
    atomicAnd(words, ~1);
}

// ---- A sequence number that is odd while it is held: turns
__global__ void kernel(int *words, int *data, int count)
{
    int v;
    do {
        v = atomicAdd(words, 0);
    } while ((v & 1) || atomicCAS(words, v, v + 1) != v);
    data[0]++;
    atomicAdd(words, 1);
}

// ---- A count that only the holder sets back: turns
__global__ void kernel(int *words, int *data, int count)
{
    while (atomicAdd(words, 1) != 0)
        ;
    data[0]++;
    atomicExch(words, 0);
}

// ---- A ticket that is compared by a difference: turns
__global__ void kernel(int *words, int *data, int count)
{
    int t = atomicAdd(words, 1);
    volatile int *now = words + 1;
    while (t - *now > 0)
        ;
    data[0]++;
    __threadfence();
    *now = t + 1;
}

// ---- A ticket by an atomic's operators: turns
#include <cuda/atomic>
struct T {
    cuda::atomic<int, cuda::thread_scope_device> in, out;
};
__global__ void kernel(int *words, int *data, int count)
{
    T *t = (T *)words;
    int my = t->in++;
    while (t->out != my)
        ;
    data[0]++;
    ++t->out;
}

// ---- A ticket with an atomic's wait: turns
#include <cuda/atomic>
struct T {
    cuda::atomic<int, cuda::thread_scope_device> in, out;
    __device__ void lock()
    {
        auto const my = in.fetch_add(1);
        while (true) {
            auto const now = out.load();
            if (now == my)
                return;
            out.wait(now);
        }
    }
    __device__ void unlock()
    {
        out.fetch_add(1);
        out.notify_all();
    }
};
__global__ void kernel(int *words, int *data, int count)
{
    T *t = (T *)words;
    t->lock();
    data[0]++;
    t->unlock();
}

// ---- The free functions of atomics: turns
#include <cuda/std/atomic>
__device__ cuda::std::atomic<int> f;
__global__ void kernel(int *words, int *data, int count)
{
    while (cuda::std::atomic_exchange(&f, 1))
        ;
    data[0]++;
    cuda::std::atomic_store(&f, 0);
}

// ---- A bit that is set in PTX: turns
__global__ void kernel(int *words, int *data, int count)
{
    int o;
    do {
        asm volatile("atom.global.or.b32 %0, [%1], 1;" : "=r"(o) : "l"(words) : "memory");
    } while (o & 1);
    data[0]++;
    atomicAnd(words, ~1);
}

// ---- A guard with an inherited constructor: turns
struct B {
    int *w;
    __device__ B(int *p) : w(p)
    {
        while (atomicCAS(w, 0, 1))
            ;
    }
    __device__ ~B()
    {
        atomicExch(w, 0);
    }
};
struct D : B {
    using B::B;
};
__global__ void kernel(int *words, int *data, int count)
{
    D d(words);
    data[0]++;
}

// ---- A temporary guard that a reference keeps: turns
struct G {
    int *w;
    __device__ G(int *p) : w(p)
    {
        while (atomicCAS(w, 0, 1))
            ;
    }
    __device__ ~G()
    {
        atomicExch(w, 0);
    }
};
__global__ void kernel(int *words, int *data, int count)
{
    const G &g = G(words);
    data[0]++;
}

// ---- A guard in a base that nothing names: turns
__device__ int word;
struct B {
    __device__ B()
    {
        while (atomicCAS(&word, 0, 1))
            ;
    }
    __device__ ~B()
    {
        atomicExch(&word, 0);
    }
};
struct D : B {
    int x = 0;
};
__global__ void kernel(int *words, int *data, int count)
{
    D d;
    data[0]++;
}

// ---- A guard in a member that nothing names: turns
__device__ int word;
struct B {
    __device__ B()
    {
        while (atomicCAS(&word, 0, 1))
            ;
    }
    __device__ ~B()
    {
        atomicExch(&word, 0);
    }
};
struct D {
    B g;
    __device__ D() {}
};
__global__ void kernel(int *words, int *data, int count)
{
    D d;
    data[0]++;
}

// ---- A guard in the base of a template: turns
struct M {
    int w;
    __device__ void lock()
    {
        while (atomicCAS(&w, 0, 1))
            ;
    }
    __device__ void unlock()
    {
        atomicExch(&w, 0);
    }
};
template <class T> struct B {
    T &m;
    __device__ B(T &x) : m(x)
    {
        m.lock();
    }
    __device__ ~B()
    {
        m.unlock();
    }
};
template <class T> struct D : B<T> {
    __device__ D(T &x) : B<T>(x) {}
};
__global__ void kernel(int *words, int *data, int count)
{
    D<M> d(*(M *)words);
    data[0]++;
}

// ---- A guard of a local class: turns
__global__ void kernel(int *words, int *data, int count)
{
    struct G {
        int *w;
        __device__ G(int *p) : w(p)
        {
            while (atomicCAS(w, 0, 1))
                ;
        }
        __device__ ~G()
        {
            atomicExch(w, 0);
        }
    };
    G g(words);
    data[0]++;
}

// ---- A loop that is left by goto: turns
__global__ void kernel(int *words, int *data, int count)
{
    for (;;) {
        if (atomicCAS(words, 0, 1) == 0)
            goto got;
    }
got:
    data[0]++;
    atomicExch(words, 0);
}

// ---- An attempt in a conversion: turns
struct Try {
    int *w;
    __device__ explicit operator bool() const
    {
        return atomicCAS(w, 0, 1) == 0;
    }
};
__global__ void kernel(int *words, int *data, int count)
{
    while (!Try{words})
        ;
    data[0]++;
    atomicExch(words, 0);
}

// ---- An attempt in one of several overloads: turns
__device__ bool attempt(float *)
{
    return true;
}
__device__ bool attempt(int *w)
{
    return !atomicExch(w, 1);
}
__device__ bool attempt(double *)
{
    return true;
}
__global__ void kernel(int *words, int *data, int count)
{
    while (!attempt(words))
        ;
    data[0]++;
    atomicExch(words, 0);
}

// ---- An attempt in a virtual method: turns
struct I {
    __device__ virtual bool attempt() = 0;
    __device__ void lock()
    {
        while (!attempt())
            ;
    }
};
struct S : I {
    int *w;
    __device__ bool attempt() override
    {
        return !atomicExch(w, 1);
    }
};
__global__ void kernel(int *words, int *data, int count)
{
    S s;
    s.w = words;
    s.lock();
    data[0]++;
    atomicExch(words, 0);
}

// ---- A swap of the project's that writes back: turns
__device__ bool cas(int *p, int &e, int d)
{
    int o = atomicCAS(p, e, d);
    bool ok = o == e;
    e = o;
    return ok;
}
__global__ void kernel(int *words, int *data, int count)
{
    int e = 0;
    while (!cas(words, e, 1))
        e = 0;
    data[0]++;
    atomicExch(words, 0);
}

// ---- A pack of locks: turns
struct M {
    int w;
    __device__ void lock()
    {
        while (atomicCAS(&w, 0, 1))
            ;
    }
    __device__ void unlock()
    {
        atomicExch(&w, 0);
    }
};
template <class... T> __device__ void lock_all(T &...m)
{
    (m.lock(), ...);
}
template <class... T> __device__ void unlock_all(T &...m)
{
    (m.unlock(), ...);
}
__global__ void kernel(int *words, int *data, int count)
{
    M *m = (M *)words;
    lock_all(m[0], m[1]);
    data[0]++;
    unlock_all(m[0], m[1]);
}

// ---- A test with a hint: turns
__global__ void kernel(int *words, int *data, int count)
{
    while (__builtin_expect(atomicCAS(words, 0, 1) != 0, 0))
        ;
    data[0]++;
    atomicExch(words, 0);
}

// ---- Functions that a macro defines: turns
#define DEFINE_LOCK(name)                                                                          \
    __device__ int name##_w;                                                                       \
    __device__ void name##_lock()                                                                  \
    {                                                                                              \
        while (atomicCAS(&name##_w, 0, 1))                                                         \
            ;                                                                                      \
    }                                                                                              \
    __device__ void name##_unlock()                                                                \
    {                                                                                              \
        atomicExch(&name##_w, 0);                                                                  \
    }
DEFINE_LOCK(big)
__global__ void kernel(int *words, int *data, int count)
{
    big_lock();
    data[0]++;
    big_unlock();
}

// ---- A kernel after a macro without a semicolon: turns
UNKNOWN_THING(x)
__global__ void kernel(int *words, int *data, int count)
{
    while (atomicCAS(words, 0, 1))
        ;
    data[0]++;
    atomicExch(words, 0);
}

// ---- A lock that is a default argument: turns
__device__ int w;
__device__ void lock(int *p = &w)
{
    while (atomicCAS(p, 0, 1))
        ;
}
__device__ void unlock(int *p = &w)
{
    atomicExch(p, 0);
}
__global__ void kernel(int *words, int *data, int count)
{
    lock();
    data[0]++;
    unlock();
}

// ---- A retry that gives up at a limit: nothing
__global__ void kernel(int *words, int *data, int count)
{
    for (;;) {
        int v = *(volatile int *)words;
        if (v >= count || atomicCAS(words, v, v + 1) == v)
            break;
    }
    data[0] = 1;
}

// ---- A retry that reads the head anew: nothing
__global__ void kernel(int *words, int *data, int count)
{
    int h;
    do {
        h = *(volatile int *)words;
        data[threadIdx.x] = h;
        __threadfence();
    } while (atomicCAS(words, h, threadIdx.x) != h);
}

// ---- A retry on a variable: nothing
__device__ volatile int head;
__global__ void kernel(int *words, int *data, int count)
{
    int h;
    do {
        h = head;
    } while (atomicCAS((int *)&head, h, threadIdx.x) != h);
}

// ---- A retry by a swap that writes back: nothing
__device__ bool cas(int *p, int &e, int d)
{
    int o = atomicCAS(p, e, d);
    bool ok = o == e;
    e = o;
    return ok;
}
__global__ void kernel(int *words, int *data, int count)
{
    int e = *words;
    while (!cas(words, e, e * 2))
        ;
}

// ---- A retry through a union: nothing
union U {
    int i;
    float f;
};
__global__ void kernel(int *words, int *data, int count)
{
    U o, w;
    do {
        o.i = *(volatile int *)words;
        w.f = o.f + 1;
    } while (atomicCAS(words, o.i, w.i) != o.i);
}

// ---- A probe by an iterator: nothing
struct It {
    int *p;
    __device__ It &operator++()
    {
        ++p;
        return *this;
    }
    __device__ int *get()
    {
        return p;
    }
};
__global__ void kernel(int *words, int *data, int count)
{
    It it{words};
    while (atomicCAS(it.get(), 0, 1) != 0)
        ++it;
}

// ---- A probe by a member: nothing
struct P {
    int *t;
    int slot;
    __device__ void put()
    {
        while (atomicCAS(t + slot, 0, 1) != 0)
            slot++;
    }
};
__global__ void kernel(int *words, int *data, int count)
{
    P p{words, 0};
    p.put();
}

// ---- A probe by a seed: nothing
__device__ unsigned rnd(unsigned *s)
{
    return *s = *s * 1664525 + 1;
}
__global__ void kernel(int *words, int *data, int count)
{
    unsigned s = threadIdx.x;
    while (atomicExch(words + rnd(&s) % 1024, 1))
        ;
}

// ---- The search for a free bit: nothing
__global__ void kernel(int *words, int *data, int count)
{
    int bit;
    do {
        bit = __ffs(~*(volatile int *)words) - 1;
    } while (atomicOr(words, 1 << bit) & (1 << bit));
    data[bit] = 1;
}

// ---- The search for a free slot: nothing
__global__ void kernel(int *words, int *data, int count)
{
    for (int i = 0; i < count; i++)
        if (atomicCAS(words + i, 0, 1) == 0) {
            data[i] = 1;
            atomicExch(words + i, 2);
            break;
        }
}

// ---- A count of work that is set back: nothing
__global__ void kernel(int *words, int *data, int count)
{
    while (atomicSub(words, 1) > 0)
        data[threadIdx.x]++;
    if (count)
        words[0] = 0;
}

// ---- A semaphore that is swapped as in a retry: turns
__global__ void kernel(int *words, int *data, int count)
{
    for (;;) {
        int v = *(volatile int *)words;
        if (v > 0 && atomicCAS(words, v, v - 1) == v)
            break;
    }
    data[0]++;
    atomicAdd(words, 1);
}

// ---- A limit on the tries: turns
__global__ void kernel(int *words, int *data, int count)
{
    bool got = false;
    for (int i = 0; i < 1000000 && !got; i++)
        got = atomicCAS(words, 0, 1) == 0;
    if (got) {
        data[0]++;
        atomicExch(words, 0);
    }
}

// ---- A probe that waits at a busy slot: turns
__global__ void kernel(int *words, int *data, int count)
{
    int s = threadIdx.x % 4;
    for (;;) {
        int st = atomicCAS(words + s, 0, 1);
        if (st == 0) {
            data[s] = threadIdx.x;
            __threadfence();
            atomicExch(words + s, 2);
            break;
        }
        if (st == 1)
            continue;
        if (data[s] == count)
            break;
        s++;
    }
}

// ---- A loop within PTX: turns
__global__ void kernel(int *words, int *data, int count)
{
    asm volatile("{.reg .pred p; .reg .b32 r; L: atom.cas.b32 r, [%0], 0, 1; setp.ne.u32 p, r, 0; "
                 "@p bra L;}" ::"l"(words)
                 : "memory");
    data[0]++;
    atomicExch(words, 0);
}
