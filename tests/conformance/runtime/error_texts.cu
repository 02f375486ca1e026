// The name and the text of each error that a learner can meet.
#include "../support/check.h"

int main(void) {
    static const int codes[] = {0,   1,   2,   3,   4,   9,   12,  13,  17,  21,  35,
                                98,  100, 101, 209, 218, 400, 401, 600, 700, 701, 702,
                                710, 712, 713, 714, 715, 716, 717, 719, 800, 801, 900,
                                901, 902, 903, 904, 905, 906, 907, 910, 999, 997};
    for (const int code : codes) {
        printf("%d\t%s\t%s\n", code, cudaGetErrorName((cudaError_t)code),
               cudaGetErrorString((cudaError_t)code));
    }
    return 0;
}
