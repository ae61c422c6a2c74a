#include "survey/vectors.h"

bool is_vector_name(Str name)
{
    if (str_ends_with(name, "Complex"))
        return str_is_one_of(name,
                             "cuComplex cuFloatComplex cuDoubleComplex cufftComplex "
                             "cufftDoubleComplex hipComplex hipFloatComplex hipDoubleComplex");
    if (str_ends_with(name, "4_16a") || str_ends_with(name, "4_32a"))
        name.length -= strlen("_16a");
    if (name.length < 4 || name.data[name.length - 1] < '1' || name.data[name.length - 1] > '4')
        return false;
    name.length--;
    return str_is_one_of(name, "char uchar short ushort int uint long ulong longlong ulonglong "
                               "float double");
}
