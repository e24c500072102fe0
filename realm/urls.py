"""The site's table of addresses."""

from django.urls import include, path

from realm.health import healthz

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("api/", include("combat.api.urls")),
    path("", include("realm.accounts.urls")),
    path("", include("realm.outbox.urls")),
    path("", include("combat.urls")),
]
