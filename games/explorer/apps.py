from django.apps import AppConfig
from django.db.models.signals import pre_delete

from games.play.signals import game_finished, result_changed
from games.records.signals import file_imported, games_imported


class ExplorerConfig(AppConfig):
    name = "games.explorer"

    def ready(self) -> None:
        from games.explorer import indexing
        from games.play.models import Game

        game_finished.connect(indexing.queue_finished)
        result_changed.connect(indexing.queue_finished)
        games_imported.connect(indexing.queue_imported)
        file_imported.connect(indexing.index_all)
        pre_delete.connect(indexing.forget_deleted, sender=Game)
