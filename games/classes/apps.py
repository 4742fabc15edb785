from django.apps import AppConfig

from games.play.signals import game_started, groups_asked
from games.studies.signals import readers_asked, set_study_asked


class ClassesConfig(AppConfig):
    name = "games.classes"

    def ready(self) -> None:
        from games.classes import queries, rounds, tasks

        groups_asked.connect(queries.groups_of)
        game_started.connect(rounds.pause_new_game)
        readers_asked.connect(tasks.readers_of)
        set_study_asked.connect(tasks.study_set_for)
