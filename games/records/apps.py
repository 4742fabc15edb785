from django.apps import AppConfig

from accounts import signals as accounts


class RecordsConfig(AppConfig):
    name = "games.records"

    def ready(self) -> None:
        from games.bots.chores import ROUTINES
        from games.records import actions
        from games.records.notation import batches

        ROUTINES.update({batches.READ: batches.read_batch, batches.SURVEY: batches.survey})
        accounts.guest_merged.connect(actions.hand_over)
        accounts.member_deleted.connect(actions.erase_all)
