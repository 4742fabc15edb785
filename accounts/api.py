from django.http import HttpRequest
from ninja import Router
from typing_extensions import TypedDict

from accounts.guests import guest_for
from accounts.refusal import REFUSALS
from accounts.tokens import issue_token

router = Router(tags=["players"])


class NewGuest(TypedDict):
    name: str
    token: str


@router.post("guests", response={200: NewGuest, **REFUSALS})
def new_guest(request: HttpRequest) -> NewGuest:
    """Makes a guest. Send the token as `Authorization: Bearer TOKEN`."""
    guest = guest_for(request)
    return {"name": guest.name, "token": issue_token(guest)}
