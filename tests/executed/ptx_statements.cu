// The forms that an asm statement takes: operands, blocks, labels, macros and #if.
#include "case.cuh"

#define TYPE "u32"
#define QUOTE(text) #text
#define QUOTED(text) QUOTE(text)
#define SHIFT 5
#define ASM __asm__ __volatile__
#define UNARY(opcode, x)                                                                           \
    ({                                                                                             \
        unsigned result;                                                                           \
        asm(opcode " %0, %1;" : "=r"(result) : "r"(x));                                            \
        result;                                                                                    \
    })
#define COUNT_BITS(x) UNARY("popc.b32", x)
#define DOUBLE(x) asm("add.u32 %0, %0, %0;" : "+r"(x))
#define HALVES(x) "=h"(x[0]), "=h"(x[1])
#define PTX(...) asm volatile(__VA_ARGS__)
#define TWICE(statement) statement statement
#define TRIANGLE(sum, n)                                                                           \
    asm("{ .reg .pred more; .reg .u32 i; mov.u32 i, %1;\n"                                         \
        "AGAIN: add.u32 %0, %0, i; sub.u32 i, i, 1; setp.gt.s32 more, i, 0; @more bra AGAIN; }"    \
        : "+r"(sum)                                                                                \
        : "r"(n))

#define DEFINE_BINARY(name)                                                                        \
    __device__ int ptx_##name##_of(int a, int b)                                                   \
    {                                                                                              \
        asm(#name ".s32 %0, %0, %1;" : "+r"(a) : "r"(b));                                          \
        return a;                                                                                  \
    }
#define FOR_EACH_BINARY(action) action(min) action(max)
FOR_EACH_BINARY(DEFINE_BINARY)

template <unsigned mask> __device__ unsigned long long masked(unsigned long long x)
{
    asm("and.b64 %0, %0, %1;" : "+l"(x) : "n"(mask));
    return x;
}

struct Fields {
    unsigned low : 12, high : 20;
};

__global__ void operands()
{
    unsigned a = noise(1), b = noise(2), values[4] = {1, 2, 3, noise(3)}, at = 0;
    asm("mad.lo.u32 %0, %1, %1, %0;" : "+r"(values[at++]) : "r"(a++));
    see("side effects", values[0] + a + at);
    asm("mov.u32 %0, %3; mov.u32 %1, %2;" : "=r"(a), "=r"(b) : "r"(a), "r"(b));
    see("inputs are read first", a - 2 * b);
    asm("mov.u32 %0, 3; mov.u32 %1, 7;" : "=r"(at), "=r"(values[at]));
    see("places are found first", values[1] + 10 * values[3]);
    asm("shl.b32 %0, %1, %2;" : "=r"(b) : "r"(a), "n"(SHIFT - 1));
    see("constant", b);
    see("constants are signed", masked<0xfffffff0>(scramble(a)));
    float real = 1.5f * noise(4);
    asm("mov.b32 %0, %1;" : "=r"(a) : "f"(real));
    asm("xor.b32 %0, %1, 0x80000000;" : "=f"(real) : "r"(a));
    see("registers hold bits", real);
    Fields fields = {a, b};
    asm("not.b32 %0, %1;" : "=r"(a) : "r"(unsigned(fields.high)));
    see("bit field", a);
    const unsigned *pointer = values;
    asm("add.u64 %0, %0, 12;" : "+l"(pointer));
    see("pointer", *pointer);
    asm volatile("" : "+f"(real), "+r"(a), "+l"(pointer) : : "memory");
    see("empty statements", b + *pointer + unsigned(real < 0));
}

__global__ void blocks()
{
    unsigned a = noise(1), b = noise(2), sum = 0;
    asm("{\n\t"
        ".reg .u32 t; // the outer one\n\t"
        "mov.u32 t, %1;\n\t"
        "{ .reg .u32 t; /* the inner one */ mov.u32 t, %2; add.u32 %0, %0, t; }\n\t"
        "xor.b32 %0, %0, t;\n\t"
        "}"
        : "+r"(sum)
        : "r"(a), "r"(b));
    see("nested registers", sum);
    asm("{ .reg .pred p; setp.lt.u32 p, %1, %2;"
        "{ @p bra SKIP; add.u32 %0, %0, 1; SKIP: }"
        "{ @!p bra SKIP; add.u32 %0, %0, 2; SKIP: } }"
        : "+r"(sum)
        : "r"(a), "r"(b));
    see("labels of two blocks", sum);
    TRIANGLE(sum, a % 7);
    TRIANGLE(sum, b % 5);
    see("a loop twice", sum);

    unsigned values[3] = {1, 2, 3};
    asm volatile("{ .reg.pred %odd;");
    if (gridDim.x == 1)
        asm volatile("setp.ne.u32 %odd, %0, 0;" ::"r"(a & 1));
    for (unsigned &value : values) {
        asm volatile("@%odd add.u32 %0, %0, %1;" : "+r"(value) : "r"(b));
    }
    asm volatile("}");
    see("register across statements", values[0] + values[2]);
    asm volatile(".reg .u32 kept;");
    PTX("mul.lo.u32 kept, %0, 3;" ::"r"(a));
    PTX("mov.u32 %0, kept;" : "=r"(sum));
    see("register of the function", sum);
    asm volatile(".reg .u32 last;");
    for (unsigned round = 0; round < 2; round++) {
        if (round > 0)
            asm volatile("mov.u32 %0, last;" : "=r"(sum));
        asm volatile("add.u32 last, %0, %1;" ::"r"(b), "r"(round));
    }
    see("register across iterations", sum);

    if (a & 2)
        asm volatile("exit;");
    see("after exit", b);
}

__global__ void macros()
{
    unsigned a = noise(1), b = noise(2), values[2] = {a, b}, at = 0;
    asm("shr." TYPE " %0, %0, " QUOTED(SHIFT) ";" : "+r"(a));
    see("text from macros", a);
    ASM("mul.hi.u32 %0, %0, %1;" : "+r"(a) : "r"(b));
    see("keyword from a macro", a);
    a = UNARY("brev.b32", a);
    see("text from an argument", a + COUNT_BITS(b));
    DOUBLE(values[at++]);
    see("argument with a side effect", values[0] + at);
    unsigned short halves[2];
    asm("mov.b32 {%0, %1}, %2;" : HALVES(halves) : "r"(b));
    see("operands from a macro", halves[1] - halves[0]);
    TWICE(asm("shf.l.wrap.b32 %0, %0, %1, 3; cvt.u32.u16 %0, %0;" : "+r"(a) : "r"(b));)
    see("within an argument", a);
    see("functions from a macro", ptx_min_of(a, b) - 2 * ptx_max_of(a, b));
    asm(R"(
        add.u32 %0, %0, %1;
    )"
#if __CUDA_ARCH__ >= 900
        "elect.nothing;"
#elif __CUDA_ARCH__ >= 700
        "xor.b32 %0, %0, 0x55;"
#endif
#ifndef __CUDA_ARCH__
        "mov.u32 %0, 0;"
#endif
        : "+r"(a)
        : "r"(b));
    see("#if within the text", a);
}

int main()
{
    observe("operands", operands, {dim3(96)});
    observe("blocks", blocks, {dim3(96)});
    observe("macros", macros, {dim3(96)});
}
