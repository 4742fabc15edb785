from django.apps import AppConfig


class StudiesConfig(AppConfig):
    name = "games.studies"
