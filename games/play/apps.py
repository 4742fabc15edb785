from django.apps import AppConfig


class PlayConfig(AppConfig):
    name = "games.play"

    def ready(self) -> None:
        from games.play.live.rooms import push_state
        from games.play.signals import game_changed

        game_changed.connect(push_state)
