// PTX's mma.sync with NVIDIA's layout of fragments. What AMD's matrix cores can multiply goes to
// them; the rest is shuffles and ordinary arithmetic.
//
// One layout serves every shape and type, if k is counted in registers rather than in elements.
// With g = lane / 4 and t = lane % 4:
//   A: register h + halves * s holds word 4s + t of row g + 8h (halves is 1 for m8, 2 for m16);
//   B: register s holds word 4s + t of column g;
//   C: element 2h + j is row g + 8h, column 2t + j.
// So the shape follows from the numbers of registers. Sums of reals are kept as floats and rounded
// at each step, whereas tensor cores truncate, so the last bits may differ.
#ifndef CU2HIP_PTX_MMA_H
#define CU2HIP_PTX_MMA_H

#include "ptx.h"

#ifdef CU2HIP_PTX
#include "ptx_integer.h"
#include "ptx_real.h"
#include "warp.h"
#ifdef __HIP__
#include "matrix/doubles.h"
#include "matrix/tile.h"
#endif

extern "C++" {
namespace cu2hip
{

struct ptx_row;
struct ptx_col;
struct ptx_tf32;
typedef FormatE4m3 ptx_e4m3;
typedef FormatE5m2 ptx_e5m2;

// ---- What a register of A or B holds ----

template <class Format, int elements> struct PtxRealFactor {
    typedef unsigned Word;
    typedef float Sum;
    static constexpr int count = elements;

    static CU2HIP_PTX float element(unsigned word, int index)
    {
        return ptx_number(PtxBits<PtxPacked<Format, unsigned, count>>(word), index);
    }
};

template <class Type> struct PtxFactor : PtxRealFactor<Type, 4> {
};
template <> struct PtxFactor<ptx_f16> : PtxRealFactor<FormatHalf, 2> {
};
template <> struct PtxFactor<ptx_bf16> : PtxRealFactor<FormatBfloat16, 2> {
};

template <> struct PtxFactor<ptx_tf32> : PtxRealFactor<float, 1> {
    static CU2HIP_PTX float element(unsigned word, int)
    {
        return ptx_reg32(word & 0xffffe000);
    }
};

template <> struct PtxFactor<double> {
    typedef double Word;
    typedef double Sum;
};

template <int width, bool is_signed> struct PtxFactor<PtxNarrow<width, is_signed>> {
    typedef unsigned Word;
    typedef int Sum;
    static constexpr int count = 32 / width;
    typedef typename PtxEither<is_signed, int, unsigned>::type Signedness;

    static CU2HIP_PTX int element(unsigned word, int index)
    {
        return int(ptx_extended(word >> width * index, width, is_signed));
    }
};

template <> struct PtxFactor<signed char> : PtxFactor<PtxNarrow<8, true>> {
};
template <> struct PtxFactor<unsigned char> : PtxFactor<PtxNarrow<8, false>> {
};

// ---- A sum, plus the products of the elements of two registers ----

template <class TypeA, class TypeB, PtxFlags flags>
CU2HIP_PTX float ptx_products(unsigned a, unsigned b, float sum)
{
#pragma unroll
    for (int index = 0; index < PtxFactor<TypeA>::count; index++)
        sum = ::fmaf(PtxFactor<TypeA>::element(a, index), PtxFactor<TypeB>::element(b, index), sum);
    return sum;
}

template <class TypeA, class TypeB, PtxFlags flags>
CU2HIP_PTX double ptx_products(double a, double b, double sum)
{
    return rounded_fma(a, b, sum, ptx_rounding(flags));
}

template <class TypeA, class TypeB, PtxFlags flags>
CU2HIP_PTX int ptx_products(unsigned a, unsigned b, int sum)
{
    typedef PtxFactor<TypeA> FactorA;
    typedef PtxFactor<TypeB> FactorB;
    if (FactorA::count == 32)
        return sum + int(__popc(ptx_combined<flags>(a, b)));
    if (FactorA::count == 4)
        return ptx_dp4a<typename FactorA::Signedness, typename FactorB::Signedness>(a, b, sum);
#pragma unroll
    for (int index = 0; index < FactorA::count; index++)
        sum += FactorA::element(a, index) * FactorB::element(b, index);
    return sum;
}

// ---- What a register of C or D holds ----

template <class Type> struct PtxAccumulator {
    typedef Type Register;
    static constexpr int count = 1;

    static CU2HIP_PTX Type start(const PtxBits<Type> *c, int index)
    {
        return c[index].value;
    }

    template <PtxFlags flags, class Addend>
    static CU2HIP_PTX PtxBits<Type> finish(const Type *sums, const Addend *, int index)
    {
        return sums[index];
    }
};

template <> struct PtxAccumulator<ptx_f16> {
    typedef ptx_f16x2 Register;
    static constexpr int count = 2;

    static CU2HIP_PTX float start(const PtxBits<Register> *c, int index)
    {
        return ptx_number(c[index / 2], index % 2);
    }

    template <PtxFlags flags, class Addend>
    static CU2HIP_PTX PtxBits<Register> finish(const float *sums, const Addend *, int index)
    {
        return ptx_each_lane<Register>(
            [=](int lane) { return ptx_result<Register, 0>(sums[2 * index + lane]); });
    }
};

// The products cannot overflow, so C is added last, where the sum may saturate.
template <> struct PtxAccumulator<int> {
    typedef int Register;
    static constexpr int count = 1;

    static CU2HIP_PTX int start(const PtxBits<int> *, int)
    {
        return 0;
    }

    template <PtxFlags flags>
    static CU2HIP_PTX PtxBits<int> finish(const int *sums, const PtxBits<int> *c, int index)
    {
        return ptx_add<int, (flags & dot_satfinite) ? dot_sat : PtxFlags()>(sums[index], c[index]);
    }
};

template <class Type> using PtxFactorBits = PtxBits<typename PtxFactor<Type>::Word>;
template <class Type> using PtxSumBits = PtxBits<typename PtxAccumulator<Type>::Register>;
template <class Type, int count>
using PtxSums = PtxVector<typename PtxAccumulator<Type>::Register, count>;

// A lane's part of D while it is summed up.
template <class TypeD, class TypeA, class TypeB, class TypeC, int registers, PtxFlags flags>
struct PtxProduct {
    typedef typename PtxFactor<TypeA>::Word Word;
    static constexpr int elements = registers * PtxAccumulator<TypeD>::count;
    static constexpr int halves = elements / 2;

    const PtxSumBits<TypeC> *c;
    typename PtxFactor<TypeA>::Sum sums[elements];

    CU2HIP_PTX explicit PtxProduct(const PtxSumBits<TypeC> *addends) : c(addends)
    {
#pragma unroll
        for (int index = 0; index < elements; index++)
            sums[index] = PtxAccumulator<TypeC>::start(c, index);
    }

    CU2HIP_PTX void add(int index, Word a, Word b)
    {
        sums[index] = ptx_products<TypeA, TypeB, flags>(a, b, sums[index]);
    }

    // One word of k, which the lanes with these values of t hold.
    CU2HIP_PTX void add_word(const PtxBits<Word> *a, int a_holder, Word b, int b_holder)
    {
#pragma unroll
        for (int index = 0; index < elements; index++) {
            const int column = lane_id() % 4 * 2 + index % 2;
            add(index, shuffle(a[index / 2].value, a_holder, 4), shuffle(b, 4 * column + b_holder));
        }
    }

    CU2HIP_PTX PtxSums<TypeD, registers> result() const
    {
        PtxSums<TypeD, registers> d;
#pragma unroll
        for (int index = 0; index < registers; index++)
            d.parts[index] = PtxAccumulator<TypeD>::template finish<flags>(sums, c, index);
        return d;
    }
};

// A real call: kernels unroll hundreds of products, and inlining them all takes minutes.
template <class Product, class FragmentA, class FragmentB, class FragmentC>
__device__ __attribute__((noinline)) auto ptx_dense_product(FragmentA a, FragmentB b, FragmentC c)
{
    constexpr int spans = sizeof b / sizeof *b.parts;
    static_assert(sizeof a == Product::halves * sizeof b, "the fragments do not fit each other");
    Product product(c.parts);
#pragma unroll
    for (int word = 0; word < 4 * spans; word++)
        product.add_word(a.parts + word / 4 * Product::halves, word % 4, b.parts[word / 4].value,
                         word % 4);
    return product.result();
}

// What matrix/ calls the two types; void if it lacks them.
template <class TypeA, class TypeB, PtxFlags flags> struct PtxCoreFactor {
    typedef void type;
};

template <class Product, class FragmentA, class FragmentB, class FragmentC>
CU2HIP_PTX auto ptx_product(void *, FragmentA a, FragmentB b, FragmentC c)
{
    return ptx_dense_product<Product>(a, b, c);
}

#ifdef __HIP__
#define CU2HIP_PTX_CORE_FACTOR(TypeA, TypeB, ...)                                                  \
    template <PtxFlags flags> struct PtxCoreFactor<TypeA, TypeB, flags> {                          \
        typedef matrices::__VA_ARGS__ type;                                                        \
    };
CU2HIP_PTX_CORE_FACTOR(ptx_f16, ptx_f16, Halves)
CU2HIP_PTX_CORE_FACTOR(ptx_bf16, ptx_bf16, Bfloats)
CU2HIP_PTX_CORE_FACTOR(ptx_tf32, ptx_tf32, ShortFloats)
CU2HIP_PTX_CORE_FACTOR(signed char, signed char, Bytes<true, true>)
CU2HIP_PTX_CORE_FACTOR(signed char, unsigned char, Bytes<true, false>)
CU2HIP_PTX_CORE_FACTOR(unsigned char, signed char, Bytes<false, true>)
CU2HIP_PTX_CORE_FACTOR(unsigned char, unsigned char, Bytes<false, false>)
CU2HIP_PTX_CORE_FACTOR(ptx_e4m3, ptx_e4m3, ByteFloats<matrices::E4m3, matrices::E4m3>)
CU2HIP_PTX_CORE_FACTOR(ptx_e4m3, ptx_e5m2, ByteFloats<matrices::E4m3, matrices::E5m2>)
CU2HIP_PTX_CORE_FACTOR(ptx_e5m2, ptx_e4m3, ByteFloats<matrices::E5m2, matrices::E4m3>)
CU2HIP_PTX_CORE_FACTOR(ptx_e5m2, ptx_e5m2, ByteFloats<matrices::E5m2, matrices::E5m2>)
#undef CU2HIP_PTX_CORE_FACTOR

template <bool is_a_signed, bool is_b_signed, PtxFlags flags>
struct PtxCoreFactor<PtxNarrow<4, is_a_signed>, PtxNarrow<4, is_b_signed>, flags> {
    typedef matrices::Nibbles<is_a_signed, is_b_signed> type;
};

// A tile takes up to two spans. Eight rows are its upper half.
template <class Product, class Factor, class FragmentA, class FragmentB, class FragmentC,
          class = typename Factor::Sum>
CU2HIP_PTX auto ptx_product(Factor *, FragmentA a, FragmentB b, FragmentC c)
{
    constexpr int spans = sizeof b / sizeof *b.parts, in_tile = spans > 1 ? 2 : 1;
    Product product(c.parts);
    matrices::Tile<Factor> sums = 0;
    __builtin_memcpy(&sums, product.sums, sizeof product.sums);
#pragma unroll
    for (int first = 0; first < spans; first += in_tile) {
        matrices::Rows rows = 0;
        matrices::Columns columns = 0;
#pragma unroll
        for (int word = 0; word < in_tile * Product::halves; word++) {
            const int span = word / Product::halves;
            rows[2 * span + word % Product::halves] = a.parts[first * Product::halves + word].value;
            columns[span] = b.parts[first + span].value;
        }
        sums = matrices::Tiles<Factor>::template add<in_tile>(rows, columns, sums);
    }
    __builtin_memcpy(product.sums, &sums, sizeof product.sums);
    return product.result();
}
#endif

#ifdef CU2HIP_HAS_MFMA
// MFMA only rounds to nearest.
template <PtxFlags flags> struct PtxCoreFactor<double, double, flags> {
    typedef typename PtxEither<!(flags & (dot_rz | dot_rm | dot_rp)), double, void>::type type;
};

template <class Product, class FragmentA, class FragmentB, class FragmentC>
CU2HIP_PTX auto ptx_product(double *, FragmentA a, FragmentB b, FragmentC c)
{
    Product product(c.parts);
#pragma unroll
    for (unsigned word = 0; word < sizeof a / sizeof *a.parts; word++) {
        double *const sums = product.sums + word % Product::halves * 2;
        const matrices::DoubleSums after = matrices::add_doubles(
            a.parts[word].value, b.parts[word / Product::halves].value, {sums[0], sums[1]});
        sums[0] = after.x;
        sums[1] = after.y;
    }
    return product.result();
}
#endif

template <class TypeD, class TypeA, class TypeB, class TypeC, int d_count, PtxFlags flags = 0,
          int a_count, int b_count, int c_count>
CU2HIP_PTX PtxSums<TypeD, d_count> ptx_mma(const PtxFactorBits<TypeA> (&a)[a_count],
                                           const PtxFactorBits<TypeB> (&b)[b_count],
                                           const PtxSumBits<TypeC> (&c)[c_count])
{
    typedef typename PtxCoreFactor<TypeA, TypeB, flags>::type Factor;
    return ptx_product<PtxProduct<TypeD, TypeA, TypeB, TypeC, d_count, flags>>(
        static_cast<Factor *>(nullptr), ptx_mov_vector(a), ptx_mov_vector(b), ptx_mov_vector(c));
}

// ---- Sparse A: a register stands for two words of a row, of which half the parts are zero ----

// The two words of register `index`, which is of half `index % 2` and of span `index / 2` of k.
template <class TypeA, int spans>
CU2HIP_PTX unsigned long long ptx_dense(unsigned word, int index, unsigned metadata, int selector)
{
    constexpr int parts = PtxFactor<TypeA>::count > 2 ? 4 : 2, width = 32 / parts;
    const int own = lane_id() % 4;
    const unsigned places =
        parts == 4
            ? shuffle(metadata, 2 * spans * selector + index, 4) >> 8 * own
            : shuffle(metadata, spans * selector + index / 2, 4) >> (index % 2 * 16 + 4 * own);
    unsigned long long dense = 0;
#pragma unroll
    for (int part = 0; part < parts; part++) {
        const unsigned place = part / 2 * 4 + (places >> 2 * part & 3);
        dense |= static_cast<unsigned long long>(ptx_extended(word >> width * part, width, false))
                 << width * place;
    }
    return dense;
}

template <class TypeD, class TypeA, class TypeB, class TypeC, int d_count, PtxFlags flags = 0,
          int count, int c_count>
CU2HIP_PTX PtxSums<TypeD, d_count>
ptx_mma_sparse(const ptx_reg32 (&a)[count], const ptx_reg32 (&b)[count],
               const PtxSumBits<TypeC> (&c)[c_count], ptx_reg32 metadata, PtxBits<int> selector)
{
    // A lane has made words 2t and 2t + 1 of eight, and a dense A wants words t and t + 4 of it.
    const int own = lane_id() % 4;
    ptx_reg32 dense[2 * count];
#pragma unroll
    for (int index = 0; index < count; index++) {
        const unsigned long long pair =
            ptx_dense<TypeA, count / 2>(a[index].value, index, metadata.value, selector.value);
#pragma unroll
        for (int span = 0; span < 2; span++)
            dense[index / 2 * 4 + 2 * span + index % 2] =
                unsigned(shuffle(pair, 2 * span + own / 2, 4) >> own % 2 * 32);
    }
    return ptx_mma<TypeD, TypeA, TypeB, TypeC, d_count, flags>(dense, b, c);
}

// ---- Volta's m8n8k4 on halves: four products at once, each by lanes 4q to 4q + 3 and those + 16
// ----

template <class Layout, class Other> struct PtxIsLayout {
    static constexpr bool value = false;
};
template <class Layout> struct PtxIsLayout<Layout, Layout> {
    static constexpr bool value = true;
};

// Word `word` of a row of A or a column of B. A lane holds such a line, or else one k of four
// lines.
template <bool holds_line>
CU2HIP_PTX unsigned ptx_quadpair_word(const ptx_reg32 (&fragment)[2], int line, int word)
{
    const int first = (lane_id() & 12) + line / 4 * 16;
    if (holds_line)
        return shuffle(fragment[word].value, first + line % 4);
    const unsigned long long all = ptx_pack<unsigned long long>({fragment[0], fragment[1]});
    return ptx_pack<unsigned>({shuffle(all, first + 2 * word) >> line % 4 * 16,
                               shuffle(all, first + 2 * word + 1) >> line % 4 * 16});
}

// Halves are laid out a row to a lane, but floats in patches of 2 x 2.
template <class Type> CU2HIP_PTX int ptx_quadpair_row(int index)
{
    const int lane = lane_id();
    return lane / 16 * 4 + (PtxAccumulator<Type>::count == 2 ? lane % 4 : (lane & 1) + (index & 2));
}

template <class Type> CU2HIP_PTX int ptx_quadpair_column(int index)
{
    return PtxAccumulator<Type>::count == 2 ? index : (index & 5) + (int(lane_id()) & 2);
}

template <class LayoutA, class LayoutB, class TypeD, class TypeC, int d_count, int c_count>
CU2HIP_PTX PtxSums<TypeD, d_count> ptx_mma_quadpairs(const ptx_reg32 (&a)[2],
                                                     const ptx_reg32 (&b)[2],
                                                     const PtxSumBits<TypeC> (&c)[c_count])
{
    PtxProduct<TypeD, ptx_f16, ptx_f16, TypeC, d_count, 0> product(c);
#pragma unroll
    for (int index = 0; index < 8; index++) {
        const int row = ptx_quadpair_row<TypeD>(index), column = ptx_quadpair_column<TypeD>(index);
        if (c_count != d_count) {
            // Halves in and floats out: C comes from the lane that has the row.
            const int holder = (lane_id() & 28) + row % 4, pair = index / 4 * 2;
            const unsigned left = shuffle(c[pair].bits(), holder);
            const unsigned right = shuffle(c[pair + 1].bits(), holder);
            product.sums[index] = PtxFactor<ptx_f16>::element(column & 2 ? right : left, index % 2);
        }
#pragma unroll
        for (int word = 0; word < 2; word++)
            product.add(index,
                        ptx_quadpair_word<PtxIsLayout<LayoutA, ptx_row>::value>(a, row, word),
                        ptx_quadpair_word<PtxIsLayout<LayoutB, ptx_col>::value>(b, column, word));
    }
    return product.result();
}

} // namespace cu2hip
} // extern "C++"
#endif
#endif
