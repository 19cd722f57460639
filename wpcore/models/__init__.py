"""The fitted models. Every fitted array has the bootstrap's members as its last axis."""
