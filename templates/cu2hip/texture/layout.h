/* What a texture or surface object points to. The host fills it in, and kernels read it. */
#ifndef CU2HIP_TEXTURE_LAYOUT_H
#define CU2HIP_TEXTURE_LAYOUT_H

/* How a texel is stored and read: one of the first three, and the sizes, and any of the rest. */
enum {
    CU2HIP_TEXEL_SIGNED = 1,
    CU2HIP_TEXEL_UNSIGNED = 2,
    CU2HIP_TEXEL_FLOAT = 4,
    CU2HIP_TEXEL_NORMALIZED = 8,
    CU2HIP_TEXEL_SRGB = 16
};
#define CU2HIP_TEXEL_SIZES(channel_bytes, channels) ((channel_bytes) << 8 | (channels) << 16)
#define CU2HIP_CHANNEL_BYTES(format) ((format) >> 8 & 0xff)
#define CU2HIP_CHANNELS(format) ((format) >> 16)
#define CU2HIP_TEXEL_BYTES(format) (CU2HIP_CHANNEL_BYTES(format) * CU2HIP_CHANNELS(format))

/* As CUDA numbers them. */
enum { CU2HIP_WRAP, CU2HIP_CLAMP, CU2HIP_MIRROR, CU2HIP_BORDER };

enum { CU2HIP_MOST_LEVELS = 18 };

/* One mipmap level. No size is 0, and `depth` counts slices, layers or faces. */
typedef struct cu2hip_image {
    unsigned long long address;
    unsigned pitch, width, height, depth;
} cu2hip_image;

typedef struct cu2hip_texture {
    unsigned border[4] __attribute__((aligned(16))); /* A texel. */
    unsigned format;

    /* The format again if the first level is all that a fetch needs, and else 0: one comparison
     * then chooses the short way. `row_format` is for a fetch that has no y. */
    unsigned plain_format, row_format;

    unsigned linear_width; /* 0 but over linear memory. */
    int address_mode[3];
    int is_filtered, is_normalized, blends_levels, is_seamless;
    int least_lod, most_lod, lod_bias; /* In 256ths of a level. */
    int most_stretch;                  /* The logarithm of the most samples in a row, in 256ths. */
    int haste; /* How much faster one level gives way to the next, in eighths. */
    cu2hip_image levels[CU2HIP_MOST_LEVELS];
} cu2hip_texture;

#endif
