"""The routes by which a device takes pushes."""

from django.http import HttpRequest
from ninja import Body, Router
from typing_extensions import TypedDict

from accounts.authentication import PlayerAuth, PlayerRequest
from games.notices.push import keys, subscriptions

router = Router(tags=["push"])


class PushKeyJson(TypedDict):
    key: str


class SubscribedJson(TypedDict):
    subscribed: bool


@router.get("push/key", response=PushKeyJson)
def push_key(request: HttpRequest) -> PushKeyJson:
    """The `applicationServerKey` to subscribe with."""
    return {"key": keys.public_key()}


@router.post("push/subscriptions", auth=PlayerAuth(), response=SubscribedJson)
def subscribe(request: PlayerRequest, asked: Body[subscriptions.NewSubscription]) -> SubscribedJson:
    """Takes a browser's `PushSubscription`. It lasts as long as the token or the session that sends it."""
    subscriptions.subscribe(request, request.auth, asked)
    return {"subscribed": True}


@router.post("push/unsubscribe", auth=PlayerAuth(), response=SubscribedJson)
def unsubscribe(request: PlayerRequest, asked: Body[subscriptions.Endpoint]) -> SubscribedJson:
    subscriptions.unsubscribe(request.auth, asked.endpoint)
    return {"subscribed": False}
