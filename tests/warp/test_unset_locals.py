"""A local that only some lanes set may go through a program's own wrapper of a shuffle."""

import pytest

from model import lockstep

PROGRAM = """
#include <cstdio>
__device__ int tickets;
template <class T> __device__ T first_lanes(T value) { return __shfl_sync(~0u, value, 0); }
__global__ void draw()
{
    int ticket;
    if (threadIdx.x % 32 == 0)
        ticket = atomicAdd(&tickets, 1);
    ticket = first_lanes(ticket);
    __syncthreads();
    if (threadIdx.x == 5)
        printf("%d tickets, mine is one: %d\\n", tickets, ticket < 2);
}
int main() { draw<<<1, 64>>>(); }
"""


@pytest.mark.skipif(not lockstep.is_supported(), reason="the model needs x86-64")
def test_only_the_first_lane_of_each_warp_draws(translate, tmp_path):
    output, _ = translate({"draw.cu": PROGRAM})
    program = lockstep.build([output / "draw.cu"], tmp_path)
    for lanes in lockstep.WIDTHS:
        assert program.run(lanes).stdout == "2 tickets, mine is one: 1\n"


def translated(cu2hip, body, space="__device__"):
    return cu2hip("-", input=f"{space} void f(int c) {{ {body} }}\n").stdout


@pytest.mark.parametrize(
    "body",
    [
        "int x; if (c) x = 1; g(x);",
        "unsigned long a = h(1, 2), *x, b; if (c) { a = 1; x = 0; } g<3>(c, x);",
        "std::size_t x; if (c) { if (c > 1) x = 1; else x = 2; } tile.pass(h(c), x, 0);",
    ],
)
def test_gets_a_value(cu2hip, body):
    assert translated(cu2hip, body).count("x{}") == 1


@pytest.mark.parametrize(
    "body",
    [
        "int x = 0; if (c) x = 1; g(x);",
        "int x; if (c) x = 1; else x = 2; g(x);",
        "int x; if (c) { x = 1; g(x); }",
        "int x; if (c) x = 1; __shfl_sync(1, x, 0);",
        "__shared__ int x; if (c) x = 1; g(x);",
        "int y = c * x; if (c) x = 1; g(x);",
        "if (c) return x; if (c) x = 1; g(x);",
        "goto on; int x; on: if (c) x = 1; g(x);",
        "switch (c) { case 1:; int x; if (c) x = 1; g(x); default:; }",
    ],
)
def test_is_left_alone(cu2hip, body):
    output = translated(cu2hip, body)
    assert "void f" in output and "x{}" not in output


def test_host_code_is_left_alone(cu2hip):
    assert "int x;" in translated(cu2hip, "int x; if (c) x = 1; g(x);", space="static")
