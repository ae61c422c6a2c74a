// <nv/target>: NV_IF_TARGET and its kin choose by the architecture that cu2hip presents
// (--cuda-arch).
#ifndef CU2HIP_LIBCU_TARGET_H
#define CU2HIP_LIBCU_TARGET_H

#include "../config.h"

// A condition that holds expands to this; any other stays an identifier. CU2HIP_TARGET_CHOOSE tells
// them apart by pasting, which makes the first a comma that shifts its arguments.
#define CU2HIP_TARGET_HOLDS 1
#define CU2HIP_TARGET_SHIFT_1 ,
#define CU2HIP_TARGET_THIRD(first, second, third, ...) third
#define CU2HIP_TARGET_PICK(...) CU2HIP_TARGET_THIRD(__VA_ARGS__)
#define CU2HIP_TARGET_PASTE(condition, yes, no)                                                    \
    CU2HIP_TARGET_PICK(CU2HIP_TARGET_SHIFT_##condition, yes, no, )
#define CU2HIP_TARGET_CHOOSE(condition, yes, no) CU2HIP_TARGET_PASTE(condition, yes, no)

// Statements come with or without parentheses around them.
#define CU2HIP_TARGET_OPEN(...) CU2HIP_TARGET_OPEN __VA_ARGS__
#define CU2HIP_TARGET_DROP_CU2HIP_TARGET_OPEN
#define CU2HIP_TARGET_DROP(...) CU2HIP_TARGET_DROP_##__VA_ARGS__
#define CU2HIP_TARGET_BLOCK(...) {CU2HIP_TARGET_DROP(__VA_ARGS__)}
#define CU2HIP_TARGET_YES(yes, ...) CU2HIP_TARGET_BLOCK(CU2HIP_TARGET_OPEN yes)
#define CU2HIP_TARGET_NO(yes, no, ...) CU2HIP_TARGET_BLOCK(CU2HIP_TARGET_OPEN no)

#define NV_IF_TARGET(condition, ...)                                                               \
    CU2HIP_TARGET_CHOOSE(condition, CU2HIP_TARGET_YES, CU2HIP_TARGET_NO)(__VA_ARGS__, , )
#define NV_IF_ELSE_TARGET(...) NV_IF_TARGET(__VA_ARGS__)

// The first of up to eight pairs whose condition holds. A macro cannot call itself, so each place
// has its own.
#define CU2HIP_TARGET_CASE_1(condition, ...)                                                       \
    CU2HIP_TARGET_CHOOSE(condition, CU2HIP_TARGET_YES, CU2HIP_TARGET_SKIP_1)(__VA_ARGS__, , )
#define CU2HIP_TARGET_SKIP_1(skipped, ...) CU2HIP_TARGET_CASE_2(__VA_ARGS__)
#define CU2HIP_TARGET_CASE_2(condition, ...)                                                       \
    CU2HIP_TARGET_CHOOSE(condition, CU2HIP_TARGET_YES, CU2HIP_TARGET_SKIP_2)(__VA_ARGS__, , )
#define CU2HIP_TARGET_SKIP_2(skipped, ...) CU2HIP_TARGET_CASE_3(__VA_ARGS__)
#define CU2HIP_TARGET_CASE_3(condition, ...)                                                       \
    CU2HIP_TARGET_CHOOSE(condition, CU2HIP_TARGET_YES, CU2HIP_TARGET_SKIP_3)(__VA_ARGS__, , )
#define CU2HIP_TARGET_SKIP_3(skipped, ...) CU2HIP_TARGET_CASE_4(__VA_ARGS__)
#define CU2HIP_TARGET_CASE_4(condition, ...)                                                       \
    CU2HIP_TARGET_CHOOSE(condition, CU2HIP_TARGET_YES, CU2HIP_TARGET_SKIP_4)(__VA_ARGS__, , )
#define CU2HIP_TARGET_SKIP_4(skipped, ...) CU2HIP_TARGET_CASE_5(__VA_ARGS__)
#define CU2HIP_TARGET_CASE_5(condition, ...)                                                       \
    CU2HIP_TARGET_CHOOSE(condition, CU2HIP_TARGET_YES, CU2HIP_TARGET_SKIP_5)(__VA_ARGS__, , )
#define CU2HIP_TARGET_SKIP_5(skipped, ...) CU2HIP_TARGET_CASE_6(__VA_ARGS__)
#define CU2HIP_TARGET_CASE_6(condition, ...)                                                       \
    CU2HIP_TARGET_CHOOSE(condition, CU2HIP_TARGET_YES, CU2HIP_TARGET_SKIP_6)(__VA_ARGS__, , )
#define CU2HIP_TARGET_SKIP_6(skipped, ...) CU2HIP_TARGET_CASE_7(__VA_ARGS__)
#define CU2HIP_TARGET_CASE_7(condition, ...)                                                       \
    CU2HIP_TARGET_CHOOSE(condition, CU2HIP_TARGET_YES, CU2HIP_TARGET_SKIP_7)(__VA_ARGS__, , )
#define CU2HIP_TARGET_SKIP_7(skipped, ...) CU2HIP_TARGET_CASE_8(__VA_ARGS__)
#define CU2HIP_TARGET_CASE_8(condition, ...)                                                       \
    CU2HIP_TARGET_CHOOSE(condition, CU2HIP_TARGET_YES, CU2HIP_TARGET_SKIP_8)(__VA_ARGS__, , )
#define CU2HIP_TARGET_SKIP_8(skipped, ...)
#define NV_DISPATCH_TARGET(...) CU2HIP_TARGET_CASE_1(__VA_ARGS__)

// Not documented, but programs take the lowest of __CUDA_ARCH_LIST__ with it.
#define CU2HIP_TARGET_FIRST(first, ...) first
#define _NV_FIRST_ARG(...) CU2HIP_TARGET_FIRST(__VA_ARGS__, )

#define NV_ANY_TARGET CU2HIP_TARGET_HOLDS
#define NV_TARGET_MINIMUM_SM_INTEGER (CU2HIP_CUDA_LEVEL / 10)

#ifdef CU2HIP_CUDA_ARCH
#define NV_IS_DEVICE CU2HIP_TARGET_HOLDS
#define CU2HIP_TARGET_ARCH CU2HIP_CUDA_ARCH
#else
#define NV_IS_HOST CU2HIP_TARGET_HOLDS
#define CU2HIP_TARGET_ARCH 0
#endif

#if CU2HIP_TARGET_ARCH >= 350
#define NV_PROVIDES_SM_35 CU2HIP_TARGET_HOLDS
#endif
#if CU2HIP_TARGET_ARCH == 350
#define NV_IS_EXACTLY_SM_35 CU2HIP_TARGET_HOLDS
#endif
#if CU2HIP_TARGET_ARCH >= 370
#define NV_PROVIDES_SM_37 CU2HIP_TARGET_HOLDS
#endif
#if CU2HIP_TARGET_ARCH == 370
#define NV_IS_EXACTLY_SM_37 CU2HIP_TARGET_HOLDS
#endif
#if CU2HIP_TARGET_ARCH >= 500
#define NV_PROVIDES_SM_50 CU2HIP_TARGET_HOLDS
#endif
#if CU2HIP_TARGET_ARCH == 500
#define NV_IS_EXACTLY_SM_50 CU2HIP_TARGET_HOLDS
#endif
#if CU2HIP_TARGET_ARCH >= 520
#define NV_PROVIDES_SM_52 CU2HIP_TARGET_HOLDS
#endif
#if CU2HIP_TARGET_ARCH == 520
#define NV_IS_EXACTLY_SM_52 CU2HIP_TARGET_HOLDS
#endif
#if CU2HIP_TARGET_ARCH >= 530
#define NV_PROVIDES_SM_53 CU2HIP_TARGET_HOLDS
#endif
#if CU2HIP_TARGET_ARCH == 530
#define NV_IS_EXACTLY_SM_53 CU2HIP_TARGET_HOLDS
#endif
#if CU2HIP_TARGET_ARCH >= 600
#define NV_PROVIDES_SM_60 CU2HIP_TARGET_HOLDS
#endif
#if CU2HIP_TARGET_ARCH == 600
#define NV_IS_EXACTLY_SM_60 CU2HIP_TARGET_HOLDS
#endif
#if CU2HIP_TARGET_ARCH >= 610
#define NV_PROVIDES_SM_61 CU2HIP_TARGET_HOLDS
#endif
#if CU2HIP_TARGET_ARCH == 610
#define NV_IS_EXACTLY_SM_61 CU2HIP_TARGET_HOLDS
#endif
#if CU2HIP_TARGET_ARCH >= 620
#define NV_PROVIDES_SM_62 CU2HIP_TARGET_HOLDS
#endif
#if CU2HIP_TARGET_ARCH == 620
#define NV_IS_EXACTLY_SM_62 CU2HIP_TARGET_HOLDS
#endif
#if CU2HIP_TARGET_ARCH >= 700
#define NV_PROVIDES_SM_70 CU2HIP_TARGET_HOLDS
#endif
#if CU2HIP_TARGET_ARCH == 700
#define NV_IS_EXACTLY_SM_70 CU2HIP_TARGET_HOLDS
#endif
#if CU2HIP_TARGET_ARCH >= 720
#define NV_PROVIDES_SM_72 CU2HIP_TARGET_HOLDS
#endif
#if CU2HIP_TARGET_ARCH == 720
#define NV_IS_EXACTLY_SM_72 CU2HIP_TARGET_HOLDS
#endif
#if CU2HIP_TARGET_ARCH >= 750
#define NV_PROVIDES_SM_75 CU2HIP_TARGET_HOLDS
#endif
#if CU2HIP_TARGET_ARCH == 750
#define NV_IS_EXACTLY_SM_75 CU2HIP_TARGET_HOLDS
#endif
#if CU2HIP_TARGET_ARCH >= 800
#define NV_PROVIDES_SM_80 CU2HIP_TARGET_HOLDS
#endif
#if CU2HIP_TARGET_ARCH == 800
#define NV_IS_EXACTLY_SM_80 CU2HIP_TARGET_HOLDS
#endif
#if CU2HIP_TARGET_ARCH >= 860
#define NV_PROVIDES_SM_86 CU2HIP_TARGET_HOLDS
#endif
#if CU2HIP_TARGET_ARCH == 860
#define NV_IS_EXACTLY_SM_86 CU2HIP_TARGET_HOLDS
#endif
#if CU2HIP_TARGET_ARCH >= 870
#define NV_PROVIDES_SM_87 CU2HIP_TARGET_HOLDS
#endif
#if CU2HIP_TARGET_ARCH == 870
#define NV_IS_EXACTLY_SM_87 CU2HIP_TARGET_HOLDS
#endif
#if CU2HIP_TARGET_ARCH >= 890
#define NV_PROVIDES_SM_89 CU2HIP_TARGET_HOLDS
#endif
#if CU2HIP_TARGET_ARCH == 890
#define NV_IS_EXACTLY_SM_89 CU2HIP_TARGET_HOLDS
#endif
#if CU2HIP_TARGET_ARCH >= 900
#define NV_PROVIDES_SM_90 CU2HIP_TARGET_HOLDS
#endif
#if CU2HIP_TARGET_ARCH == 900
#define NV_IS_EXACTLY_SM_90 CU2HIP_TARGET_HOLDS
#endif
#if CU2HIP_TARGET_ARCH >= 1000
#define NV_PROVIDES_SM_100 CU2HIP_TARGET_HOLDS
#endif
#if CU2HIP_TARGET_ARCH == 1000
#define NV_IS_EXACTLY_SM_100 CU2HIP_TARGET_HOLDS
#endif
#if CU2HIP_TARGET_ARCH >= 1010
#define NV_PROVIDES_SM_101 CU2HIP_TARGET_HOLDS
#endif
#if CU2HIP_TARGET_ARCH == 1010
#define NV_IS_EXACTLY_SM_101 CU2HIP_TARGET_HOLDS
#endif
#if CU2HIP_TARGET_ARCH >= 1030
#define NV_PROVIDES_SM_103 CU2HIP_TARGET_HOLDS
#endif
#if CU2HIP_TARGET_ARCH == 1030
#define NV_IS_EXACTLY_SM_103 CU2HIP_TARGET_HOLDS
#endif
#if CU2HIP_TARGET_ARCH >= 1100
#define NV_PROVIDES_SM_110 CU2HIP_TARGET_HOLDS
#endif
#if CU2HIP_TARGET_ARCH == 1100
#define NV_IS_EXACTLY_SM_110 CU2HIP_TARGET_HOLDS
#endif
#if CU2HIP_TARGET_ARCH >= 1200
#define NV_PROVIDES_SM_120 CU2HIP_TARGET_HOLDS
#endif
#if CU2HIP_TARGET_ARCH == 1200
#define NV_IS_EXACTLY_SM_120 CU2HIP_TARGET_HOLDS
#endif

#endif
