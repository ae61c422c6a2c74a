// Outlines of the libraries' classes, which keep an instance whole: one fault in it loses its body.
// Only names and rough types count. All is for both host and device.
//
// CU2HIP_USES_name is defined where the file or one of its headers has that identifier.
// clang-format off

#define CU2HIP_ANY(Result, name) template <class... Rest> Result name(Rest &&...)
#define CU2HIP_LIKE_FIRST(name) template <class First, class... Rest> First name(First, Rest &&...)

struct cu2hip_anything {
    template <class... Rest> constexpr cu2hip_anything(Rest...) {}
    template <class Type> constexpr operator Type() const { return Type(); }
    template <class Other> bool operator==(Other) const;
    template <class Other> cu2hip_anything operator|(Other) const;
};

// The marks of turns stay calls, whichever of our headers a translated file includes.
#define CU2HIP_TURNS_H
#define CU2HIP_BEGIN_TURNS CU2HIP_BEGIN_TURNS
void CU2HIP_BEGIN_TURNS(int), CU2HIP_END_TURNS();

#define INFINITY __builtin_inff()
#define NAN __builtin_nanf("")
#define FLT_MAX __FLT_MAX__
#define FLT_MIN __FLT_MIN__
#define FLT_EPSILON __FLT_EPSILON__
#define DBL_MAX __DBL_MAX__
#define INT_MAX __INT_MAX__
#define INT_MIN (-__INT_MAX__ - 1)
#define UINT_MAX (~0u)
#define UINT32_MAX (~0u)
#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1
#define M_PI 3.14

typedef long clock_t;
extern struct FILE *stdout, *stderr;
CU2HIP_ANY(int, printf); CU2HIP_ANY(int, fprintf); CU2HIP_ANY(int, puts);
CU2HIP_ANY(void *, memcpy); CU2HIP_ANY(void *, memset); CU2HIP_ANY(void *, calloc);
void *malloc(size_t), free(void *), exit(int), abort();
int rand();
clock_t clock();

#if CU2HIP_USES_std || CU2HIP_USES_cuda
namespace std {
template <class Type, Type given> struct integral_constant {
    static constexpr Type value = given;
    constexpr operator Type() const { return given; }
};
template <bool given> using bool_constant = integral_constant<bool, given>;
typedef bool_constant<true> true_type;
typedef bool_constant<false> false_type;
typedef decltype(nullptr) nullptr_t;
#define CU2HIP_TRAIT(name, holds) \
    template <class Type> struct name : bool_constant<holds> {}; \
    template <class Type> constexpr bool name##_v = holds;
CU2HIP_TRAIT(is_integral, __is_integral(Type)) CU2HIP_TRAIT(is_signed, __is_signed(Type))
CU2HIP_TRAIT(is_floating_point, __is_floating_point(Type))
CU2HIP_TRAIT(is_arithmetic, __is_arithmetic(Type)) CU2HIP_TRAIT(is_pointer, __is_pointer(Type))
#define CU2HIP_CHANGE(name, Result) \
    template <class Type> struct name { typedef Result type; }; \
    template <class Type> using name##_t = Result;
CU2HIP_CHANGE(decay, __decay(Type)) CU2HIP_CHANGE(remove_cv, __remove_cv(Type))
CU2HIP_CHANGE(remove_reference, __remove_reference_t(Type))
template <class One, class Other> struct is_same : bool_constant<__is_same(One, Other)> {};
template <class One, class Other> constexpr bool is_same_v = __is_same(One, Other);
template <bool, class Type = void> struct enable_if {};
template <class Type> struct enable_if<true, Type> { typedef Type type; };
template <bool holds, class Type = void> using enable_if_t = typename enable_if<holds, Type>::type;
template <bool, class Yes, class No> struct conditional { typedef Yes type; };
template <class Yes, class No> struct conditional<false, Yes, No> { typedef No type; };
template <bool holds, class Yes, class No> using conditional_t = typename conditional<holds, Yes, No>::type;
template <class Type> remove_reference_t<Type> &&move(Type &&);
template <class Type> Type &&forward(remove_reference_t<Type> &);
template <class Type> void swap(Type &, Type &);
template <class Type> constexpr Type min(Type one, Type other) { return one < other ? one : other; }
template <class Type> constexpr Type max(Type one, Type other) { return one < other ? other : one; }
template <class Type> struct numeric_limits { static Type min(), max(), lowest(), infinity(), epsilon(); };
template <class Type, size_t count> struct array { Type items[count]; Type &operator[](size_t) const; };
template <class First, class Second> struct pair { First first; Second second; };
template <class Type> struct vector {
    CU2HIP_ANY(, vector);
    Type *data() const, *begin() const, *end() const, &operator[](size_t) const;
    size_t size() const;
    CU2HIP_ANY(void, push_back); CU2HIP_ANY(void, resize);
};
extern struct ostream { template <class Type> ostream &operator<<(const Type &); } cout, cerr, endl;
using ::printf, ::memcpy, ::exit;
} // namespace std
#endif

