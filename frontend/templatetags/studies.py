from django import template

from accounts.models import Player
from games.studies.queries import listed

register = template.Library()


@register.simple_tag
def own_studies(member: Player) -> list[tuple[str, str]]:
    return list(listed(member).values_list("pk", "name"))
