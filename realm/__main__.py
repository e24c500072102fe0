"""`python -m realm`, the same as the `realm` script."""

import sys

from realm.cli import main

if __name__ == "__main__":
    sys.exit(main())
