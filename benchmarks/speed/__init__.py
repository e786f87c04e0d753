"""Speed and scale benchmarks. docs/speed.md has the method."""
