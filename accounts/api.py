from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel
from typing_extensions import TypedDict

from accounts import languages
from accounts.authentication import PlayerAuth, PlayerRequest
from accounts.guests import guest_for
from accounts.tokens import issue_token

router = Router(tags=["players"])


class NewGuest(TypedDict):
    name: str
    token: str


@router.post("guests", response=NewGuest)
def new_guest(request: HttpRequest) -> NewGuest:
    """Makes a guest. Send the token as `Authorization: Bearer TOKEN`."""
    guest = guest_for(request)
    return {"name": guest.name, "token": issue_token(guest)}


class LanguageChoice(BaseModel, strict=True):
    language: str | None


@router.post("language", auth=PlayerAuth(), response=LanguageChoice)
def choose_language(request: PlayerRequest, choice: LanguageChoice) -> LanguageChoice:
    """For the player's messages, mail and pushes. With null, `Accept-Language` decides."""
    languages.choose(request.auth, choice.language or "")
    return LanguageChoice(language=request.auth.language or None)
