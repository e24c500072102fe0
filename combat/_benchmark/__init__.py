"""The benchmark: real servers on loopback, with data of their own. docs/speed.md has its method."""
