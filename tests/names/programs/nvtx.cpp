// NVTX reaches ROCTx where that is linked. The fake has no roctxRangeStartA, which must be
// harmless.
#include <nvtx3/nvToolsExt.h>
#include <nvtx3/nvtx3.hpp>

static void annotated()
{
    NVTX3_FUNC_RANGE();
    nvtx3::mark(nvtx3::rgb{1, 2, 3}, "coloured", nvtx3::payload{4});
}

int main()
{
    nvtxRangePush("plain");
    nvtxMarkW(L"wid\u00e9");
    nvtxRangePop();
    const nvtxDomainHandle_t domain = nvtxDomainCreateA("ours");
    nvtxEventAttributes_t event = {};
    event.messageType = NVTX_MESSAGE_TYPE_ASCII;
    event.message.ascii = "in a domain";
    nvtxDomainMarkEx(domain, &event);
    nvtxRangeEnd(nvtxRangeStartA("unrecorded"));
    nvtxNameOsThread(1, "main");
    annotated();
}
