from django.apps import AppConfig


class BotAccountsConfig(AppConfig):
    name = "games.bot_accounts"
    verbose_name = "Bot accounts"
