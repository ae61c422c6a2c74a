#include "base/files.h"

int main(void)
{
    complain("the command line is not built yet");
    return EXIT_TROUBLE;
}
