// PTX's ldmatrix, stmatrix and movmatrix, on 8 x 8 matrices of 16-bit elements.
//
// Lanes 8m to 8m + 7 give the addresses of the rows of matrix m. A lane holds two neighbouring
// elements of row lane / 4; under .trans, of that column.
#ifndef CU2HIP_PTX_MATRIX_H
#define CU2HIP_PTX_MATRIX_H

#include "ptx.h"

#ifdef CU2HIP_PTX
#include "ptx_memory.h"
#include "warp.h"

extern "C++" {
namespace cu2hip
{

constexpr PtxFlags dot_trans = ptx_family_flag(8);

// Where a lane's first or second element of a matrix lies.
template <PtxFlags flags> CU2HIP_PTX char *ptx_matrix_element(char *own_row, int matrix, int second)
{
    const unsigned across = lane_id() / 4, along = lane_id() % 4 * 2 + second;
    const unsigned row = flags & dot_trans ? along : across;
    const unsigned column = flags & dot_trans ? across : along;
    const unsigned own_address = unsigned(cu2hip_cvta_generic_to_shared(own_row));
    return ptx_shared(shuffle(own_address, 8 * matrix + row), 2 * column);
}

// The word of the quad's lane `lane`, which is to be added to something.
CU2HIP_PTX unsigned ptx_addend_of_quad(unsigned word, int lane)
{
#ifdef CU2HIP_HAS_PATTERNS
    switch (lane) {
    case 0:
        return dpp_to_add<dpps::quad(0, 0, 0, 0)>(word);
    case 1:
        return dpp_to_add<dpps::quad(1, 1, 1, 1)>(word);
    case 2:
        return dpp_to_add<dpps::quad(2, 2, 2, 2)>(word);
    default:
        return dpp_to_add<dpps::quad(3, 3, 3, 3)>(word);
    }
#else
    return shuffle(word, lane, 4);
#endif
}

// One permute gives each quad its row of all four matrices.
template <int count> CU2HIP_PTX PtxVector<unsigned, count> ptx_load_rows(unsigned own_row)
{
    const unsigned rows = shuffle(own_row, lane_id() % count * 8 + lane_id() / 4);
    PtxVector<unsigned, count> fragment;
#pragma unroll
    for (int matrix = 0; matrix < count; matrix++)
        fragment.parts[matrix] = ptx_ld<unsigned, dot_nc>(
            ptx_shared(count > 1 ? ptx_addend_of_quad(rows, matrix) : rows, lane_id() % 4 * 4));
    return fragment;
}

// The low halves of two words, or their high halves with the other word's first.
CU2HIP_PTX unsigned ptx_halves_of(unsigned own, unsigned other, bool are_high)
{
#ifdef __HIP__
    return __builtin_amdgcn_perm(other, own, are_high ? 0x03020706 : 0x05040100);
#else
    return __byte_perm(own, other, are_high ? 0x3276 : 0x5410);
#endif
}

// The lanes of two columns each read both from one of their two rows, and exchange halves.
template <int count> CU2HIP_PTX PtxVector<unsigned, count> ptx_load_columns(unsigned own_row)
{
    const unsigned is_odd = lane_id() / 4 % 2;
    PtxVector<unsigned, count> fragment;
#pragma unroll
    for (int matrix = 0; matrix < count; matrix++) {
        const unsigned row = shuffle(own_row, 8 * matrix + lane_id() % 4 * 2 + is_odd);
        const unsigned own = ptx_ld<unsigned, dot_nc>(ptx_shared(row, lane_id() / 8 * 4)).value;
        fragment.parts[matrix] = ptx_halves_of(own, shuffle_xor(own, 4), is_odd);
    }
    return fragment;
}

template <int count, PtxFlags flags = 0>
CU2HIP_PTX PtxVector<unsigned, count> ptx_ldmatrix(char *row)
{
    const unsigned own_row = unsigned(cu2hip_cvta_generic_to_shared(row));
    warp_barrier();
    const PtxVector<unsigned, count> fragment =
        flags & dot_trans ? ptx_load_columns<count>(own_row) : ptx_load_rows<count>(own_row);
    warp_barrier();
    return fragment;
}

template <PtxFlags flags = 0, int count>
CU2HIP_PTX void ptx_stmatrix(char *row, const ptx_reg32 (&fragment)[count])
{
    warp_barrier();
#pragma unroll
    for (int matrix = 0; matrix < count; matrix++) {
        char *const first = ptx_matrix_element<flags>(row, matrix, 0);
        if (flags & dot_trans) {
            ptx_st<unsigned short>(first, fragment[matrix]);
            ptx_st<unsigned short>(ptx_matrix_element<flags>(row, matrix, 1),
                                   fragment[matrix].value >> 16);
        } else {
            ptx_st<unsigned>(first, fragment[matrix]);
        }
    }
    warp_barrier();
}

CU2HIP_PTX ptx_reg32 ptx_movmatrix(ptx_reg32 a)
{
    const unsigned column = lane_id() / 4;
    const int holder = lane_id() % 4 * 8 + column / 2;
    const unsigned shift = column % 2 * 16;
    return ptx_pack<unsigned>(
        {shuffle(a.value, holder) >> shift, shuffle(a.value, holder + 4) >> shift});
}

} // namespace cu2hip
} // extern "C++"
#endif
#endif
