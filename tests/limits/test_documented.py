"""The docs and a few pages repeat the code's limits and timings. These compare the figures, and ignore the wording."""

import re
from collections import Counter
from datetime import timedelta

import pytest
from allauth.account import app_settings as allauth
from django.conf import settings
from limits import parse

from accounts import rates
from accounts.forms import TokenForm
from accounts.models import BROWSER_GUEST_KEPT, EVIDENCE_KEPT, TOKEN_GUEST_KEPT
from accounts.refusal import Refusal
from frontend.account.conduct import ReportForm
from games.classes import limits as classes
from games.company import following
from games.correspondence import lines, notes
from games.events import limits as events
from games.events.formats import FORMATS
from games.explorer import search
from games.house import actions as house_actions
from games.house import models as house_models
from games.jobs import clearing
from games.jobs.background import FAILED_KEPT
from games.live import socket as sockets
from games.live.messages import MOST_ACTION_IDS, Repeatable
from games.lobby import timings as lobby
from games.lobby.messages import SeekAction
from games.notices.push import subscriptions
from games.play import chat, messages, positions
from games.play import timings as play
from games.play.actions import creating
from games.puzzles import api as puzzles
from games.records import actions as imports
from games.records import originals, trees
from games.records.notation import reading
from games.review import actions as reviews
from games.review import analysis
from games.studies import limits as studies
from hnefatafl_site import api
from hnefatafl_site.serving import connections
from tests.rig.engine import ROOT

_FIGURE = re.compile(
    r"(?<![\w.,])(\d+(?:,\d{3})*(?:\.\d+)?)\s*"
    r"(KB|MB|s a minute|s|h|days?|a second|a minute|an hour|in \d+ minutes|points)?\b"
)


def figures(text):
    """Each number, with its unit if it has one."""
    plain = re.sub(r"(?<=\d) (s|h)(?:econds?|ours?)\b", r" \1", " ".join(text.split()))
    return Counter(f"{number} {unit}".strip() for number, unit in _FIGURE.findall(plain))


def column(page, heading):
    """The cells under this heading, in every table of a page."""
    cells = []
    for table in re.findall(r"(?m)(?:^\|.*\n)+", (ROOT / page).read_text()):
        head, _rule, *rows = ([cell.strip() for cell in line.split("|")] for line in table.splitlines())
        cells += [row[head.index(heading)] for row in rows if heading in head]
    return cells


def missing_from(page, expected):
    """A figure that is expected twice must stand twice."""
    return Counter(expected) - figures((ROOT / page).read_text())


def seconds(span):
    return f"{span.total_seconds():g} s"


def days(span):
    return f"{span.days} days"


def ms(count):
    return seconds(timedelta(milliseconds=count))


def often(limit, unit=""):
    period = {60: "a minute", 3600: "an hour"}.get(limit.get_expiry(), f"in {limit.get_expiry() // 60} minutes")
    return f"{limit.amount // 1000} s {period}" if unit == "ms" else f"{limit.amount:,} {period}"


def every_rate():
    allauths = re.findall(r"(\d+)/(\d*)m/", ",".join(filter(None, settings.ACCOUNT_RATE_LIMITS.values())))
    return [
        *(often(rate.limit, name.rpartition("_")[2]) for name, rate in rates.RATES.items()),
        *(often(parse(f"{amount} per {minutes or 1} minute")) for amount, minutes in allauths),
    ]


def every_size():
    seek = SeekAction.model_json_schema()["properties"]
    longest_action_id = re.search(r"\{1,(\d+)\}", str(Repeatable.model_json_schema()))[1]
    most_on_windows = re.search(r"MOST_CONNECTIONS = (\d+)", (ROOT / "hnefatafl_site/settings.py").read_text())[1]
    megabytes = [imports.MOST_BYTES, settings.DATA_UPLOAD_MAX_MEMORY_SIZE, originals.MOST_BYTES_KEPT]
    counts = [
        *(imports.MOST_GAMES, reading.MOST_MOVES, reviews.LONGEST_GAME, analysis.MOST_WAITING),
        *(sockets.FRAMES_AT_ONCE, sockets.SOCKETS_A_PLAYER, sockets.SOCKETS_AN_ADDRESS),
        *(connections.MOST_UNREAD_MESSAGES, int(most_on_windows), int(longest_action_id), MOST_ACTION_IDS),
        *(api.DEEPEST, api.MOST_VALUES, messages.MOST_MOVES, messages.LONGEST_POSITION, positions.LONGEST_MOVE),
        *(chat.LONGEST_LINE, seek["variants"]["maxItems"], seek["clocks"]["maxItems"]),
        *(ReportForm.base_fields["text"].max_length, TokenForm.base_fields["label"].max_length),
        *(creating.MOST_OPEN_GAMES, creating.MOST_CHALLENGES, creating.MOST_CHALLENGES_FROM_ONE),
        *(events.LONGEST_NAME, events.LONGEST_TEXT, events.MOST_OPEN_EVENTS, events.MOST_UMPIRES, events.MOST_INVITED),
        *(events.MOST_LOG_LINES, *(each.most for each in FORMATS.values())),
        *(notes.LONGEST_NOTE, lines.LONGEST_LINE, lines.MOST_LINES, puzzles.LONGEST_LINE),
        *(house_actions.MOST_KEPT, house_models.LONGEST_NAME),
        *(
            studies.MOST_STUDIES,
            studies.MOST_OWNED_NODES,
            studies.MOST_CHAPTERS,
            studies.MOST_AUTHORS,
            studies.MOST_NODES,
        ),
        *(studies.LONGEST_COMMENT, studies.MOST_COMMENT_CHARACTERS, studies.MOST_SHAPES, studies.LONGEST_NAME),
        *(studies.LONGEST_IMPORT, trees.DEEPEST, search.MOST_EXPORTED),
        *(classes.MOST_CLASSES, classes.MOST_PUPILS, classes.MOST_PLACES, classes.MOST_GAMES_LISTED),
        *(classes.LONGEST_NAME, classes.LONGEST_FIRST_NAME),
        *(following.MOST_FOLLOWED, subscriptions.MOST_DEVICES, subscriptions.LONGEST_ENDPOINT),
    ]
    return [
        *(f"{count:,}" for count in counts),
        *(f"{size // 10**6} MB" for size in megabytes),
        f"{settings.MOST_BODY_BYTES / 2**20:g} MB",
        f"{connections.MAX_FRAME_BYTES // 2**10} KB",
        f"{analysis.PATIENCE_S} s",
        f"{sockets.FRAMES_A_SECOND} a second",
    ]


