"""What every page of the scene editor does with a request."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from django import forms
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django_htmx.http import HttpResponseClientRedirect

from combat.actions.refusals import Refusal
from combat.forms.scene.draft import Draft
from combat.forms.scene.editor import Editor, Stage

_UNREADABLE = "The page’s unsaved scene couldn’t be read, so here it is as last saved."


@dataclass
class Page:
    template: str
    stage: Stage
    #: The draft that the page starts from.
    start: Callable[[], Draft]
    #: Saves the draft, given the page's own valid form, and says where to go next.
    finish: Callable[[Editor, forms.Form], str]
    context: Mapping[str, object] = field(default_factory=dict)
    form: Callable[..., forms.Form] = forms.Form


def edit(request: HttpRequest, page: Page) -> HttpResponse:
    draft = Draft.from_signed(request.POST.get("draft", ""), request.path)
    editor = Editor(page.stage, draft or page.start())
    # Until the last button is pressed, the page's own fields are carried along unjudged.
    form = page.form(initial=(request.POST or request.GET).dict())
    if draft:
        editor.press(request)
    elif request.method == "POST":
        editor.errors.append(_UNREADABLE)
    status = 400 if editor.has_errors else 200
    if editor.is_finished:
        form, status = page.form(request.POST), 400
        try:
            if form.is_valid():
                return _finish(request, page, editor, form)
        except Refusal as refusal:
            editor.refuse(refusal)
            status = refusal.status
    own = {"form": form, "game": page.stage.game, "signed": editor.draft.signed(request.path)}
    return render(
        request, page.template, {**editor.context(), **own, **page.context}, status=status
    )


@transaction.atomic
def _finish(request: HttpRequest, page: Page, editor: Editor, form: forms.Form) -> HttpResponse:
    url = page.finish(editor, form)
    return HttpResponseClientRedirect(url) if "HX-Request" in request.headers else redirect(url)
