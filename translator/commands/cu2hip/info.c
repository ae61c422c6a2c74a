/* `cu2hip info`. The facts are gathered as JSON, and the table is printed from that, so the two
 * cannot differ. What a device does not report is null in one and "-" in the other. */
#include "commands/cu2hip/info.h"

#include "base/files.h"
#include "cu2hip.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_CPUS = 8192, MAX_PROCESSES = 256, LABEL_WIDTH = 32 };

static const char *const link_names[] = {
    [CU2HIP_LINK_PCIE] = "pcie",
    [CU2HIP_LINK_NVLINK] = "nvlink",
    [CU2HIP_LINK_XGMI] = "xgmi",
};

static const char *const ancestor_names[] = {
    [CU2HIP_ANCESTOR_BOARD] = "board",
    [CU2HIP_ANCESTOR_PCIE_SWITCH] = "pcie_switch",
    [CU2HIP_ANCESTOR_HOST_BRIDGE] = "host_bridge",
    [CU2HIP_ANCESTOR_NUMA_NODE] = "numa_node",
    [CU2HIP_ANCESTOR_SYSTEM] = "system",
};

/* ---- Gathering ---- */

/* Process names and paths may hold any bytes, but JSON takes only UTF-8 and a terminal obeys
 * control characters. */
static json_t *plain_text(const char *text)
{
    char plain[1024];

    if (!text || !*text)
        return json_null();
    snprintf(plain, sizeof plain, "%s", text);
    json_t *as_given = json_string(plain);
    for (char *at = plain; *at; at++) {
        unsigned char byte = (unsigned char)*at;

        if (byte < ' ' || byte == 127 || (byte > 127 && !as_given))
            *at = '?';
    }
    json_decref(as_given);
    return json_string(plain);
}

static json_t *gather_property(int device, cu2hip_property property)
{
    char text[CU2HIP_TEXT_SIZE];
    int64_t number;

    if (cu2hip_property_unit(property) == CU2HIP_UNIT_TEXT)
        return plain_text(cu2hip_device_text(device, property, text, sizeof text) ? NULL : text);
    return cu2hip_device_number(device, property, &number) ? json_null() : json_integer(number);
}

static json_t *gather_cpus(int device)
{
    static int cpus[MAX_CPUS];
    uint64_t mask[MAX_CPUS / 64];

    if (cu2hip_device_cpu_affinity(device, mask, MAX_CPUS / 64) != CU2HIP_OK)
        return json_null();
    json_t *list = json_array();
    size_t count = cu2hip_unpack_bitmask(mask, MAX_CPUS / 64, cpus, MAX_CPUS);
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, json_integer(cpus[i]));
    return list;
}

static json_t *gather_processes(int device)
{
    static cu2hip_process processes[MAX_PROCESSES];
    size_t count;

    if (cu2hip_device_processes(device, processes, MAX_PROCESSES, &count) != CU2HIP_OK)
        return json_null();
    json_t *list = json_array();
    for (size_t i = 0; i < count && i < MAX_PROCESSES; i++) {
        int64_t bytes = processes[i].memory_bytes;

        json_array_append_new(list, json_pack("{sI so so}", "pid", (json_int_t)processes[i].pid,
                                              "name", plain_text(processes[i].name), "memory_bytes",
                                              bytes < 0 ? json_null() : json_integer(bytes)));
    }
    return list;
}

static json_t *gather_peers(int device, int count)
{
    json_t *list = json_array();
    cu2hip_peer peer;

    for (int other = 0; other < count; other++)
        if (other != device && cu2hip_device_peer(device, other, &peer) == CU2HIP_OK)
            json_array_append_new(list, json_pack("{si ss? ss? sb}", "device", other, "link",
                                                  link_names[peer.link], "ancestor",
                                                  ancestor_names[peer.ancestor], "can_access",
                                                  peer.can_access));
    return list;
}

static json_t *gather_devices(void)
{
    json_t *list = json_array();
    int count = 0;

    cu2hip_device_count(&count);
    for (int index = 0; index < count; index++) {
        json_t *device = json_pack("{si}", "index", index);

        for (cu2hip_property property = 0; cu2hip_property_name(property); property++)
            json_object_set_new(device, cu2hip_property_name(property),
                                gather_property(index, property));
        json_object_set_new(device, "cpu_affinity", gather_cpus(index));
        json_object_set_new(device, "processes", gather_processes(index));
        json_object_set_new(device, "peers", gather_peers(index, count));
        json_array_append_new(list, device);
    }
    return list;
}

static json_t *gather_versions(void)
{
    json_t *versions = json_object();
    cu2hip_version version;

    for (cu2hip_component component = 0; cu2hip_component_name(component); component++) {
        cu2hip_get_version(component, &version);
        json_object_set_new(versions, cu2hip_component_name(component),
                            json_pack("{si si si so}", "major", version.major, "minor",
                                      version.minor, "patch", version.patch, "text",
                                      plain_text(version.text)));
    }
    return versions;
}

static json_t *gather_reasons(void)
{
    json_t *reasons = json_object();

    for (cu2hip_vendor vendor = CU2HIP_VENDOR_NVIDIA; vendor <= CU2HIP_VENDOR_AMD; vendor++)
        if (cu2hip_vendor_reason(vendor))
            json_object_set_new(reasons, cu2hip_vendor_name(vendor),
                                plain_text(cu2hip_vendor_reason(vendor)));
    return reasons;
}

/* ---- The table ---- */

