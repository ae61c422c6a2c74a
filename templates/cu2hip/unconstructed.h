// Room in shared memory for an object whose type has a constructor or a destructor.
//
// nvcc accepts such a __shared__ variable and runs neither. Clang accepts only those for which
// there is nothing to run, and a union does not construct its members.
#ifndef CU2HIP_UNCONSTRUCTED_H
#define CU2HIP_UNCONSTRUCTED_H
#ifdef __HIP__

extern "C++" {
namespace cu2hip
{

template <class Object> union Unconstructed {
    Object value;

    __attribute__((device)) Unconstructed() {}
    __attribute__((device)) ~Unconstructed() {}
};

} // namespace cu2hip
}

#endif // __HIP__
#endif