#if CU2HIP_USES_thrust && CU2HIP_USES_std
namespace thrust {
template <class Type> using device_vector = std::vector<Type>;
template <class Type> using host_vector = std::vector<Type>;
template <class Type> Type *raw_pointer_cast(Type *);
} // namespace thrust
#endif

#if CU2HIP_USES_cooperative_groups
namespace cooperative_groups {
struct thread_group {
    void sync() const;
    static unsigned size(), num_threads(), meta_group_size();
    unsigned thread_rank() const, meta_group_rank() const; // Their object tells the group.
    static dim3 thread_index(), group_index(), group_dim(), dim_threads();
    CU2HIP_LIKE_FIRST(shfl) const; CU2HIP_LIKE_FIRST(shfl_up) const;
    CU2HIP_LIKE_FIRST(shfl_down) const; CU2HIP_LIKE_FIRST(shfl_xor) const;
    CU2HIP_ANY(unsigned, ballot) const; CU2HIP_ANY(int, any) const; CU2HIP_ANY(int, all) const;
    CU2HIP_ANY(unsigned, match_any) const; CU2HIP_ANY(unsigned, match_all) const;
};
struct thread_block : thread_group {} this_thread_block();
struct grid_group : thread_group {} this_grid();
struct coalesced_group : thread_group {} coalesced_threads();
template <unsigned threads, class Parent = void> struct thread_block_tile : thread_group {
    static constexpr unsigned size() { return threads; }
    static constexpr unsigned num_threads() { return threads; }
};
template <unsigned threads> thread_block_tile<threads> tiled_partition(const thread_group &);
thread_group tiled_partition(const thread_group &, unsigned), this_thread();
CU2HIP_ANY(coalesced_group, binary_partition); CU2HIP_ANY(coalesced_group, labeled_partition);
CU2HIP_ANY(void, sync); CU2HIP_ANY(void, memcpy_async); CU2HIP_ANY(void, wait);
#define CU2HIP_COLLECTIVE(name) template <class Value, class... Rest> Value name(const thread_group &, Value, Rest...);
CU2HIP_COLLECTIVE(reduce) CU2HIP_COLLECTIVE(inclusive_scan) CU2HIP_COLLECTIVE(exclusive_scan)
template <class> struct plus {};
template <class> struct less {};
template <class> struct greater {};
} // namespace cooperative_groups
#endif

