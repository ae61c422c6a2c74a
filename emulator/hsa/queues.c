/* Queues. Each has a thread that takes its AQL packets in order, and runs each to its end. */
#include "hsa/regions.h"
#include "hsa/signals.h"

#include <hsa/amd_hsa_queue.h>

#include <semaphore.h>
#include <sys/mman.h>

typedef union {
    uint16_t header;
    hsa_kernel_dispatch_packet_t dispatch;
    hsa_barrier_and_packet_t barrier;
    hsa_amd_barrier_value_packet_t barrier_value;
} Packet;

typedef struct {
    amd_queue_t shared; /* kernels read this part, and the packets */
    unsigned device;
    bool closed;
    sem_t doorbell;
    void (*on_error)(hsa_status_t, hsa_queue_t *, void *);
    void *error_argument;
    _Alignas(PAGE) Packet packets[];
} Queue;

static Queue *queue_of(const hsa_queue_t *queue)
{
    return (Queue *)queue;
}

static size_t queue_bytes(uint32_t packets)
{
    return sizeof(Queue) + packets * sizeof(Packet);
}

static hsa_packet_type_t packet_type(const Packet *packet)
{
    return LOAD(packet->header) & 0xFF;
}

static Packet *next_packet(Queue *queue)
{
    return &queue->packets[queue->shared.read_dispatch_id % queue->shared.hsa_queue.size];
}

static void run_kernel(Queue *queue, const hsa_kernel_dispatch_packet_t *packet)
{
    const Dispatch dispatch = {
        .device = queue->device,
        .kernel = (const KernelDescriptor *)packet->kernel_object,
        .grid = {packet->grid_size_x, packet->grid_size_y, packet->grid_size_z},
        .group = {packet->workgroup_size_x, packet->workgroup_size_y, packet->workgroup_size_z},
        .lds_bytes = packet->group_segment_size,
        .scratch_bytes = packet->private_segment_size,
        .arguments = (uint64_t)packet->kernarg_address,
        .packet = (uint64_t)packet,
        .queue = (uint64_t)&queue->shared,
        .id = queue->shared.read_dispatch_id,
        .cooperative = queue->shared.hsa_queue.type == HSA_QUEUE_TYPE_COOPERATIVE,
    };
    Outcome outcome;

    refuse_if_forked();
    machine_run(&dispatch, &outcome);
    if (outcome.status == RUN_DONE)
        return;
    if (outcome.status != RUN_TRAPPED || !queue->on_error)
        stop(outcome.status == RUN_TRAPPED ? RUN_FAULTED : outcome.status, "%s", outcome.message);
    /* What becomes of a trap is up to HIP: 6 aborts, and 7 returns an error. */
    say("error", outcome.message);
    queue->on_error(HSA_STATUS_ERROR_EXCEPTION, &queue->shared.hsa_queue, queue->error_argument);
}

static void run_packet(Queue *queue, const Packet *packet)
{
    const hsa_amd_barrier_value_packet_t *value = &packet->barrier_value;
    const hsa_packet_type_t type = packet_type(packet);

    if (type == HSA_PACKET_TYPE_KERNEL_DISPATCH) {
        run_kernel(queue, &packet->dispatch);
    } else if (type == HSA_PACKET_TYPE_BARRIER_AND) {
        for (size_t i = 0; i < COUNT_OF(packet->barrier.dep_signal); i++)
            if (packet->barrier.dep_signal[i].handle)
                await_signal(packet->barrier.dep_signal[i], -1, HSA_SIGNAL_CONDITION_EQ, 0);
    } else if (type == HSA_PACKET_TYPE_VENDOR_SPECIFIC &&
               value->header.AmdFormat == HSA_AMD_PACKET_TYPE_BARRIER_VALUE) {
        if (value->signal.handle)
            await_signal(value->signal, value->mask, value->cond, value->value);
    } else {
        stop(RUN_UNMODELLED, "AQL packets of type %d are not emulated", type);
    }
}

