"""Tests of libcu2hip, and the fake machines that they run on."""
