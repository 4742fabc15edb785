from django.test import Client

from accounts.tokens import issue_token

LOCAL_GAME = {"variant": "brandubh", "opponent": "local"}


def program(player=None, address="192.0.2.1"):
    headers = {"Authorization": f"Bearer {issue_token(player)}"} if player else {}
    return Client(headers=headers, REMOTE_ADDR=address)


def post(client, route, body=None):
    return client.post(f"/api/v1/{route}", body or {}, content_type="application/json")


def answer(response):
    """200, or a refusal's status and code."""
    return 200 if response.status_code == 200 else (response.status_code, response.json()["code"])
