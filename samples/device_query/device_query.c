/* Prints all that libcu2hip knows of each GPU, and checks that each can hold and return bytes. */
#include "../with_runtime.h"

#include <inttypes.h>
#include <string.h>

static void print_versions(void)
{
    cu2hip_version version;

    for (cu2hip_component component = 0; cu2hip_component_name(component); component++)
        if (cu2hip_get_version(component, &version) == CU2HIP_OK)
            printf("%s: %s\n", cu2hip_component_name(component), version.text);
}

static void print_property(int device, cu2hip_property property)
{
    char text[CU2HIP_TEXT_SIZE];
    int64_t number;
    cu2hip_status status;

    if (cu2hip_property_unit(property) == CU2HIP_UNIT_TEXT) {
        status = cu2hip_device_text(device, property, text, sizeof text);
    } else {
        status = cu2hip_device_number(device, property, &number);
        snprintf(text, sizeof text, "%" PRId64, number);
    }
    printf("  %s: %s\n", cu2hip_property_name(property),
           status == CU2HIP_OK ? text : cu2hip_status_text(status));
}

static bool returns_what_it_is_given(int device)
{
    const char sent[] = "there and back";
    char received[sizeof sent] = "";
    void *memory;

    check(cu2hip_device_set(device));
    check(cu2hip_mem_alloc(&memory, sizeof sent, CU2HIP_MEMORY_DEFAULT));
    check(cu2hip_mem_copy(memory, sent, sizeof sent));
    check(cu2hip_mem_copy(received, memory, sizeof sent));
    check(cu2hip_mem_free(memory));
    return !memcmp(sent, received, sizeof sent);
}

int main(void)
{
    cu2hip_vendor vendor;
    int count;

    check(cu2hip_device_set(0)); /* with no GPU, this says why */
    check(cu2hip_get_backend(&vendor));
    check(cu2hip_device_count(&count));
    printf("backend: %s\n", cu2hip_vendor_name(vendor));
    print_versions();
    for (int device = 0; device < count; device++) {
        printf("device %d\n", device);
        for (cu2hip_property property = 0; cu2hip_property_name(property); property++)
            print_property(device, property);
        if (!returns_what_it_is_given(device)) {
            fprintf(stderr, "device %d returned other bytes than it was given\n", device);
            return EXIT_FAILURE;
        }
    }
    return EXIT_SUCCESS;
}
