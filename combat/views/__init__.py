"""The pages. A view reads through queries, and changes things only through actions."""
