"""The lockstep model, which runs HIP programs without an AMD GPU; see docs/testing.md."""
