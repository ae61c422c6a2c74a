/* Particle tracking through a FODO lattice. The kernel is one string, compiled at run time for
 * whichever GPU is present, and its result is checked against the CPU's.
 *
 * usage: fodo [--compare IMAGE] [PARTICLES [TURNS]]
 *
 * --compare also runs track.cu as it was built ahead of time. */
#include "../with_runtime.h"

#include <math.h>
#include <string.h>

EMBED(track_source, "track.cu");

enum { BLOCK_SIZE = 256, TIMED_RUNS = 9, CHECKED_PARTICLES = 1000, MOST = 1 << 30 };
enum { X, PX, Y, PY, ZETA, DELTA, COORDINATES };

typedef struct {
    double at[COORDINATES];
} Particle;

static const struct {
    double length, strength;
} lattice[] = {{2, 0}, {0, 0.5}, {1, 0}, {0, -0.5}};
enum { ELEMENTS = sizeof lattice / sizeof *lattice };

typedef struct {
    int count;
    int turns;
    Particle *host;
    void *start;     /* on the device, like the next two */
    void *particles; /* where the kernel works */
    void *lattice;
} Beam;

/* Each coordinate is spread evenly over a millimetre, or a part in a thousand, to either side. */
static Particle initial_particle(int index)
{
    static const double primes[COORDINATES] = {2, 3, 5, 7, 11, 13};
    Particle particle;

    for (int i = 0; i < COORDINATES; i++)
        particle.at[i] = 2e-3 * (fmod((index + 1) * sqrt(primes[i]), 1) - 0.5);
    return particle;
}

static void pass_element(double *at, double length, double strength)
{
    const double forward = sqrt(pow(1 + at[DELTA], 2) - pow(at[PX], 2) - pow(at[PY], 2));

    at[X] += length * at[PX] / forward;
    at[Y] += length * at[PY] / forward;
    at[ZETA] += length * (1 - (1 + at[DELTA]) / forward);
    at[PX] -= strength * at[X];
    at[PY] += strength * at[Y];
}

/* Tracks a sample of the particles on the CPU, and counts the coordinates that differ. */
static int count_differences(const Beam *beam)
{
    const double tolerance = 1e-14 * (beam->turns + 1);
    const int stride = (beam->count + CHECKED_PARTICLES - 1) / CHECKED_PARTICLES;
    int differences = 0;

    check(cu2hip_mem_copy(beam->host, beam->particles, beam->count * sizeof(Particle)));
    for (int index = beam->count - 1; index >= 0; index -= stride) {
        Particle expected = initial_particle(index);

        for (int turn = 0; turn < beam->turns; turn++)
            for (int i = 0; i < ELEMENTS; i++)
                pass_element(expected.at, lattice[i].length, lattice[i].strength);
        for (int i = 0; i < COORDINATES; i++)
            differences += !(fabs(beam->host[index].at[i] - expected.at[i]) <= tolerance);
    }
    return differences;
}

static void *upload(const void *host, size_t bytes)
{
    void *device;

    check(cu2hip_mem_alloc(&device, bytes, CU2HIP_MEMORY_DEFAULT));
    check(cu2hip_mem_copy(device, host, bytes));
    return device;
}

static void prepare(Beam *beam)
{
    const size_t bytes = beam->count * sizeof(Particle);

    beam->host = malloc(bytes);
    if (!beam->host) {
        perror("fodo");
        exit(EXIT_FAILURE);
    }
    for (int index = 0; index < beam->count; index++)
        beam->host[index] = initial_particle(index);
    beam->start = upload(beam->host, bytes);
    beam->particles = upload(beam->host, bytes);
    beam->lattice = upload(lattice, sizeof lattice);
}

static float time_one_run(const cu2hip_kernel *kernel, Beam *beam)
{
    const cu2hip_launch_shape shape = {.grid = {(beam->count + BLOCK_SIZE - 1) / BLOCK_SIZE},
                                       .block = {BLOCK_SIZE}};
    int elements = ELEMENTS;
    void *arguments[] = {&beam->particles, &beam->count, &beam->lattice, &elements, &beam->turns};
    cu2hip_event *start;
    cu2hip_event *end;
    float milliseconds;

    check(cu2hip_mem_copy(beam->particles, beam->start, beam->count * sizeof(Particle)));
    check(cu2hip_event_create(&start));
    check(cu2hip_event_create(&end));
    check(cu2hip_event_record(start, NULL));
    check(cu2hip_kernel_launch(kernel, &shape, arguments));
    check(cu2hip_event_record(end, NULL));
    check(cu2hip_event_synchronize(end));
    check(cu2hip_event_elapsed(start, end, &milliseconds));
    check(cu2hip_event_destroy(start));
    check(cu2hip_event_destroy(end));
    return milliseconds;
}

/* Gives the best time, or ends the program if the result is wrong. */
static float run(const char *title, cu2hip_module *module, Beam *beam)
{
    cu2hip_kernel *kernel;
    cu2hip_kernel_usage usage;
    float best = INFINITY;

    check(cu2hip_module_kernel(module, "track", &kernel));
    check(cu2hip_kernel_get_usage(kernel, &usage));
    for (int i = 0; i < TIMED_RUNS; i++)
        best = fminf(best, time_one_run(kernel, beam));
    check(cu2hip_module_unload(module));

    int differences = count_differences(beam);
    if (differences > 0) {
        fprintf(stderr, "%s: %d coordinates differ from the CPU's\n", title, differences);
        exit(EXIT_FAILURE);
    }
    printf("%s: %.3f ms, %d registers, %d bytes of local memory; agrees with the CPU\n", title,
           best, usage.registers, usage.local_bytes);
    return best;
}

static cu2hip_module *load_file(const char *path)
{
    static char image[1 << 20];
    FILE *file = fopen(path, "rb");
    cu2hip_module *module;

    if (!file || fread(image, 1, sizeof image - 1, file) == 0 || !feof(file)) {
        fprintf(stderr, "fodo: cannot read %s, or it exceeds 1 MiB\n", path);
        exit(EXIT_USAGE);
    }
    fclose(file);
    check(cu2hip_module_load_image(image, &module));
    return module;
}

int main(int argc, char **argv)
{
    const bool compares = argc > 2 && !strcmp(argv[1], "--compare");
    const int first = compares ? 3 : 1;
    Beam beam = {.count = argc > first ? parse_number(argv[first], MOST) : 1000000,
                 .turns = argc > first + 1 ? parse_number(argv[first + 1], MOST) : 1000};
    char name[CU2HIP_TEXT_SIZE];

    if (beam.count < 1 || beam.turns < 0 || argc > first + 2) {
        fputs("usage: fodo [--compare IMAGE] [PARTICLES [TURNS]]\n", stderr);
        return EXIT_USAGE;
    }
    check(cu2hip_device_text(0, CU2HIP_DEVICE_NAME, name, sizeof name));
    printf("%d particles, %d turns, on %s\n", beam.count, beam.turns, name);
    prepare(&beam);
    float time = run("compiled now", build_module("track.cu", track_source, BLOCK_SIZE), &beam);
    if (compares)
        printf("ratio: %.4f\n", time / run("built ahead", load_file(argv[2]), &beam));

    check(cu2hip_mem_free(beam.start));
    check(cu2hip_mem_free(beam.particles));
    check(cu2hip_mem_free(beam.lattice));
    free(beam.host);
    return EXIT_SUCCESS;
}
