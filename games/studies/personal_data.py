from accounts import personal_data
from accounts.models import Player
from games.studies import actions, queries
from games.studies.models import Author, Study


def _download(member: Player) -> dict[str, object]:
    def describe(study: Study) -> dict[str, object]:
        text = queries.as_text(study, study.chapters.iterator(), "pgn")  # With deleted chapters that are still kept.
        return {**queries.study_json(study), "created_at": study.created_at, "pgn": text}

    return {"studies": list(map(describe, queries.listed(member)))}


personal_data.declare(Study, Author, download=_download, erase=actions.erase_all)
