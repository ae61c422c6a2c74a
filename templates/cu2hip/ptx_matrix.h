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

template <int count, PtxFlags flags = 0>
CU2HIP_PTX PtxVector<unsigned, count> ptx_ldmatrix(char *row)
{
    PtxVector<unsigned, count> fragment;
    warp_barrier();
#pragma unroll
    for (int matrix = 0; matrix < count; matrix++) {
        const char *const first = ptx_matrix_element<flags>(row, matrix, 0);
        if (flags & dot_trans)
            fragment.parts[matrix] = ptx_pack<unsigned>(
                {ptx_ld<unsigned short, dot_nc>(first),
                 ptx_ld<unsigned short, dot_nc>(ptx_matrix_element<flags>(row, matrix, 1))});
        else
            fragment.parts[matrix] = ptx_ld<unsigned, dot_nc>(first);
    }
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