/* The unit goes with the value, so it is cut from the label. */
static void print_label(const char *name, bool ends_with_unit)
{
    const char *end = ends_with_unit ? strrchr(name, '_') : name + strlen(name);

    fputs("  ", stdout);
    for (const char *at = name; at < end; at++)
        putchar(*at == '_' ? ' ' : *at);
    printf("%*s", LABEL_WIDTH - (int)(end - name), "");
}

static const char *text_of(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));

    return text ? text : "-";
}

static json_int_t number_of(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

static void print_number(json_int_t number, cu2hip_unit unit)
{
    char bytes[16];

    switch (unit) {
    case CU2HIP_UNIT_ID:
        printf("0x%04llx\n", number);
        break;
    case CU2HIP_UNIT_BYTES:
        puts(cu2hip_format_bytes((uint64_t)number, bytes, sizeof bytes));
        break;
    case CU2HIP_UNIT_KHZ:
        printf("%lld MHz\n", number / 1000);
        break;
    case CU2HIP_UNIT_PERCENT:
        printf("%lld %%\n", number);
        break;
    case CU2HIP_UNIT_MILLICELSIUS:
    case CU2HIP_UNIT_MILLIWATTS:
        printf("%.1f %s\n", (double)number / 1000, unit == CU2HIP_UNIT_MILLIWATTS ? "W" : "C");
        break;
    default:
        printf("%lld\n", number);
    }
}

static void print_properties(const json_t *device)
{
    for (cu2hip_property property = 0; cu2hip_property_name(property); property++) {
        const char *name = cu2hip_property_name(property);
        cu2hip_unit unit = cu2hip_property_unit(property);

        print_label(name, unit >= CU2HIP_UNIT_BYTES);
        if (json_is_integer(json_object_get(device, name)))
            print_number(number_of(device, name), unit);
        else
            puts(text_of(device, name));
    }
}

static json_int_t cpu_at(const json_t *cpus, size_t index)
{
    return json_integer_value(json_array_get(cpus, index));
}

static void print_cpus(const json_t *cpus)
{
    size_t count = json_array_size(cpus);

    print_label("cpu_affinity", false);
    for (size_t first = 0, last = 0; first < count; first = ++last) {
        while (last + 1 < count && cpu_at(cpus, last + 1) == cpu_at(cpus, last) + 1)
            last++;
        printf("%s%lld", first ? "," : "", cpu_at(cpus, first));
        if (last > first)
            printf("-%lld", cpu_at(cpus, last));
    }
    puts(count ? "" : "-");
}

static void print_process(const json_t *process)
{
    print_label("process", false);
    printf("%lld %s, ", number_of(process, "pid"), text_of(process, "name"));
    if (json_is_integer(json_object_get(process, "memory_bytes")))
        print_number(number_of(process, "memory_bytes"), CU2HIP_UNIT_BYTES);
    else
        puts("-");
}

static void print_peer(const json_t *peer)
{
    print_label("peer", false);
    printf("device %lld, link %s, same %s, %s\n", number_of(peer, "device"), text_of(peer, "link"),
           text_of(peer, "ancestor"),
           json_is_true(json_object_get(peer, "can_access")) ? "accessible" : "not accessible");
}

static void print_each(const json_t *list, void (*print)(const json_t *))
{
    for (size_t i = 0; i < json_array_size(list); i++)
        print(json_array_get(list, i));
}

static void print_device(const json_t *device)
{
    printf("\ndevice %lld\n", number_of(device, "index"));
    print_properties(device);
    print_cpus(json_object_get(device, "cpu_affinity"));
    print_each(json_object_get(device, "processes"), print_process);
    print_each(json_object_get(device, "peers"), print_peer);
}

static void print_table(const json_t *facts)
{
    json_t *reasons = json_object_get(facts, "passed_over");
    json_t *versions = json_object_get(facts, "versions");
    json_t *devices = json_object_get(facts, "devices");

    printf("backend: %s\n", text_of(facts, "backend"));
    for (void *at = json_object_iter(reasons); at; at = json_object_iter_next(reasons, at))
        printf("passed over %s: %s\n", json_object_iter_key(at),
               json_string_value(json_object_iter_value(at)));
    if (json_array_size(devices) == 0)
        return;
    puts("\nversions");
    for (void *at = json_object_iter(versions); at; at = json_object_iter_next(versions, at)) {
        print_label(json_object_iter_key(at), false);
        puts(text_of(json_object_iter_value(at), "text"));
    }
    print_each(devices, print_device);
}

static bool print_facts(cu2hip_vendor backend, bool as_json)
{
    json_t *facts =
        json_pack("{ss so so so}", "backend", cu2hip_vendor_name(backend), "passed_over",
                  gather_reasons(), "versions", gather_versions(), "devices", gather_devices());

    if (as_json) {
        json_dumpf(facts, stdout, JSON_INDENT(2));
        putchar('\n');
    } else {
        print_table(facts);
    }
    json_decref(facts);
    return (fflush(stdout) == 0 && !ferror(stdout)) || complain("cannot write to standard output");
}

int run_info(int argc, char **argv)
{
    bool as_json = argc == 2 && !strcmp(argv[1], "--json");
    cu2hip_vendor backend;

    if (argc > 1 && !as_json) {
        complain("usage: cu2hip info [--json]");
        return EXIT_TROUBLE;
    }
    if (cu2hip_get_backend(&backend) != CU2HIP_OK) {
        complain("%s", cu2hip_last_error());
        return EXIT_TROUBLE;
    }
    return print_facts(backend, as_json) ? EXIT_SUCCESS : EXIT_TROUBLE;
}
