"""Time and memory through each interface: `python -m benchmarks.speed`."""
