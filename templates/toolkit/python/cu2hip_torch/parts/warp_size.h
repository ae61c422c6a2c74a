// A warp is 32 lanes for PyTorch's macros too. This follows the header that defines them.
#undef C10_WARP_SIZE
#undef C10_WARP_SIZE_STATIC
#undef C10_WARP_SIZE_LOWER_BOUND
#undef C10_WARP_SIZE_UPPER_BOUND
#define C10_WARP_SIZE 32
#define C10_WARP_SIZE_STATIC 32
#define C10_WARP_SIZE_LOWER_BOUND 32
#define C10_WARP_SIZE_UPPER_BOUND 32
