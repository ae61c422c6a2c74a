// libcu++ in a file that a host compiler builds: threads of the host meet at its barrier and share
// its atomics.
#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/semaphore>
#include <cuda/std/array>
#include <cuda/std/tuple>

#include <algorithm>
#include <cstdio>
#include <thread>
#include <vector>

constexpr int threads = 3, rounds = 200;

cuda::barrier<cuda::thread_scope_system> barrier(threads);
cuda::std::binary_semaphore turn(1);
cuda::atomic<int> highest(0), behind(0);
cuda::std::atomic<double> total(0);
int guarded;

void work(int thread)
{
    for (int round = 1; round <= rounds; round++) {
        highest.fetch_max(thread * round);
        total += 0.5;
        turn.acquire();
        guarded++;
        turn.release();
        barrier.arrive_and_wait();
        behind += guarded != round * threads;
        barrier.arrive_and_wait();
    }
}

int main()
{
    std::vector<std::thread> workers;
    for (int thread = 0; thread < threads; thread++)
        workers.emplace_back(work, thread);
    for (std::thread &worker : workers)
        worker.join();
    cuda::std::array<cuda::std::pair<int, char>, 3> pairs = {{{2, 'b'}, {3, 'c'}, {1, 'a'}}};
    std::sort(pairs.begin(), pairs.end());
    printf("%d %g %d %d %c%c\n", highest.load(), total.load(), guarded, behind.load(),
           pairs[0].second, pairs[2].second);
}
