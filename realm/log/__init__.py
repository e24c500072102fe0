"""The log of a game: chained by hash, and only ever added to."""
