"""What nvcc reads in its own way: overloads, constants, enumerators and the order of arguments."""

from pathlib import Path

import pytest

from cu2hip_tools import emulator, toolchain

PROGRAM = Path(__file__).with_name("as_nvcc_reads.cu")
PRINTS = PROGRAM.with_suffix(".expected").read_text()  # On an H200.

NUMBERS = """#include <cublas_v2.h>
typedef cublasFillMode_t Fill;
struct Job { cublasOperation_t left, right; };
constexpr int rows(cublasOperation_t op, int m, int k) { return op ? k : m; }
constexpr bool is_lower(Fill fill) { return fill == 0; }
constexpr char letter(const Job &job) { return "NTC"[job.right]; }
constexpr bool is_left(cublasSideMode_t side) { bool right = side; return !side && !right; }
constexpr bool is_plain(cublasOperation_t op) { return op == CUBLAS_OP_N ? true : false; }
static_assert(rows(CUBLAS_OP_N, 2, 3) == 2 && rows(CUBLAS_OP_T, 2, 3) == 3);
static_assert(is_lower(CUBLAS_FILL_MODE_LOWER) && !is_lower(CUBLAS_FILL_MODE_UPPER));
static_assert(letter({CUBLAS_OP_N, CUBLAS_OP_C}) == 'C' && is_left(CUBLAS_SIDE_LEFT));
static_assert(is_plain(CUBLAS_OP_N) && CUBLAS_DIAG_UNIT == 1);
"""

DRAWS = """#include <random>
static unsigned state;
float draw() { return state = state * 5 + 1; }
float twice() { return 2 * draw(); }
float pure(float x) { float y = x; y *= 2; return y; }
#define DRAW() (rand() % 7)
"""


def test_nvcc_accepts_the_program(nvcc, tmp_path):
    toolchain.check(nvcc, *toolchain.CASE_FLAGS, "-ptx", PROGRAM, "-o", tmp_path / "program.ptx")


def test_the_program_keeps_its_meaning(translate, tmp_path, rocm6):
    output, result = translate({PROGRAM.name: PROGRAM.read_text()}, "-Werror")
    assert result.returncode == 0, result.stderr
    source = output / PROGRAM.name
    program = emulator.build([source], tmp_path / "program", archs=[toolchain.WAVE64])
    assert emulator.output_of(program, arch=toolchain.WAVE64) == PRINTS
    flags = ["--offload-arch=gfx90a", "--offload-device-only", "-fsyntax-only"]
    toolchain.compile_hip(source, *flags, major=6)


def test_blas_options_have_their_numbers(translate):
    output, result = translate({"numbers.cpp": NUMBERS}, "-Werror")
    assert result.returncode == 0, result.stderr
    rocm = f"-I{toolchain.rocm()}/include"
    toolchain.check("g++", "-std=c++17", "-fsyntax-only", rocm, output / "numbers.cpp")


@pytest.mark.parametrize(
    ("body", "is_reported"),
    [
        ("return (int)op;", True),
        ("return op * 2;", True),
        ("return kind == 3;", True),
        ("return op - CUBLAS_OP_N;", False),
        ("return kind == cudaGraphNodeTypeKernel && op != CUBLAS_OP_T;", False),
        ("{ int op = 1; return op * 2; }", False),
    ],
)
def test_a_number_that_cannot_be_converted_is_reported(cu2hip, body, is_reported):
    source = f"int f(cublasOperation_t op, cudaGraphNodeType kind) {{ {body} }}\n"
    assert ("[renumbered-enum]" in cu2hip("-", input=source).stderr) == is_reported


@pytest.mark.parametrize(
    ("space", "call", "is_reported"),
    [
        ("", "make_float2(draw(), draw())", True),
        ("", "make_float2(twice() + 1, twice())", True),
        ("", "make_float2(DRAW(), DRAW())", True),
        ("", "make_float2(in[i++], in[i++])", True),
        ("", "make_float2(spread(engine), spread(engine))", True),
        ("", "make_float2(pure(1), pure(2))", False),
        ("", "make_float2(draw() + draw(), pure(2))", False),
        ("", "float2{draw(), draw()}", False),
        ("__device__", "make_float2(in[i++], in[i++])", False),
    ],
)
def test_arguments_that_share_a_state_are_reported(cu2hip, space, call, is_reported):
    function = f"{space} float2 f(float *in, int i) {{ std::mt19937 engine; return {call}; }}\n"
    assert ("[argument-order]" in cu2hip("-", input=DRAWS + function).stderr) == is_reported
