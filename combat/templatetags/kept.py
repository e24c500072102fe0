"""`{% kept owner facts... %}`: a part of a page that is drawn again only when its facts change."""

import hashlib

from django import template
from django.template.base import FilterExpression, NodeList, Parser, Token
from django.utils.safestring import SafeString

from realm.shelf import Shelf

register = template.Library()
_shelf = Shelf(most_bytes=12 * 2**20)


@register.tag
def kept(parser: Parser, token: Token) -> template.Node:
    """One copy is kept for each owner. The facts are plain values that settle all it shows."""
    owner, *facts = map(parser.compile_filter, token.split_contents()[1:])
    part = parser.parse(("endkept",))
    parser.delete_first_token()
    return _Kept(owner, facts, part)


class _Kept(template.Node):
    def __init__(self, owner: FilterExpression, facts: list[FilterExpression], part: NodeList):
        self._owner, self._facts, self._part = owner, facts, part

    def render(self, context: template.Context) -> SafeString:
        key = self, self._owner.resolve(context)
        facts = ascii([fact.resolve(context) for fact in self._facts])
        stamp = hashlib.sha256(facts.encode()).hexdigest()
        body = _shelf.get(key, stamp)
        if body is None:
            body = self._part.render(context).encode()
            _shelf.put(key, stamp, body)
        return SafeString(body.decode())
