"""What sets a game apart from its variant."""

from django import template
from django.urls import reverse

from frontend.rulebook import switches
from frontend.setups import setup_query
from games.play.table import Table

register = template.Library()


@register.simple_tag
def house_rules(table: Table) -> list[str]:
    return switches.house_rules(table.game.variant, table.rules) if table.game.custom else []


@register.simple_tag
def editor_url(table: Table) -> str:
    """Of the game's start."""
    return reverse("editor", query=setup_query(table.game.variant, table.rules))
