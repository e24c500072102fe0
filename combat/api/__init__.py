"""The API under /api/v1/: the pages' actions and permissions, as JSON. See docs/api.md."""
