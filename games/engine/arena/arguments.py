"""Types of argument that the engine's commands share."""

import json
from argparse import ArgumentTypeError


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"{text} is not a whole number above 0")
    return int(text)


def option(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not (name.strip() and equals):
        raise ArgumentTypeError(f"write {text} as NAME=VALUE")
    if name.strip().lower() == "variant":
        raise ArgumentTypeError("use --variant")
    if name.strip().lower() == "switches":
        raise ArgumentTypeError("the switches are the game's, and not one engine's")
    return name.strip(), value.strip()


def switches(text: str) -> dict[str, object]:
    try:
        return {**json.loads(text)}
    except (TypeError, ValueError) as error:
        raise ArgumentTypeError(
            f"""write {text} as a JSON object, like '{{"king_armed": false}}' """.strip()
        ) from error
