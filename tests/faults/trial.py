"""One run of the fault suite: play, break, mend, play on, and read what was stored."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from functools import partial

from tests.faults import checker, classes, jobs, notices, stored, studies
from tests.faults.club import EVENTS, Club, hold_an_event
from tests.faults.ledger import Ledger
from tests.faults.members import Members
from tests.faults.saboteur import Saboteur
from tests.rig.disks import can_mount
from tests.rig.mailbox import Mailbox
from tests.rig.push_service import ALLOWING, PushService
from tests.rig.services import Postgres
from tests.rig.site import Site

# Guards against hanging. What is still wrong after it is for the checker to report.
_PATIENCE_S = 90
_DISK_MB = 600
_ACTIVITIES = (studies.write_a_study, classes.hold_a_lesson, jobs.ask_for_a_review, jobs.bring_an_import)
# What these find may be only a matter of time.
_SETTLING = (checker.clients_agree, checker.none_stuck, jobs.indexed_once, jobs.no_job_left)


def run(faults, seed, *, boards, halls, embedded, on_fault=lambda ledger: None):
    """What the database held at the end, and the ledger."""
    with ExitStack() as parts:
        postgres = None
        if not embedded:
            postgres = parts.enter_context(closing(Postgres(disk_mb=_DISK_MB if can_mount() else None)))
        mailbox, pushes = parts.enter_context(Mailbox()), parts.enter_context(PushService())
        # Games here end far sooner than people's do.
        site = parts.enter_context(Site(postgres, HNEFATAFL_RATE_LIMITS="off", EMAIL_URL=mailbox.url, **ALLOWING))
        stored.keep_copies_of_notices(site)
        # Few enough that a member's rated games often end together.
        players = site.add_members(*(f"Member{number}" for number in range(max(boards // 2, 2))))
        ledger = Ledger()
        club = Club(Members(players | notices.add_absentee(site), _start(site), ledger), players, ledger, seed)
        inbox = notices.Inbox(mailbox, pushes.device(), ledger)
        activities = [*(partial(hold_an_event, *event) for event in EVENTS[:halls]), *_ACTIVITIES]
        trial = Trial(site, club, boards, [*activities, inbox.wait_for_a_reminder], [inbox.watch])
        inflict = partial(trial.inflict, faults, Saboteur(site, postgres, club, ledger), on_fault)
        return asyncio.run(trial.run(inflict)), ledger


def _start(site):
    """The servers' addresses."""
    if not site.redis:
        return [site.serve(workers=1).url]
    # A worker that died with every server would spend the run loading the engine, and never play.
    site.add_worker()
    return [site.serve().url, site.serve().url]


class Trial:
    def __init__(self, site, club, boards, activities=(), watchers=()):
        self._site, self._club, self._ledger, self._boards = site, club, club.ledger, boards
        self._activities, self._watchers = activities, watchers

    async def run(self, disturb):
        """What the database holds once `disturb()` has been awaited, and all has come to rest."""
        # Each fault in progress may hold a thread.
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(32))
        async with self._club.members.http, asyncio.TaskGroup() as tasks:
            running = [tasks.create_task(self._club.keep_busy(board)) for board in range(self._boards)]
            running += [tasks.create_task(self._club.keep_up(*each)) for each in enumerate(self._activities)]
            running += [tasks.create_task(watch()) for watch in self._watchers]
            await self._wait_for_moves(3 * self._boards)  # Clocks start after each side's first turn.
            await disturb()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._club.close(), 2 * _PATIENCE_S)
            running += await self._adopt_strays(tasks)
            await self._play_on()
            held = await self._read_at_rest()
            for task in running:
                task.cancel()
        self._ledger.logs = [process.whole_log for process in (*self._site.servers, *self._site.workers)]
        return held

    async def inflict(self, faults, saboteur, on_fault):
        async with asyncio.TaskGroup() as tasks:
            for fault in faults:
                pause = asyncio.sleep(fault.after_s)
                # A fault in a site that is standing still would show little.
                await asyncio.gather(pause, self._wait_for_moves(0 if fault.overlaps else self._boards // 3))
                await saboteur.begin(fault, tasks)
                on_fault(self._ledger)
        self._ledger.outages += saboteur.times_with_no_server()

    async def _wait_for_moves(self, count):
        wanted = self._ledger.moves_confirmed + count
        if not await comes_true(lambda: self._ledger.moves_confirmed >= wanted, _PATIENCE_S):
            self._ledger.surprises.append(f"Play stood still for {_PATIENCE_S} s")

    async def _adopt_strays(self, tasks):
        """Seats clients in the games that were made although the answer was lost."""
        games = (await asyncio.to_thread(stored.read, self._site))["games"]
        playing = {game_id: game for game_id, game in games.items() if game["status"] == "playing"}
        self._ledger.turn_ids_when_mended = {game_id: game["turn_id"] for game_id, game in playing.items()}
        strays = playing.keys() - {notes.game_id for notes in self._ledger.notes}
        names = {key: {side: seat["name"] for side, seat in playing[key]["seats"].items()} for key in strays}
        return [tasks.create_task(self._club.play(game_id, names[game_id])) for game_id in strays]

    async def _play_on(self):
        """Until each game is over, or has taken another move and waits for a person."""
        await asyncio.sleep(0)  # The strays' clients sit down.
        for client in self._club.clients:
            client.last_turn_id = self._ledger.turn_ids_when_mended.get(client.notes.game_id, 0)

        def is_at_rest(client):
            state = client.notes.state
            has_moved_on = state and state["turn_id"] > client.last_turn_id
            return client.is_done or (has_moved_on and state["players"][state["turn"]]["kind"] != "computer")

        await comes_true(lambda: all(map(is_at_rest, self._club.clients)), _PATIENCE_S)

    async def _read_at_rest(self):
        """A flag may yet fall, so the database is read until the clients have caught up with one reading."""
        give_up_at = time.monotonic() + _PATIENCE_S
        while True:
            held = await asyncio.to_thread(stored.read, self._site)
            if not any(any(check(held, self._ledger)) for check in _SETTLING) or time.monotonic() > give_up_at:
                return held
            await asyncio.sleep(0.5)


async def comes_true(condition, patience_s):
    give_up_at = time.monotonic() + patience_s
    while not condition():
        if time.monotonic() > give_up_at:
            return False
        await asyncio.sleep(0.05)
    return True
