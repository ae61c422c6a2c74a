// Clang names a lambda by its place among those of its function that have the same parameters. One
// that only the host pass sees would rename the kernels' lambdas, and another kernel would run.
// A lambda that is made inside one of these is not counted among the others.
#ifndef CU2HIP_LAMBDA_NUMBERS_H
#define CU2HIP_LAMBDA_NUMBERS_H

struct cu2hip_in_one_pass {
};
struct cu2hip_in_both_passes {
};

#endif
