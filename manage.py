#!/usr/bin/env python3
"""Runs the `realm` command from a checkout."""

import sys

from realm.cli import main

if __name__ == "__main__":
    sys.exit(main())
