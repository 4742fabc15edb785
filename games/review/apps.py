from django.apps import AppConfig


class ReviewConfig(AppConfig):
    name = "games.review"

    def ready(self) -> None:
        from games.bots.chores import ROUTINES
        from games.review import opinions

        ROUTINES[opinions.CHORE] = opinions.give_opinion