static void drain(Queue *queue)
{
    for (Packet *packet; packet_type(packet = next_packet(queue)) != HSA_PACKET_TYPE_INVALID;) {
        const uint64_t start = now();
        /* It is at the same place in every packet. */
        const hsa_signal_t done = packet->dispatch.completion_signal;

        run_packet(queue, packet);
        STORE(packet->header, HSA_PACKET_TYPE_INVALID);
        STORE(queue->shared.read_dispatch_id, queue->shared.read_dispatch_id + 1);
        complete_signal(done, start);
    }
}

static void *serve_queue(void *argument)
{
    Queue *queue = argument;

    while (!LOAD(queue->closed)) {
        sem_wait(&queue->doorbell);
        drain(queue);
    }
    hsa_signal_destroy(queue->shared.hsa_queue.doorbell_signal);
    lock_regions();
    remove_block(block_at((uint64_t)queue, FROM_LAYER));
    unlock_regions();
    munmap(queue, queue_bytes(queue->shared.hsa_queue.size));
    return NULL;
}

/* A forked process has no thread for the queue. It skips what its parent had pending; HIP sends
 * barriers when it shuts down, and a kernel stops the process. */
static void ring(void *argument)
{
    Queue *queue = argument;

    if (!emulated.forked) {
        sem_post(&queue->doorbell);
        return;
    }
    queue->shared.read_dispatch_id = signal_of(queue->shared.hsa_queue.doorbell_signal)->value;
    drain(queue);
}

hsa_status_t hsa_queue_create(hsa_agent_t agent, uint32_t size, hsa_queue_type32_t type,
                              void (*callback)(hsa_status_t, hsa_queue_t *, void *), void *data,
                              uint32_t private_segment_size, uint32_t group_segment_size,
                              hsa_queue_t **queue)
{
    static uint64_t last_id;

    (void)private_segment_size, (void)group_segment_size;
    if (!is_gpu(agent) || !size)
        return HSA_STATUS_ERROR_INVALID_ARGUMENT;

    Queue *made = map_private(queue_bytes(size));

    made->shared.hsa_queue = (hsa_queue_t){.type = type,
                                           .features = HSA_QUEUE_FEATURE_KERNEL_DISPATCH,
                                           .base_address = made->packets,
                                           .doorbell_signal = new_doorbell(ring, made),
                                           .size = size,
                                           .id = __atomic_add_fetch(&last_id, 1, __ATOMIC_SEQ_CST)};
    made->shared.group_segment_aperture_base_hi = SHARED_APERTURE;
    made->shared.private_segment_aperture_base_hi = PRIVATE_APERTURE;
    made->device = gpu_index(agent);
    made->on_error = callback;
    made->error_argument = data;
    sem_init(&made->doorbell, 0, 0);
    for (uint32_t i = 0; i < size; i++)
        made->packets[i].header = HSA_PACKET_TYPE_INVALID;
    add_layer_block(made, queue_bytes(size));
    start_thread(serve_queue, made);
    *queue = &made->shared.hsa_queue;
    return OK;
}

hsa_status_t hsa_queue_destroy(hsa_queue_t *queue)
{
    /* The thread needs this lock before it frees the queue. */
    lock_regions();
    STORE(queue_of(queue)->closed, true);
    sem_post(&queue_of(queue)->doorbell);
    unlock_regions();
    return OK;
}

uint64_t hsa_queue_load_read_index_scacquire(const hsa_queue_t *queue)
{
    return LOAD(queue_of(queue)->shared.read_dispatch_id);
}

uint64_t hsa_queue_load_read_index_relaxed(const hsa_queue_t *queue)
{
    return hsa_queue_load_read_index_scacquire(queue);
}

uint64_t hsa_queue_load_write_index_relaxed(const hsa_queue_t *queue)
{
    return LOAD(queue_of(queue)->shared.write_dispatch_id);
}

uint64_t hsa_queue_add_write_index_screlease(const hsa_queue_t *queue, uint64_t value)
{
    return __atomic_fetch_add(&queue_of(queue)->shared.write_dispatch_id, value, __ATOMIC_SEQ_CST);
}
