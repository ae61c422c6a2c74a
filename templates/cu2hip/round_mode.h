// cudaRoundMode.
#ifndef CU2HIP_ROUND_MODE_H
#define CU2HIP_ROUND_MODE_H

enum cu2hipRoundMode { cu2hipRoundNearest, cu2hipRoundZero, cu2hipRoundPosInf, cu2hipRoundMinInf };

#endif
