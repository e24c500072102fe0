"""The page on which API tokens are made, listed and revoked."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from realm.accounts.models import ApiToken, User
from realm.accounts.people import signed_in
from realm.accounts.views.pages import form_page, page, posted

_MOST_TOKENS = 20


class _TokenForm(forms.Form):
    name = forms.CharField(
        label="What will use it?",
        max_length=60,
        help_text="A name to know it by, such as “Discord bot”.",
    )


@form_page
@login_required
def api_tokens(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    if "revoke" in request.POST:
        return _revoke(request, user)
    form, secret = _TokenForm(posted(request)), ""
    if form.is_valid() and user.api_tokens.count() >= _MOST_TOKENS:
        form.add_error(None, f"You can have {_MOST_TOKENS} tokens. Revoke one first.")
    if form.is_valid():
        # Shown in this answer, not after a redirect, so that no cookie or session holds it.
        form, secret = _TokenForm(), ApiToken.objects.issue(user, form.cleaned_data["name"])
    return page(request, "tokens", form, secret=secret, tokens=user.api_tokens.all())


def _revoke(request: HttpRequest, user: User) -> HttpResponse:
    tokens = {str(token.pk): token for token in user.api_tokens.all()}
    if token := tokens.get(request.POST.get("revoke", "")):
        token.delete()
        messages.success(request, f"The token “{token}” no longer works.")
    return redirect("api_tokens")
