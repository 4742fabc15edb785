"""The numbers of online play. docs/playing.md tells players the same."""

from datetime import UTC, datetime, timedelta

DAY_S = 24 * 60 * 60

REAL_TIME_INITIAL_S = range(10, 3 * 60 * 60 + 1)
REAL_TIME_INCREMENT_S = range(180 + 1)
BANK_INITIAL_S = range(DAY_S, 30 * DAY_S + 1)
BANK_INCREMENT_S = range(3 * DAY_S + 1)
DAYS_A_MOVE = range(1, 14 + 1)
# A period, or a least or a most time for one move.
REAL_TIME_MOVE_S = range(3, 3 * 60 * 60 + 1)
BANK_MOVE_S = range(60 * 60, 14 * DAY_S + 1)
PERIODS = range(1, 30 + 1)

REAL_TIME_GIFT_MS = 15_000
CORRESPONDENCE_GIFT_MS = DAY_S * 1000
MOST_REMAINING_MS = 1000 * DAY_S * 1000  # Keeps any number of gifts within what a date can hold.

LAG_QUOTA_START_MS = 3_000
LAG_QUOTA_GAIN_MS = 1_000
LAG_QUOTA_MOST_MS = 7_000
# How long after the time has run out we still wait for a move that may be on its way.
FLAG_GRACE_MOST_MS = 3_000

INVITATION_LIFE = timedelta(days=7)
FIRST_MOVE_WAIT = timedelta(days=1)
IDLE_LIFE = timedelta(days=30)
NEVER = datetime(3000, 1, 1, tzinfo=UTC)  # A paused game's deadline. To have none is to be finished.

HELD = NEVER  # When a player was last seen, for as long as a server holds their socket.
PRESENCE_RENEWAL = timedelta(seconds=4)
PRESENCE_LEASE = timedelta(seconds=10)
CLAIM_AFTER = timedelta(seconds=60)
CLAIM_AFTER_SHARE = 0.25  # Of the leaver's remaining time, if that is longer: a tablet may have gone to sleep.

TURNS_BETWEEN_DRAW_OFFERS = 20

BEAT = timedelta(seconds=1)
DOWN_AFTER = timedelta(seconds=2.5)  # A longer silence between beats means that no server was running.
# A server that knows of an outage forgives a shorter silence too.
SHORTEST_OUTAGE = timedelta(seconds=0.25)
# A site of many servers beats this often, which spares it from rewriting its games for each server that starts.
QUICK_BEAT = timedelta(seconds=0.2)
