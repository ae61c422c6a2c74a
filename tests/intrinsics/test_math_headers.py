"""The overloads that nvcc declares by itself come only to the files that may call them."""

import pytest

PLAIN_CXX = "#include <algorithm>\nusing namespace std;\nint least(int a) { return min(a, 2); }\n"


def test_plain_cxx_stays_as_it_is(translate):
    output, _ = translate({"plain.cpp": PLAIN_CXX})
    assert (output / "plain.cpp").read_text() == PLAIN_CXX


@pytest.mark.parametrize(
    ("code", "headers"),
    [
        ("int span(int min, int max) { return max - min; }", set()),
        ("__global__ void k(float *p) { *p = rsqrtf(__ldg(p)); }", set()),
        ("__global__ void k(float *p) { atomicAdd(p, rsqrtf(__ldg(p))); }", {"atomics.h"}),
        ("__global__ void k(float2 *p) { atomicAdd(p, p[1]); }", {"atomics.h"}),
        ("__global__ void k(int *p) { *p = min(*p, threadIdx.x); }", {"min_max.h"}),
        ("float inverse(float x) { return rsqrtf(x); }", {"host_math.h"}),
    ],
)
def test_a_header_comes_where_it_is_needed(translate, code, headers):
    output, _ = translate({"unit.cu": code + "\n"})
    lines = (output / "unit.cu").read_text().splitlines()
    included = {line.split("/")[-1].rstrip('"') for line in lines if '"cu2hip/' in line}
    assert included - {"hip_runtime.h"} == headers
