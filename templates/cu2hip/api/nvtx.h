/* NVTX's ranges and marks, sent to ROCTx. As with NVTX nothing need be linked: the references are
 * weak, and reach ROCTx when a profiler loads it or the program is linked with it. ROCTx has no
 * domains, colours, payloads or names for objects, so those are accepted and dropped. NVTX's names
 * stay. */
#ifndef CU2HIP_API_NVTX_H
#define CU2HIP_API_NVTX_H

#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif
/* Under names of our own, so that roctx.h may be included too. */
void cu2hip_roctx_mark(const char *) __asm__("roctxMarkA") __attribute__((weak));
int cu2hip_roctx_push(const char *) __asm__("roctxRangePushA") __attribute__((weak));
int cu2hip_roctx_pop(void) __asm__("roctxRangePop") __attribute__((weak));
uint64_t cu2hip_roctx_start(const char *) __asm__("roctxRangeStartA") __attribute__((weak));
void cu2hip_roctx_stop(uint64_t) __asm__("roctxRangeStop") __attribute__((weak));
#ifdef __cplusplus
}
#endif

#define NVTX_VERSION 3
#define NVTX_NO_PUSH_POP_TRACKING (-2)
#define NVTX_EVENT_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(nvtxEventAttributes_t))

typedef uint64_t nvtxRangeId_t;
typedef const struct cu2hip_nvtx_domain *nvtxDomainHandle_t;
typedef const struct cu2hip_nvtx_string *nvtxStringHandle_t; /* Points at a copy of the text. */

typedef enum nvtxColorType_t {
    NVTX_COLOR_UNKNOWN = 0,
    NVTX_COLOR_ARGB = 1,
} nvtxColorType_t;

typedef enum nvtxMessageType_t {
    NVTX_MESSAGE_UNKNOWN = 0,
    NVTX_MESSAGE_TYPE_ASCII = 1,
    NVTX_MESSAGE_TYPE_UNICODE = 2,
    NVTX_MESSAGE_TYPE_REGISTERED = 3,
} nvtxMessageType_t;

typedef enum nvtxPayloadType_t {
    NVTX_PAYLOAD_UNKNOWN = 0,
    NVTX_PAYLOAD_TYPE_UNSIGNED_INT64 = 1,
    NVTX_PAYLOAD_TYPE_INT64 = 2,
    NVTX_PAYLOAD_TYPE_DOUBLE = 3,
    NVTX_PAYLOAD_TYPE_UNSIGNED_INT32 = 4,
    NVTX_PAYLOAD_TYPE_INT32 = 5,
    NVTX_PAYLOAD_TYPE_FLOAT = 6,
} nvtxPayloadType_t;

typedef union nvtxMessageValue_t {
    const char *ascii;
    const wchar_t *unicode;
    nvtxStringHandle_t registered;
} nvtxMessageValue_t;

typedef struct nvtxEventAttributes_t {
    uint16_t version, size;
    uint32_t category;
    int32_t colorType;
    uint32_t color;
    int32_t payloadType, reserved0;
    union {
        uint64_t ullValue;
        int64_t llValue;
        double dValue;
        uint32_t uiValue;
        int32_t iValue;
        float fValue;
    } payload;
    int32_t messageType;
    nvtxMessageValue_t message;
} nvtxEventAttributes_t;

static inline void nvtxMarkA(const char *text)
{
    if (cu2hip_roctx_mark)
        cu2hip_roctx_mark(text);
}

static inline int nvtxRangePushA(const char *text)
{
    return cu2hip_roctx_push ? cu2hip_roctx_push(text) : NVTX_NO_PUSH_POP_TRACKING;
}

static inline int nvtxRangePop(void)
{
    return cu2hip_roctx_pop ? cu2hip_roctx_pop() : NVTX_NO_PUSH_POP_TRACKING;
}

static inline nvtxRangeId_t nvtxRangeStartA(const char *text)
{
    return cu2hip_roctx_start ? cu2hip_roctx_start(text) : 0;
}

static inline void nvtxRangeEnd(nvtxRangeId_t range)
{
    if (cu2hip_roctx_stop)
        cu2hip_roctx_stop(range);
}

/* A wide text as ASCII, with '?' for each other character. */
typedef struct cu2hip_nvtx_narrow {
    char text[256];
} cu2hip_nvtx_narrow;

static inline const char *cu2hip_nvtx_narrowed(const wchar_t *wide, cu2hip_nvtx_narrow *narrow)
{
    size_t length = 0;
    for (; wide[length] && length + 1 < sizeof narrow->text; length++)
        narrow->text[length] = wide[length] > 0 && wide[length] < 128 ? (char)wide[length] : '?';
    narrow->text[length] = '\0';
    return narrow->text;
}

static inline const char *cu2hip_nvtx_text(const nvtxEventAttributes_t *event,
                                           cu2hip_nvtx_narrow *narrow)
{
    if (event->messageType == NVTX_MESSAGE_UNKNOWN || !event->message.ascii)
        return "";
    if (event->messageType == NVTX_MESSAGE_TYPE_UNICODE)
        return cu2hip_nvtx_narrowed(event->message.unicode, narrow);
    return event->message.ascii;
}

static inline void nvtxMarkW(const wchar_t *text)
{
    cu2hip_nvtx_narrow narrow;
    nvtxMarkA(cu2hip_nvtx_narrowed(text, &narrow));
}

