// libcu++'s algorithms against the host's, on every sequence of up to five of three values.
#include <cuda/std/algorithm>

#include <algorithm>
#include <cstdio>

struct Outcome {
    int in[5], out[10];
    long result;
};

struct Odd {
    bool operator()(int value) const
    {
        return value % 2;
    }
};

// a to z is the input, m lies in it, and o is the output.
#define CALLS(X, N)                                                                                \
    X(N::find(a, z, 1) - a)                                                                        \
    X(N::all_of(a, z, Odd{}) + 2 * N::any_of(a, z, Odd{}) + 4 * N::none_of(a, z, Odd{}))           \
    X(N::count(a, z, 2) + 8 * N::count_if(a, z, Odd{}))                                            \
    X(N::mismatch(a, m, m).first - a)                                                              \
    X(N::equal(a, m, m) + 2 * N::equal(a, m, m, z))                                                \
    X(N::lexicographical_compare(a, m, m, z) + 2 * N::lexicographical_compare(m, z, a, m))         \
    X(N::adjacent_find(a, z) - a)                                                                  \
    X(N::find_first_of(m, z, a, m) - a)                                                            \
    X(N::search(m, z, a, m) - a)                                                                   \
    X(N::find_end(a, z, a, m) - a)                                                                 \
    X(N::search_n(a, z, m - a, 1) - a)                                                             \
    X(N::is_partitioned(a, z, Odd{}) + 2 * N::is_permutation(a, m, m, z))                          \
    X(N::copy_if(a, z, N::copy_n(a, m - a, o), Odd{}) - o)                                         \
    X(N::move_backward(a, m, N::copy_backward(a, z, N::move(a, z, o + 5))) - o)                    \
    X(N::transform(a, m, m, N::fill_n(o, m - a, 7), cuda::std::minus<>{}) - o)                     \
    X(N::remove_copy(a, z, N::replace_copy(a, z, o, 1, 7), 2) - o)                                 \
    X((N::replace(a, z, 1, 7), N::remove(a, z, 0) - a))                                            \
    X(N::unique_copy(a, z, o) - o)                                                                 \
    X(N::unique(a, z) - a)                                                                         \
    X((N::reverse(a, z), N::swap_ranges(a, m, m) - a))                                             \
    X(N::rotate_copy(a, m, z, N::reverse_copy(a, z, o)) - o)                                       \
    X(N::rotate(a, m, z) - a)                                                                      \
    X(N::shift_left(a, z, m - a) - a)                                                              \
    X(N::shift_right(a, z, m - a) - a)                                                             \
    X(N::partition(a, z, Odd{}) - a)                                                               \
    X(N::partition_copy(a, z, o, o + 5, Odd{}).second - o)                                         \
    X(N::is_sorted_until(a, z) - a + 8 * (N::is_heap_until(a, z) - a))                             \
    X((N::partial_sort(a, m, z), N::fill(m, z, 0), 0))                                             \
    X(N::partial_sort_copy(a, z, o, o + (m - a)) - o)                                              \
    X((N::make_heap(a, z - (a != z)), N::push_heap(a, z), N::sort_heap(a, z), 0))                  \
    X(N::next_permutation(a, z))                                                                   \
    X(N::prev_permutation(a, z))                                                                   \
    X((SORTED(N), N::equal_range(m, z, 1).second - N::lower_bound(a, m, 1)))                       \
    X((SORTED(N), N::binary_search(m, z, 1) + 2 * N::includes(m, z, a, m)))                        \
    X((SORTED(N), N::set_union(a, m, m, z, N::merge(a, m, m, z, o)) - o))                          \
    X((SORTED(N), N::set_difference(a, m, m, z, N::set_intersection(a, m, m, z, o)) - o))          \
    X((SORTED(N), N::set_symmetric_difference(a, m, m, z, o) - o))
#define SORTED(N) N::partial_sort(a, m, m), N::partial_sort(m, z, z)

#define CALL(expression)                                                                           \
    {                                                                                              \
        Outcome &outcome = *outcomes++ = start;                                                    \
        int *a = outcome.in, *m = a + count / 2, *z = a + count;                                   \
        [[maybe_unused]] int *o = outcome.out;                                                     \
        outcome.result = expression;                                                               \
        (void)m;                                                                                   \
    }
#define TEXT(expression) #expression,

const char *const texts[] = {CALLS(TEXT, std)};
constexpr int calls = sizeof texts / sizeof *texts;

void call_libcu(Outcome start, int count, Outcome *outcomes)
{
    CALLS(CALL, cuda::std)
}

void call_host(Outcome start, int count, Outcome *outcomes)
{
    CALLS(CALL, std)
}

int main()
{
    for (int count = 0; count <= 5; count++)
        for (int code = 0; code < 243; code++) {
            Outcome start = {}, ours[calls], hosts[calls];
            for (int at = 0, rest = code; at < 5; at++, rest /= 3)
                start.in[at] = rest % 3;
            call_libcu(start, count, ours);
            call_host(start, count, hosts);
            for (int call = 0; call < calls; call++)
                if (!std::ranges::equal(ours[call].in, hosts[call].in) ||
                    !std::ranges::equal(ours[call].out, hosts[call].out) ||
                    ours[call].result != hosts[call].result)
                    return printf("%s differs on %d of %d\n", texts[call], count, code);
        }
    puts("right");
}
