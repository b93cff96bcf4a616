"""What the tests and the benchmarks stand on: real servers, and a warehouse to build."""
