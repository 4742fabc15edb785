from django.apps import AppConfig

from accounts.signals import guest_merged, player_closed
from games.play.signals import game_started


class LobbyConfig(AppConfig):
    name = "games.lobby"

    def ready(self) -> None:
        from games.lobby.actions import stop_seeking, withdraw

        guest_merged.connect(withdraw)
        player_closed.connect(withdraw)
        game_started.connect(stop_seeking)
