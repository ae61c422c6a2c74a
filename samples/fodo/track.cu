// Tracks particles through a ring of drifts and thin quadrupoles, a thread for each particle.

// An element is a drift if it has a length, and a quadrupole otherwise.
struct Element {
    double length;   // in metres
    double strength; // the inverse of the focal length; positive focuses horizontally
};

struct Particle {
    double x, px, y, py; // transverse positions, and momenta relative to the reference momentum
    double zeta;         // distance ahead of the reference particle
    double delta;        // relative deviation of the momentum
};

// The exact solution, for particles at the speed of light.
__device__ void drift(Particle &particle, double length)
{
    const double momentum = 1 + particle.delta;
    const double transverse = particle.px * particle.px + particle.py * particle.py;
    const double step = length / sqrt(momentum * momentum - transverse);
    particle.x += particle.px * step;
    particle.y += particle.py * step;
    particle.zeta += length - momentum * step;
}

__device__ void quadrupole(Particle &particle, double strength)
{
    particle.px -= strength * particle.x;
    particle.py += strength * particle.y;
}

extern "C" __global__ void track(Particle *particles, int count, const Element *lattice,
                                 int elements, int turns)
{
    const int index = blockIdx.x * blockDim.x + threadIdx.x;
    if (index >= count)
        return;
    Particle particle = particles[index];
    for (int turn = 0; turn < turns; turn++) {
        for (const Element *element = lattice; element < lattice + elements; element++) {
            if (element->length > 0)
                drift(particle, element->length);
            else
                quadrupole(particle, element->strength);
        }
    }
    particles[index] = particle;
}
