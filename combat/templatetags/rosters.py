"""A figure's values, for a roster's preview."""

from django import template

from combat.reports.changes import value_words

register = template.Library()
register.filter("in_words", value_words)