#if CU2HIP_USES_cuda
namespace cuda {
enum thread_scope { thread_scope_system, thread_scope_device, thread_scope_block, thread_scope_thread };
enum memory_order { memory_order_relaxed, memory_order_consume, memory_order_acquire,
                    memory_order_release, memory_order_acq_rel, memory_order_seq_cst };
CU2HIP_ANY(void, atomic_thread_fence);
#define CU2HIP_ATOMIC(name) \
    template <class Value, thread_scope = thread_scope_system> struct name { \
        name() = default; \
        constexpr name(const volatile Value &) {} \
        operator Value() const; \
        Value operator=(Value) const, operator+=(Value) const, operator-=(Value) const; \
        Value operator++() const, operator++(int) const, operator--() const, operator--(int) const; \
        CU2HIP_ANY(Value, load) const; CU2HIP_ANY(void, store) const; CU2HIP_ANY(Value, exchange) const; \
        CU2HIP_ANY(bool, compare_exchange_weak) const; CU2HIP_ANY(bool, compare_exchange_strong) const; \
        CU2HIP_ANY(Value, fetch_add) const; CU2HIP_ANY(Value, fetch_sub) const; \
        CU2HIP_ANY(Value, fetch_and) const; CU2HIP_ANY(Value, fetch_or) const; \
        CU2HIP_ANY(Value, fetch_xor) const; CU2HIP_ANY(Value, fetch_min) const; \
        CU2HIP_ANY(Value, fetch_max) const; CU2HIP_ANY(void, wait) const; \
        void notify_one() const, notify_all() const; \
    };
CU2HIP_ATOMIC(atomic) CU2HIP_ATOMIC(atomic_ref)
struct atomic_flag { CU2HIP_ANY(bool, test_and_set); CU2HIP_ANY(bool, test); CU2HIP_ANY(void, clear); };
template <thread_scope, long most = 1> struct counting_semaphore {
    constexpr counting_semaphore(long = 0) {}
    void acquire(), release(long = 1);
    bool try_acquire();
};
template <thread_scope scope> using binary_semaphore = counting_semaphore<scope>;
template <thread_scope, class... Completion> struct barrier {
    typedef unsigned long arrival_token;
    CU2HIP_ANY(arrival_token, arrive); CU2HIP_ANY(void, wait);
    void arrive_and_wait(), arrive_and_drop();
};
CU2HIP_ANY(void, init); CU2HIP_ANY(void, memcpy_async);
enum class pipeline_role { producer, consumer };
template <thread_scope, unsigned char stages> struct pipeline_shared_state {};
struct any_pipeline { void producer_acquire(), producer_commit(), consumer_wait(), consumer_release(); };
template <thread_scope> using pipeline = any_pipeline;
CU2HIP_ANY(any_pipeline, make_pipeline);
namespace std {
using namespace ::std;
using namespace ::cuda;
using binary_semaphore = cuda::counting_semaphore<thread_scope_system>;
} // namespace std
} // namespace cuda
#endif

#if CU2HIP_USES_cub
namespace cub {
#define CU2HIP_CUB(name) \
    template <class Value, auto... settings> struct name { \
        struct TempStorage {}; \
        CU2HIP_ANY(, name); CU2HIP_ANY(Value, Sum); CU2HIP_ANY(Value, Reduce); \
        CU2HIP_ANY(void, InclusiveSum); CU2HIP_ANY(void, ExclusiveSum); \
        CU2HIP_ANY(void, InclusiveScan); CU2HIP_ANY(void, ExclusiveScan); \
        CU2HIP_ANY(void, Sort); CU2HIP_ANY(void, SortDescending); \
        CU2HIP_ANY(void, BlockedToStriped); CU2HIP_ANY(void, StripedToBlocked); \
    };
CU2HIP_CUB(BlockReduce) CU2HIP_CUB(BlockScan) CU2HIP_CUB(WarpReduce) CU2HIP_CUB(WarpScan)
CU2HIP_CUB(BlockRadixSort) CU2HIP_CUB(BlockExchange)
struct Sum {};
struct Max {};
struct Min {};
} // namespace cub
#endif

#if CU2HIP_USES_nvcuda
namespace nvcuda::wmma {
struct matrix_a; struct matrix_b; struct accumulator; struct row_major; struct col_major;
namespace precision { typedef float tf32; }
enum layout_t { mem_row_major, mem_col_major };
template <class Use, int, int, int, class Value, class Layout = void> struct fragment {
    Value x[8];
    static int num_elements;
};
CU2HIP_ANY(void, fill_fragment); CU2HIP_ANY(void, mma_sync);
CU2HIP_ANY(void, load_matrix_sync); CU2HIP_ANY(void, store_matrix_sync);
} // namespace nvcuda::wmma
#endif
