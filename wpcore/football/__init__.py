"""The rules, the checked state, states as arrays, and where each play leads."""
