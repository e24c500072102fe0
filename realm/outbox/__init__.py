"""Email and webhook messages, queued with the change that caused them and sent afterwards."""
