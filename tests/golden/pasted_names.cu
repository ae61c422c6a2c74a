// One prefix serves every use of EVENT. API needs aliases, since not all its names are twins.
#define EVENT(name) cudaEvent##name
#define API(name) cuda##name
#define JOIN(a, b) a##b
#define CHECKED(call) call##_checked

static int cudaFree_checked(void *memory) { return cudaFree(memory) == cudaSuccess; }

int main()
{
    EVENT(_t) done;
    API(DeviceProp) properties;
    EVENT(Create)(&done);
    API(GetDeviceProperties)(&properties, 0);
    JOIN(cudaDevice, Synchronize)();
    return CHECKED(cudaFree)(nullptr);
}
