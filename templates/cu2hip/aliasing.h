// A type whose accesses may touch memory that is also used under other types. nvcc allows for that
// everywhere in device code; clang does where it is told to.
#ifndef CU2HIP_ALIASING_H
#define CU2HIP_ALIASING_H

namespace cu2hip
{

template <class Type> struct Aliasing {
#ifdef __clang__
    typedef Type __attribute__((may_alias)) type;
#else
    typedef Type type; // It compiles no device code, and warns of the attribute on a class.
#endif
};

} // namespace cu2hip

template <class Type> using cu2hip_aliasing = typename cu2hip::Aliasing<Type>::type;

#endif
