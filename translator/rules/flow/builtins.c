/* The table of roles. */
#include "rules/flow/builtins.h"

#include "base/map.h"

#include <pthread.h>

typedef struct {
    Role role;
    const char *functions, *methods;
} RoleRow;

static const RoleRow role_rows[] = {
    {ROLE_PURE,
     "min max abs __popc __popcll __ffs __ffsll __clz __brev __mul24 __umul24 "
     "__builtin_expect __float_as_int __float_as_uint __int_as_float __uint_as_float "
     "__double_as_longlong __longlong_as_double",
     ""},
    {ROLE_PAUSE, "__nanosleep", ""},
    {ROLE_FENCE,
     "__threadfence __threadfence_block __threadfence_system atomic_thread_fence "
     "__nv_atomic_thread_fence",
     ""},
    {ROLE_BEGIN_TURNS, "CU2HIP_BEGIN_TURNS", ""},
    {ROLE_END_TURNS, "CU2HIP_END_TURNS", ""},
    {ROLE_IDLE_BARRIER, "", "sync_unless_first_taken"},
    {ROLE_BARRIER,
     "__syncthreads __syncthreads_and __syncthreads_or __syncthreads_count __barrier_sync",
     "arrive_and_wait"},
    {ROLE_GROUP_SYNC, "sync synchronize reduce inclusive_scan exclusive_scan",
     "sync Sum Reduce InclusiveSum ExclusiveSum InclusiveScan ExclusiveScan Sort "
     "SortDescending BlockedToStriped StripedToBlocked"},
    {ROLE_SHUFFLE, "__shfl_sync __shfl_up_sync __shfl_down_sync __shfl_xor_sync",
     "shfl shfl_up shfl_down shfl_xor"},
    {ROLE_VOTE,
     "__ballot_sync __any_sync __all_sync __uni_sync __match_all_sync __reduce_add_sync "
     "__reduce_min_sync __reduce_max_sync __reduce_and_sync __reduce_or_sync __reduce_xor_sync",
     "ballot any all match_all"},
    {ROLE_MEETING, "__syncwarp __match_any_sync", "match_any"},
    {ROLE_READ,
     "__ldcv __ldcg __ldca __ldcs __ldg __nv_atomic_load_n atomic_load atomic_flag_test "
     "__mbarrier_test_wait __mbarrier_test_wait_parity __mbarrier_try_wait "
     "__mbarrier_try_wait_parity",
     "load test try_wait try_wait_parity"},
    {ROLE_WRITE,
     "__stwt __stcg __stwb __stcs __nv_atomic_store_n atomic_store atomic_flag_clear "
     "__mbarrier_arrive __mbarrier_arrive_and_drop",
     "store clear arrive arrive_and_drop count_down release producer_commit "
     "consumer_release"},
    {ROLE_UPDATE,
     "atomicAdd atomicSub atomicOr atomicXor atomicMax atomicMin atomicAnd atomicInc atomicDec "
     "atomic_fetch_add atomic_fetch_sub atomic_fetch_or atomic_fetch_and "
     "__nv_atomic_fetch_add __nv_atomic_fetch_sub __nv_atomic_fetch_or __nv_atomic_fetch_and",
     "fetch_add fetch_sub fetch_or fetch_xor fetch_and"},
    {ROLE_EXCHANGE, "atomicExch __nv_atomic_exchange_n atomic_exchange atomic_flag_test_and_set",
     "exchange test_and_set try_acquire"},
    {ROLE_COMPARE_AND_SWAP,
     "atomicCAS __nv_atomic_compare_exchange_n atomic_compare_exchange_weak "
     "atomic_compare_exchange_strong",
     "compare_exchange_weak compare_exchange_strong"},
    {ROLE_WAIT, "", "wait wait_parity consumer_wait producer_acquire"},
    {ROLE_ACQUIRE, "", "acquire"},
    {ROLE_THREAD_RANK, "thread_rank", "thread_rank"},
    {ROLE_WARP_RANK, "%warpid WarpId", "meta_group_rank"},
    {ROLE_LANE, "%laneid LaneId get_sreg_laneid", ""},
    {ROLE_DEVICE_RUNTIME,
     "cudaDeviceSynchronize cudaMalloc cudaFree cudaMemcpyAsync cudaMemcpy2DAsync "
     "cudaMemcpy3DAsync cudaMemsetAsync cudaMemset2DAsync cudaMemset3DAsync "
     "cudaStreamCreateWithFlags cudaStreamDestroy cudaStreamWaitEvent cudaEventCreateWithFlags "
     "cudaEventRecord cudaEventRecordWithFlags cudaEventDestroy cudaGetLastError "
     "cudaPeekAtLastError cudaGetErrorString cudaGetErrorName cudaGetDevice cudaGetDeviceCount "
     "cudaDeviceGetAttribute cudaDeviceGetLimit cudaDeviceGetCacheConfig cudaFuncGetAttributes "
     "cudaRuntimeGetVersion cudaOccupancyMaxActiveBlocksPerMultiprocessor cudaGraphLaunch",
     ""},
};

static Arena arena;
static Map functions, methods;
static pthread_once_t once = PTHREAD_ONCE_INIT;

static void add_names(Map *map, const char *names, const RoleRow *row)
{
    Str rest = str(names), name;

    while (str_split(&rest, ' ', &name))
        if (name.length)
            map_put(&arena, map, name, (void *)row);
}

static void index_rows(void)
{
    for (const RoleRow *row = role_rows; row < role_rows + COUNT_OF(role_rows); row++) {
        add_names(&functions, row->functions, row);
        add_names(&methods, row->methods, row);
    }
}

static Role role_in(const Map *map, Str name)
{
    pthread_once(&once, index_rows);

    const RoleRow *row = map_get(map, name);

    return row ? row->role : ROLE_NONE;
}

/* An atomic's scope, as in atomicAdd_block, does not change its role, nor does an order. */
Role role_of_function(Str name)
{
    const char *scope =
        str_starts_with(name, "atomic") ? memchr(name.data, '_', name.length) : NULL;

    if (scope && scope > name.data + strlen("atomic"))
        name.length = (size_t)(scope - name.data);
    if (scope && str_ends_with(name, "_explicit"))
        name.length -= strlen("_explicit");
    return role_in(&functions, name);
}

Role role_of_method(Str name)
{
    return role_in(&methods, name);
}
