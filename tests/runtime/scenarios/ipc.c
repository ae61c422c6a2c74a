/* Memory shared between two processes, and handles that must be refused. */
#include "hash.h"
#include "scenario.h"

#include <unistd.h>

enum { BLOCK_SIZE = 4 << 20, OFFSET = (1 << 20) + 24, HANDLE_ROOM = 256 };

typedef struct {
    char interior[HANDLE_ROOM];
    char base[HANDLE_ROOM];
    char raw[HANDLE_ROOM];
    size_t raw_offset;
} Message;

static void expect_text(const void *device, const char *expected)
{
    char text[16] = "";

    OK(cu2hip_mem_copy(text, device, strlen(expected)));
    EXPECT(!strcmp(text, expected));
}

static void import(void *channel)
{
    const int *ends = channel;
    Message message;
    char *interior;
    char *base;

    close(ends[1]);
    EXPECT(read(ends[0], &message, sizeof message) == sizeof message);
    OK(cu2hip_ipc_open_raw(message.raw, cu2hip_ipc_raw_handle_size(), (void **)&base));
    expect_text(base + message.raw_offset, "ping");
    OK(cu2hip_ipc_close(base));

    OK(cu2hip_ipc_open(message.interior, cu2hip_ipc_handle_size(), (void **)&interior));
    OK(cu2hip_ipc_open(message.base, cu2hip_ipc_handle_size(), (void **)&base));
    EXPECT(interior == base + OFFSET);
    OK(cu2hip_ipc_close(base));
    /* The other open keeps the mapping. */
    expect_text(interior, "ping");
    OK(cu2hip_mem_copy(interior, "pong", 4));
    OK(cu2hip_ipc_close(interior));
    FAILS(cu2hip_ipc_close(interior), INVALID_ARGUMENT, "not from an open handle");
}

void shared_memory(void)
{
    Message message = {0};
    int ends[2];

    EXPECT(pipe(ends) == 0);
    int child = start_child(import, ends);
    char *block = allocate(BLOCK_SIZE);
    OK(cu2hip_mem_set(block, 0, BLOCK_SIZE));
    OK(cu2hip_mem_copy(block + OFFSET, "ping", 4));
    OK(cu2hip_ipc_export(block + OFFSET, message.interior, HANDLE_ROOM));
    OK(cu2hip_ipc_export(block, message.base, HANDLE_ROOM));
    OK(cu2hip_ipc_export_raw(block + OFFSET, message.raw, HANDLE_ROOM, &message.raw_offset));
    EXPECT(message.raw_offset == OFFSET && cu2hip_ipc_raw_handle_size() == 64);
    EXPECT(write(ends[1], &message, sizeof message) == sizeof message);
    expect_child_succeeded(child);
    expect_text(block + OFFSET, "pong");
    OK(cu2hip_mem_free(block));
}

static void expect_any_damage_refused(char *handle, size_t size)
{
    void *pointer;

    for (size_t length = 0; length < size; length++) {
        /* A buffer of just that length lets ASan see a read beyond it. */
        char *cut = malloc(length + !length);

        memcpy(cut, handle, length);
        FAILS(cu2hip_ipc_open(cut, length, &pointer), INVALID_HANDLE, "truncated");
        free(cut);
    }
    for (size_t i = 0; i < size; i++) {
        const char *words = i < 8 ? "not from cu2hip_ipc_export" : i < 12 ? "version" : "damaged";

        handle[i] ^= 4;
        FAILS(cu2hip_ipc_open(handle, size, &pointer), INVALID_HANDLE, words);
        handle[i] ^= 4;
    }
}

void bad_handles(void)
{
    const size_t size = cu2hip_ipc_handle_size();
    char *block = allocate(BLOCK_SIZE);
    char handle[HANDLE_ROOM];
    char raw[HANDLE_ROOM] = "";
    size_t offset;
    void *pointer;

    FAILS(cu2hip_ipc_export(block, handle, 64), INVALID_ARGUMENT, "the buffer has 64");
    FAILS(cu2hip_ipc_export(handle, handle, size), INVALID_ARGUMENT, "not device memory");
    OK(cu2hip_ipc_export(block, handle, size));
    OK(cu2hip_ipc_export_raw(block, raw, sizeof raw, &offset));
    FAILS(cu2hip_ipc_open(handle, size, &pointer), INVALID_HANDLE, "this same process");
    FAILS(cu2hip_ipc_open(raw, 64, &pointer), INVALID_HANDLE, "cu2hip_ipc_open_raw");
    FAILS(cu2hip_ipc_open_raw(handle, size, &pointer), INVALID_HANDLE, "not raw");
    FAILS(cu2hip_ipc_open_raw(raw, 63, &pointer), INVALID_HANDLE, "truncated");
    FAILS(cu2hip_ipc_open_raw(raw, 64, &pointer), INVALID_HANDLE, "a process with another id");
    expect_any_damage_refused(handle, size);
    OK(cu2hip_mem_free(block));
}

static size_t draw(uint64_t *state, size_t limit)
{
    *state = hash_bytes(state, sizeof *state);
    return (size_t)(*state >> 32) % limit;
}

/* Seeded damage, of which half is under a fresh checksum and so reaches the later checks. */
void fuzzed_handles(void)
{
    enum { ROUNDS = 50000, MOST_CHANGES = 6 };
    const size_t size = cu2hip_ipc_handle_size(), sealed = size - sizeof(uint64_t);
    char *block = allocate(BLOCK_SIZE);
    char sound[HANDLE_ROOM] = "";
    uint64_t state = 1;
    int foreign = 0;

    OK(cu2hip_ipc_export(block, sound, size));
    for (int round = 0; round < ROUNDS; round++) {
        const size_t length = round % 4 == 1 ? 1 + draw(&state, HANDLE_ROOM) : size;
        char *handle = malloc(length);
        void *pointer = block;

        EXPECT(handle != NULL);
        memcpy(handle, sound, length);
        for (size_t left = 1 + draw(&state, MOST_CHANGES); left > 0; left--)
            handle[draw(&state, length)] = (char)draw(&state, UINT8_MAX + 1);
        if (round % 2 == 0) {
            const uint64_t checksum = hash_bytes(handle, sealed);

            memcpy(handle + sealed, &checksum, sizeof checksum);
        }
        if (cu2hip_ipc_open(handle, length, &pointer) == CU2HIP_OK)
            OK(cu2hip_ipc_close(pointer));
        else
            EXPECT(pointer == NULL && *cu2hip_last_error());
        foreign += strstr(cu2hip_last_error(), "foreign") != NULL;
        free(handle);
    }
    EXPECT(foreign > ROUNDS / 100);
    OK(cu2hip_mem_free(block));
}

/* These two carry a handle in hexadecimal from one machine to another. */
void write_handle(void)
{
    unsigned char handle[HANDLE_ROOM];

    OK(cu2hip_ipc_export(allocate(BLOCK_SIZE), handle, sizeof handle));
    for (size_t i = 0; i < cu2hip_ipc_handle_size(); i++)
        printf("%02x", handle[i]);
}

void open_handle(void)
{
    unsigned char handle[HANDLE_ROOM];
    char digits[3] = "";
    size_t size = 0;
    void *pointer;

    while (size < sizeof handle && fread(digits, 2, 1, stdin) == 1)
        handle[size++] = (unsigned char)strtoul(digits, NULL, 16);
    EXPECT(cu2hip_ipc_open(handle, size, &pointer) == CU2HIP_ERROR_INVALID_HANDLE);
    puts(cu2hip_last_error());
}
