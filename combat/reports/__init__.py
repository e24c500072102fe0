"""Stored events, told as pages, forum posts and pictures."""
