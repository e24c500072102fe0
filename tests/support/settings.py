"""The real settings, blind to the developer's environment and with a throwaway data folder."""

import atexit
import os
import shutil
import tempfile

for _name in list(os.environ):
    if _name == "DATABASE_URL" or (_name.startswith("REALM_") and "_TEST_" not in _name):
        del os.environ[_name]
_folder = os.environ["REALM_DATA_DIR"] = tempfile.mkdtemp(prefix="realm-test-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)

from realm.settings import *  # noqa: E402, F403
from realm.settings import DATABASES  # noqa: E402

# A file, unlike the usual database in memory, can be shared between threads.
DATABASES["default"]["TEST"] = {"NAME": f"{_folder}/test.sqlite3"}
DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # Or else each test's client would list every static file anew.