static inline int nvtxRangePushW(const wchar_t *text)
{
    cu2hip_nvtx_narrow narrow;
    return nvtxRangePushA(cu2hip_nvtx_narrowed(text, &narrow));
}

static inline nvtxRangeId_t nvtxRangeStartW(const wchar_t *text)
{
    cu2hip_nvtx_narrow narrow;
    return nvtxRangeStartA(cu2hip_nvtx_narrowed(text, &narrow));
}

static inline void nvtxMarkEx(const nvtxEventAttributes_t *event)
{
    cu2hip_nvtx_narrow narrow;
    nvtxMarkA(cu2hip_nvtx_text(event, &narrow));
}

static inline int nvtxRangePushEx(const nvtxEventAttributes_t *event)
{
    cu2hip_nvtx_narrow narrow;
    return nvtxRangePushA(cu2hip_nvtx_text(event, &narrow));
}

static inline nvtxRangeId_t nvtxRangeStartEx(const nvtxEventAttributes_t *event)
{
    cu2hip_nvtx_narrow narrow;
    return nvtxRangeStartA(cu2hip_nvtx_text(event, &narrow));
}

/* Registered strings last as long as the program, and are kept only for a profiler. */
static inline nvtxStringHandle_t nvtxDomainRegisterStringA(nvtxDomainHandle_t domain,
                                                           const char *text)
{
    void *copy = cu2hip_roctx_mark ? malloc(strlen(text) + 1) : NULL;
    (void)domain;
    return (nvtxStringHandle_t)(copy ? memcpy(copy, text, strlen(text) + 1) : NULL);
}

static inline nvtxDomainHandle_t cu2hip_nvtx_domain_for(const void *name)
{
    (void)name;
    return NULL;
}

#define nvtxMark nvtxMarkA
#define nvtxRangePush nvtxRangePushA
#define nvtxRangeStart nvtxRangeStartA
#define nvtxDomainRegisterString nvtxDomainRegisterStringA
#define nvtxDomainCreate cu2hip_nvtx_domain_for
#define nvtxDomainCreateA cu2hip_nvtx_domain_for
#define nvtxDomainCreateW cu2hip_nvtx_domain_for
#define nvtxDomainDestroy(domain) ((void)(domain))
#define nvtxDomainMarkEx(domain, event) ((void)(domain), nvtxMarkEx(event))
#define nvtxDomainRangePushEx(domain, event) ((void)(domain), nvtxRangePushEx(event))
#define nvtxDomainRangePop(domain) ((void)(domain), nvtxRangePop())
#define nvtxDomainRangeStartEx(domain, event) ((void)(domain), nvtxRangeStartEx(event))
#define nvtxDomainRangeEnd(domain, range) ((void)(domain), nvtxRangeEnd(range))
#define nvtxInitialize(reserved) ((void)(reserved))

#define CU2HIP_NVTX_NAME(object, name) ((void)(object), (void)(name))
#define CU2HIP_NVTX_NAME_IN(domain, object, name) ((void)(domain), CU2HIP_NVTX_NAME(object, name))
#define nvtxNameCategory CU2HIP_NVTX_NAME
#define nvtxNameCategoryA CU2HIP_NVTX_NAME
#define nvtxNameCategoryW CU2HIP_NVTX_NAME
#define nvtxNameOsThread CU2HIP_NVTX_NAME
#define nvtxNameOsThreadA CU2HIP_NVTX_NAME
#define nvtxNameOsThreadW CU2HIP_NVTX_NAME
#define nvtxNameCuContext CU2HIP_NVTX_NAME
#define nvtxNameCuContextA CU2HIP_NVTX_NAME
#define nvtxNameCuContextW CU2HIP_NVTX_NAME
#define nvtxNameCuDevice CU2HIP_NVTX_NAME
#define nvtxNameCuDeviceA CU2HIP_NVTX_NAME
#define nvtxNameCuDeviceW CU2HIP_NVTX_NAME
#define nvtxNameCuEvent CU2HIP_NVTX_NAME
#define nvtxNameCuEventA CU2HIP_NVTX_NAME
#define nvtxNameCuEventW CU2HIP_NVTX_NAME
#define nvtxNameCuStream CU2HIP_NVTX_NAME
#define nvtxNameCuStreamA CU2HIP_NVTX_NAME
#define nvtxNameCuStreamW CU2HIP_NVTX_NAME
#define nvtxNameCudaDevice CU2HIP_NVTX_NAME
#define nvtxNameCudaDeviceA CU2HIP_NVTX_NAME
#define nvtxNameCudaDeviceW CU2HIP_NVTX_NAME
#define nvtxNameCudaEvent CU2HIP_NVTX_NAME
#define nvtxNameCudaEventA CU2HIP_NVTX_NAME
#define nvtxNameCudaEventW CU2HIP_NVTX_NAME
#define nvtxNameCudaStream CU2HIP_NVTX_NAME
#define nvtxNameCudaStreamA CU2HIP_NVTX_NAME
#define nvtxNameCudaStreamW CU2HIP_NVTX_NAME
#define nvtxDomainNameCategory CU2HIP_NVTX_NAME_IN
#define nvtxDomainNameCategoryA CU2HIP_NVTX_NAME_IN
#define nvtxDomainNameCategoryW CU2HIP_NVTX_NAME_IN

#endif
