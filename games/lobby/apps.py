from django.apps import AppConfig

from accounts.signals import guest_merged, player_closed


class LobbyConfig(AppConfig):
    name = "games.lobby"

    def ready(self) -> None:
        from games.lobby.actions import withdraw

        guest_merged.connect(withdraw)
        player_closed.connect(withdraw)
