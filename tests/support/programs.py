"""What a test does when a program that it needs is missing."""

import os

import pytest


def require(found, name):
    if not found:
        stop = pytest.fail if os.environ.get("REALM_TEST_EVERYTHING") else pytest.skip
        stop(f"{name} is not installed")
    return found
