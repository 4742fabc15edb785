"""The routes for named house variants."""

from typing import Annotated

from django.http import HttpRequest
from ninja import Router
from pydantic import Field
from typing_extensions import TypedDict

from accounts.authentication import PlayerAuth, PlayerRequest
from games.house import actions, queries
from games.house.queries import A_PAGE, HouseVariantJson
from games.play.history import find_player
from games.play.messages import Setup

router = Router(tags=["house variants"])


class NewHouseVariant(Setup):
    name: str


class HouseVariantsJson(TypedDict):
    items: list[HouseVariantJson]
    next: int | None


@router.post("house-variants", auth=PlayerAuth(), response=HouseVariantJson)
def create(request: PlayerRequest, wish: NewHouseVariant) -> HouseVariantJson:
    """For a member. Read it until its balance is `done`."""
    return queries.as_json(actions.create(request.auth, wish.name, wish))


@router.get("house-variants", response=HouseVariantsJson)
def index(
    request: HttpRequest, owner: str = "", page: Annotated[int, Field(ge=1, le=100_000)] = 1
) -> HouseVariantsJson:
    """Newest first. Pass `next` as `page` for the page after."""
    houses = queries.listed().filter(owner=find_player(owner)) if owner else queries.listed()
    found = list(houses[(page - 1) * A_PAGE : page * A_PAGE + 1])
    return {"items": list(map(queries.as_json, found[:A_PAGE])), "next": page + 1 if found[A_PAGE:] else None}


@router.get("house-variants/{house_id}", response=HouseVariantJson)
def read(request: HttpRequest, house_id: str) -> HouseVariantJson:
    """To play it, send the fields of its `setup` with a new game or event."""
    return queries.as_json(queries.find_house_variant(house_id))


@router.post("house-variants/{house_id}/delete", auth=PlayerAuth(), response=dict[str, str])
def delete(request: PlayerRequest, house_id: str) -> dict[str, str]:
    actions.delete(queries.find_house_variant(house_id), request.auth)
    return {"deleted": house_id}
