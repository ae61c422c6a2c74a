/* ROCm's headers ask which vendor they are for, and only a HIP compiler tells them. */
#ifndef CU2HIP_PLATFORM_H
#define CU2HIP_PLATFORM_H

#ifndef __HIP_PLATFORM_AMD__
#define __HIP_PLATFORM_AMD__ 1
#endif

#endif
