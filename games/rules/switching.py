"""Reads rule switches that come from outside."""

from collections.abc import Mapping, Sequence
from typing import Any

from games.rules.errors import BadSwitches, gettext_noop

Allowed = Mapping[str, Sequence[object]]
ON_OFF = (True, False)


def parse_switches(allowed: Allowed, changes: Mapping[str, object] | None) -> dict[str, Any]:
    return {name: _parse(allowed, name, value) for name, value in (changes or {}).items()}


def _parse(allowed: Allowed, name: str, value: object) -> object:
    if name not in allowed:
        raise BadSwitches(
            gettext_noop("There is no rule switch “%(name)s”. The switches are: %(names)s."),
            name=name[:40],
            names=", ".join(allowed) or "-",
        )
    options = allowed[name]
    for option in options:
        # In Python 1 == True == 1.0, so the type must match too.
        if option == value and isinstance(option, type(value)) and (type(option) is bool) == (type(value) is bool):
            return option
    if isinstance(options, range):
        written = f"{options[0]}..{options[-1]}"
    else:
        written = ", ".join("null" if option is None else str(option).lower() for option in options)
    raise BadSwitches(gettext_noop("The switch %(name)s takes one of: %(options)s."), name=name, options=written)
