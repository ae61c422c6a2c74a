"""nvcc's dialect and --warp=native, where one file's translation depends on another's."""

import re
from pathlib import Path

import pytest

from cu2hip_tools import emulator, toolchain

PROGRAMS = Path(__file__).parent / "programs"
each_program = pytest.mark.parametrize(
    ("name", "flags"), [("nvcc_dialect.cu", []), ("native_warp.cu", ["--warp=native"])]
)

TREE = {
    "shapes.h": """
        #define ANYWHERE __host__ __device__
        struct Counter { int value = 0; };
        typedef Counter Alias;
        namespace shapes { struct Box { ANYWHERE int area(int scale = 1) const; int side; }; }
        template <class Cell> __global__ void clear() { __shared__ Cell cell; cell.value = 0; }
    """,
    "plain.h": "int halve(int whole);\nint halve(float whole);\n",
    "main.cu": """
        #include "plain.h"
        #include "shapes.h"
        struct Score { int value; __device__ Score() : value(1) {} };
        int shapes::Box::area(int factor) const { return factor * side * side; }
        __host__ __device__ int halve(int x) { return x / 2; }
        int halve(float x) { return x / 2; }
        __global__ void use(int *out) {
            struct Local { int value = 1; };
            __shared__ Local local;
            __shared__ Alias counters[2];
            *out = halve(shapes::Box().area()) + counters[0].value;
        }
        void launch() { clear<Score><<<1, 1>>>(); }
    """,
}


def check_syntax(source, *flags, major=7):
    arch = f"--offload-arch={toolchain.WAVE64}"
    toolchain.compile_hip(source, arch, "-fsyntax-only", *flags, major=major)


def test_declarations_agree_across_files(translate):
    output, result = translate(TREE)
    assert "warning" not in result.stderr.replace("0 warnings", "")
    check_syntax(output / "main.cu", "--offload-device-only")
    assert "\nint halve(float whole);" in (output / "plain.h").read_text()


@each_program
def test_program_is_right_at_both_widths(translate, tmp_path, name, flags):
    """The expected numbers follow from CUDA's definitions: each is a short sum."""
    output, translation = translate({name: (PROGRAMS / name).read_text()}, "-Werror", *flags)
    assert translation.returncode == 0, translation.stderr
    program = emulator.build([output / name], tmp_path / "program")
    expected = (PROGRAMS / name).with_suffix(".expected").read_text()
    for arch in emulator.BOTH_WIDTHS:
        assert emulator.output_of(program, arch=arch) == expected


@each_program
def test_output_is_final_and_suits_the_oldest_rocm(translate, checked_build, rocm6, name, flags):
    output, _ = translate({name: (PROGRAMS / name).read_text()}, *flags)
    again = toolchain.run(checked_build / "cu2hip", "--check", "-Werror", *flags, output)
    assert again.returncode == 0, again.stderr
    check_syntax(output / name, "--offload-device-only", "-w", major=6)


def test_masks_widen_across_files(translate):
    files = {
        "vote.cuh": "__device__ unsigned vote(bool);\n__device__ int count(unsigned, int);\n",
        "vote.cu": '#include "vote.cuh"\n'
        "__device__ unsigned vote(bool aye) { return __ballot_sync(~0u, aye); }\n",
        "count.cu": '#include "vote.cuh"\n'
        "__device__ int count(unsigned bits, int base) { return base + __popc(bits); }\n",
        "use.cu": '#include "vote.cuh"\n__global__ void k(int *n) { *n = count(vote(*n), 1); }\n',
    }
    output, result = translate(files, "--warp=native", "-Werror")
    assert result.returncode == 0, result.stderr
    assert "cu2hip_lane_mask vote(bool);" in (output / "vote.cuh").read_text()
    assert "count(cu2hip_lane_mask, int);" in (output / "vote.cuh").read_text()
    assert "base + cu2hip_wave_popc(bits)" in (output / "count.cu").read_text()


SPACES = """
template <class T> struct Box { T value; };
template <class T> struct Bits { T value; };
template <class T> __host__ __device__ int show(Bits<T> bits) { return bits.value; }
template <class T> inline int show(const Box<T> &) { return 0; }
template <class T> __device__ int show(T *pointer) { return *pointer; }
template <> inline int show(const Box<char> &) { return 1; }
template <> int show(Bits<char>) { return 2; }
template int show(const Box<long> &);

typedef unsigned Count;
__device__ int twice(Count count);
int twice(unsigned count) { return 2 * count; }
int twice(float count) { return 3 * count; }

struct Tally { int count = 0; };
template <class T> struct Traits { typedef Tally Storage; };
template <class T> using Stored = typename Traits<T>::Storage;
struct alignas(64) Line { char bytes[64]; };
#define LINES(type) extern __shared__ type lines##type[]
template <class T> __global__ void use(int *out) {
    __shared__ Stored<T> stored;
    LINES(Line);
    *out = show(Bits<char>{}) + twice(1u) + stored.count + linesLine[0].bytes[0];
}
int main() { use<int><<<1, 1>>>(nullptr); return show(Box<char>{}) + twice(1.0f); }
"""


def test_spaces_and_shared_objects_follow_the_types(translate):
    output, _ = translate({"spaces.cu": SPACES}, "-Werror")
    check_syntax(output / "spaces.cu")
    text = (output / "spaces.cu").read_text()
    assert "\nint twice(float count)" in text
    assert re.search(r"__align__\((64|alignof\(type\))\)", text)


def test_a_cast_to_the_same_enum_is_no_alarm(cu2hip):
    source = "void f(cusolverEigMode_t mode, int number) { g((cusolverEigMode_t)OPERAND); }\n"
    source = "#include <cusolverDn.h>\nvoid g(cusolverEigMode_t);\n" + source
    for operand, is_said in [("mode", False), ("number", True)]:
        said = cu2hip("-", input=source.replace("OPERAND", operand)).stderr
        assert ("[renumbered-enum]" in said) == is_said