def test_figures_are_read_with_their_units():
    found = figures("At most 2.5 MB, or 12,000 a minute; 10 in 5 minutes. Wait 15 seconds, then 15 s. 40 moves, v1.")
    assert found == {"2.5 MB": 1, "12,000 a minute": 1, "10 in 5 minutes": 1, "15 s": 2, "40": 1}


def test_the_tables_of_limits_give_every_rate_and_size_and_no_other():
    assert figures(" | ".join(column("docs/limits.md", "Value"))) == Counter([*every_rate(), *every_size()])


def test_the_docs_say_how_long_things_are_kept():
    terms = map(days, [EVIDENCE_KEPT, TOKEN_GUEST_KEPT, imports.EMPTY_KEPT, FAILED_KEPT, studies.DELETED_KEPT])
    assert not missing_from("docs/limits.md", [*terms, str(clearing.BATCH)])


def test_teachers_are_told_how_long_a_class_lasts():
    expected = [days(classes.LIFE), days(classes.NOTICE), f"{classes.LESSON // timedelta(hours=1)} h"]
    assert not missing_from("docs/classes.md", expected)


def test_players_are_told_the_timings_of_play():
    expected = [
        *map(ms, [play.LAG_QUOTA_START_MS, play.LAG_QUOTA_GAIN_MS, play.LAG_QUOTA_MOST_MS, play.FLAG_GRACE_MOST_MS]),
        *(ms(play.REAL_TIME_GIFT_MS), seconds(play.CLAIM_AFTER), str(play.TURNS_BETWEEN_DRAW_OFFERS)),
        *map(days, [play.INVITATION_LIFE, play.IDLE_LIFE, EVIDENCE_KEPT]),
        *(seconds(lobby.SEEK_LEASE), seconds(lobby.CONFIRM_WITHIN), f"{lobby.FIRST_MOVE_S} s"),
        *(f"{lobby.RATING_RANGE_AT_FIRST} points", f"{lobby.RATING_RANGE_GAIN_A_SECOND} points"),
    ]
    assert not missing_from("docs/playing.md", expected)


def test_programs_are_told_which_clocks_there_are():
    expected = [
        *(f"{play.REAL_TIME_INITIAL_S[0]} s", f"{play.REAL_TIME_INITIAL_S[-1] // 3600} h"),
        *(f"{play.REAL_TIME_INCREMENT_S[-1]} s", f"{play.DAYS_A_MOVE[-1]} days"),
        *(days(timedelta(seconds=bank[-1])) for bank in (play.BANK_INITIAL_S, play.BANK_INCREMENT_S)),
    ]
    assert not missing_from("docs/api.md", expected)
    with pytest.raises(Refusal) as refused:
        messages.ClockTerms(days=1000).build_control()
    assert figures(refused.value.message) >= Counter(expected)


@pytest.mark.parametrize(
    ("words", "holds"),
    [
        ("a day for a first move", lambda: timedelta(days=1) == play.FIRST_MOVE_WAIT),
        ("a gift of a day", lambda: timedelta(milliseconds=play.CORRESPONDENCE_GIFT_MS) == timedelta(days=1)),
        ("a quarter of the remaining time", lambda: play.CLAIM_AFTER_SHARE == 1 / 4),
        ("a guest is kept for a year", lambda: timedelta(seconds=settings.SESSION_COOKIE_AGE) <= BROWSER_GUEST_KEPT),
        ("a cookie lasts a year", lambda: timedelta(seconds=settings.SESSION_COOKIE_AGE).days == 365),
        ("a class's notice comes a week before", lambda: timedelta(weeks=1) == classes.NOTICE),
        ("a pupil's code works within an hour", lambda: timedelta(hours=1) == classes.RETURN_CODE_LIFE),
        ("an address is counted for an hour", lambda: all(r.limit.get_expiry() <= 3600 for r in rates.RATES.values())),
        ("a reset works for three days", lambda: timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT).days == 3),
        ("a confirmation works for three days", lambda: allauth.EMAIL_CONFIRMATION_EXPIRE_DAYS == 3),
    ],
)
def test_what_docs_and_templates_say_in_words(words, holds):
    assert holds(), f"Reword the docs and templates that say: {words}"


@pytest.mark.parametrize(
    ("template", "longest"),
    [
        ("game/chat.html", chat.LONGEST_LINE),
        ("classes/class.html", classes.LONGEST_NAME),
        ("game/game.html", notes.LONGEST_NOTE),
        ("events/event.html", events.LONGEST_TEXT),
        ("events/reason.html", events.LONGEST_TEXT),
    ],
)
def test_a_box_takes_the_longest_text(template, longest):
    assert f'maxlength="{longest}"' in (ROOT / "frontend/templates" / template).read_text()
