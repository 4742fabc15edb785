from django.apps import AppConfig, apps
from django.db.models.signals import post_migrate


class BotsConfig(AppConfig):
    name = "games.bots"

    def ready(self) -> None:
        from games.bots.players import create_computer_players

        post_migrate.connect(create_computer_players, sender=apps.get_app_config("accounts"))
