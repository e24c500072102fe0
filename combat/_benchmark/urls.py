"""The site's addresses, after the bare view. Coming first, it is as fast as a view can be."""

from django.http import HttpRequest, HttpResponse
from django.urls import path

from realm import urls


def _bare(request: HttpRequest) -> HttpResponse:
    return HttpResponse("ok")


urlpatterns = [path("bare/", _bare), *urls.urlpatterns]
