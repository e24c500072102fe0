"""The site's own settings, with one more address."""

from realm.settings import *  # noqa: F403

ROOT_URLCONF = "combat._benchmark.urls"
