"""Reading a game: what the pages, the API and the notices share. Nothing here writes."""
