"""What the account pages share."""

from django.conf import settings
from django.forms import Form
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.shortcuts import render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_http_methods

from realm.accounts.models import User
from realm.links import absolute

form_page = require_http_methods(["GET", "HEAD", "POST"])


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def page(request: HttpRequest, name: str, form: Form | None = None, **more: object) -> HttpResponse:
    faults = [fault for each in form.errors.as_data().values() for fault in each] if form else []
    status = 429 if any(fault.code == "limited" for fault in faults) else 200
    context = {"form": form, "next": _next_path(request), **more}
    if isinstance(request.user, User):
        context["private_url"] = absolute(request.user.private_path(), request)
    return render(request, f"accounts/{name}.html", context, status=status)


def dead_link(request: HttpRequest, kind: str) -> HttpResponse:
    return render(request, "accounts/dead_link.html", {"kind": kind}, status=404)


def onward(request: HttpRequest) -> HttpResponse:
    return HttpResponseRedirect(_next_path(request) or settings.LOGIN_REDIRECT_URL)


def _next_path(request: HttpRequest) -> str:
    path = request.GET.get("next", "")
    local = path.startswith("/") and url_has_allowed_host_and_scheme(path, allowed_hosts=None)
    return path if local and len(path) < 500 else ""
