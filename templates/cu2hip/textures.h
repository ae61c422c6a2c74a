// The texture fetches that HIP gets wrong: it gathers the wrong component, ignores the level of a
// layered texture and one gradient of a 3D one, and some of its forms with a pointer do not
// compile.
#ifndef CU2HIP_TEXTURES_H
#define CU2HIP_TEXTURES_H

#include "portable.h"

#ifdef __HIP__

namespace cu2hip
{

typedef __attribute__((address_space(4))) unsigned *Descriptor;
typedef HIP_vector_type<float, 2>::Native_vec_ Floats2;
typedef HIP_vector_type<float, 4>::Native_vec_ Floats4;

CU2HIP_ON_DEVICE Descriptor image_of(const void *object)
{
    return (Descriptor)object;
}

CU2HIP_ON_DEVICE Descriptor sampler_of(hipTextureObject_t texture)
{
    return image_of(texture) + HIP_SAMPLER_OBJECT_OFFSET_DWORD;
}

} // namespace cu2hip

// HIP's __hip_img_chk__ refuses a call on the GPUs that have no texture unit.
#define CU2HIP_FETCH(Result) template <class Texel> __hip_img_chk__ CU2HIP_ON_DEVICE Result
#define CU2HIP_SAMPLE(how, ...)                                                                    \
    __hipMapFrom<Texel>(                                                                           \
        __ockl_image_##how(cu2hip::image_of(texture), cu2hip::sampler_of(texture), __VA_ARGS__))

CU2HIP_FETCH(Texel)
tex2Dgather(hipTextureObject_t texture, float x, float y, int component = 0) CU2HIP_PREFERRED
{
    const cu2hip::Floats2 at = {x, y};
    return component == 0   ? CU2HIP_SAMPLE(gather4r_2D, at)
           : component == 1 ? CU2HIP_SAMPLE(gather4g_2D, at)
           : component == 2 ? CU2HIP_SAMPLE(gather4b_2D, at)
                            : CU2HIP_SAMPLE(gather4a_2D, at);
}

CU2HIP_FETCH(Texel)
tex1DLayeredLod(hipTextureObject_t texture, float x, int layer, float level) CU2HIP_PREFERRED
{
    return CU2HIP_SAMPLE(sample_lod_1Da, cu2hip::Floats2{x, float(layer)}, level);
}

CU2HIP_FETCH(Texel)
tex2DLayeredLod(hipTextureObject_t texture, float x, float y, int layer,
                float level) CU2HIP_PREFERRED
{
    return CU2HIP_SAMPLE(sample_lod_2Da, cu2hip::Floats4{x, y, float(layer), 0}, level);
}

CU2HIP_FETCH(Texel)
tex3DGrad(hipTextureObject_t texture, float x, float y, float z, float4 along_x,
          float4 along_y) CU2HIP_PREFERRED
{
    return CU2HIP_SAMPLE(sample_grad_3D, cu2hip::Floats4{x, y, z, 0},
                         cu2hip::from_bits<cu2hip::Floats4>(along_x),
                         cu2hip::from_bits<cu2hip::Floats4>(along_y));
}

CU2HIP_FETCH(Texel)
tex2DGrad(hipTextureObject_t texture, float x, float y, float2 along_x,
          float2 along_y) CU2HIP_PREFERRED
{
    return CU2HIP_SAMPLE(sample_grad_2D, cu2hip::Floats2{x, y},
                         cu2hip::from_bits<cu2hip::Floats2>(along_x),
                         cu2hip::from_bits<cu2hip::Floats2>(along_y));
}

CU2HIP_FETCH(Texel)
tex2DLayeredGrad(hipTextureObject_t texture, float x, float y, int layer, float2 along_x,
                 float2 along_y) CU2HIP_PREFERRED
{
    return CU2HIP_SAMPLE(sample_grad_2Da, cu2hip::Floats4{x, y, float(layer), 0},
                         cu2hip::from_bits<cu2hip::Floats2>(along_x),
                         cu2hip::from_bits<cu2hip::Floats2>(along_y));
}

#define CU2HIP_THROUGH_POINTER(name, arguments, ...)                                               \
    CU2HIP_FETCH(void)                                                                             \
    name(Texel *result, hipTextureObject_t texture, __VA_ARGS__) CU2HIP_PREFERRED                  \
    {                                                                                              \
        *result = name<Texel> arguments;                                                           \
    }

CU2HIP_THROUGH_POINTER(tex2DLayered, (texture, x, y, layer), float x, float y, int layer)
CU2HIP_THROUGH_POINTER(tex2Dgather, (texture, x, y, component), float x, float y, int component = 0)
CU2HIP_THROUGH_POINTER(tex1DLayeredLod, (texture, x, layer, level), float x, int layer, float level)
CU2HIP_THROUGH_POINTER(tex2DLayeredLod, (texture, x, y, layer, level), float x, float y, int layer,
                       float level)
CU2HIP_THROUGH_POINTER(tex3DGrad, (texture, x, y, z, along_x, along_y), float x, float y, float z,
                       float4 along_x, float4 along_y)
CU2HIP_THROUGH_POINTER(tex2DGrad, (texture, x, y, along_x, along_y), float x, float y,
                       float2 along_x, float2 along_y)
CU2HIP_THROUGH_POINTER(tex2DLayeredGrad, (texture, x, y, layer, along_x, along_y), float x, float y,
                       int layer, float2 along_x, float2 along_y)

#undef CU2HIP_FETCH
#undef CU2HIP_SAMPLE
#undef CU2HIP_THROUGH_POINTER

#endif
#endif
