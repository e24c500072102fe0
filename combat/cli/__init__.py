"""Commands that work on files alone, with no site or database."""
