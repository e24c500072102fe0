"""Fixtures for the outbox's tests."""

from tests.support.mock_servers import discord, smtp

__all__ = ["discord", "smtp"]
