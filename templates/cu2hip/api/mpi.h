/* Whether MPI takes device pointers. Open MPI has a query for ROCm from release 5, and MPICH has
 * one under another name. This follows <mpi.h>. */
#ifndef CU2HIP_API_MPI_H
#define CU2HIP_API_MPI_H

#if defined(MPICH_VERSION)
#define MPIX_Query_rocm_support MPIX_Query_hip_support
#elif defined(OMPI_MAJOR_VERSION) && OMPI_MAJOR_VERSION < 5
#define MPIX_Query_rocm_support() 0
#endif

#endif
