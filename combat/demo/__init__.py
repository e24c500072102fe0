"""Example games, played through the same actions as any other."""
