"""Does each kind of fault to a site, mends it as a supervisor would, and notes when the site was down."""

import asyncio
import time
from collections import defaultdict
from contextlib import suppress
from random import Random

import psutil

from tests.faults.ledger import Outage
from tests.rig.disks import limit_files
from tests.rig.site import Server
from tests.rig.waiting import until

_CLIENTS_HIT = 0.25
_ROOM_FOR_THE_LOG = 64 * 1024  # The limit is on every file, and a traceback must still be seen.
_LONGEST_FILLING_S = 10  # Files may have room inside them, and there may be nobody to write.


class Saboteur:
    """Faults in different parts overlap. An outage is noted from inside, so never as longer than it was."""

    def __init__(self, site, postgres, club, ledger):
        self._site, self._postgres, self._club, self._ledger = site, postgres, club, ledger
        self._busy = defaultdict(asyncio.Lock)
        self._server_outages = {server: [] for server in site.servers}

    async def begin(self, fault, tasks):
        """Waits for the fault's parts to be over their last one, and leaves the rest to a task."""
        random = Random(fault.seed)
        parts = self._parts(fault, random)
        for part in parts:
            await self._busy[part].acquire()

        async def inflict():
            began_at = time.time()
            await getattr(self, fault.kind)(parts, fault.lasts_s, random)
            if fault.kind.partition("_")[2] in ("server", "all_servers", "postgres", "disk"):
                self._ledger.disturbances.append((began_at, time.time()))
            for part in parts:
                self._busy[part].release()

        return tasks.create_task(inflict())

    def _parts(self, fault, random):
        servers = self._site.servers
        match fault.kind.partition("_")[2]:
            case "server":
                # An overlapping fault takes the last one standing. Any other waits for the one that is down.
                fitting = [server for server in servers if self._busy[server].locked() != fault.overlaps]
                return [random.choice(fitting or servers)]
            case "worker":
                return self._site.workers or servers
            case "all_servers":
                return servers
            case "redis":
                return [self._site.redis]
            case "postgres":
                return [self._postgres]
            case "disk":
                return [self._postgres] if self._postgres else servers
        return []

    async def kill_server(self, servers, lasts_s, random):
        await asyncio.gather(*(asyncio.to_thread(self._replace, s, Server.kill, lasts_s) for s in servers))

    async def restart_server(self, servers, lasts_s, random):
        await asyncio.gather(*(asyncio.to_thread(self._replace, s, Server.stop, lasts_s) for s in servers))

    kill_all_servers, restart_all_servers = kill_server, restart_server

    def _replace(self, server, end, lasts_s):
        end(server)
        down_at = time.time()
        time.sleep(lasts_s)
        until(lambda: _has_started(server), 120)
        self._server_outages[server].append(Outage(down_at, server.last_down_at))

    async def kill_worker(self, parts, lasts_s, random):
        [part] = parts
        if isinstance(part, Server):
            # The server starts another itself.
            [child] = await asyncio.to_thread(until, part.workers)
            with suppress(psutil.NoSuchProcess):
                child.kill()
        else:
            await asyncio.to_thread(part.kill)
            part.start()

    async def kill_redis(self, parts, lasts_s, random):
        await asyncio.to_thread(self._site.redis.stop)
        await asyncio.sleep(lasts_s)
        await asyncio.to_thread(self._site.redis.start)

    async def stop_postgres(self, parts, lasts_s, random):
        await self._restart_postgres(self._postgres.stop, lasts_s)

    async def crash_postgres(self, parts, lasts_s, random):
        await self._restart_postgres(self._postgres.crash, lasts_s)

    async def _restart_postgres(self, end, lasts_s):
        await asyncio.to_thread(end)
        down_at = time.time()
        await asyncio.sleep(lasts_s)
        await asyncio.to_thread(self._postgres.start)
        self._ledger.outages.append(Outage(down_at, self._postgres.last_down_at))

    async def freeze_postgres(self, parts, lasts_s, random):
        await asyncio.to_thread(self._postgres.freeze)
        down_at = time.time()
        await asyncio.sleep(lasts_s)
        self._ledger.outages.append(Outage(down_at, time.time(), is_hang=True))
        self._postgres.thaw()

    async def fill_disk(self, parts, lasts_s, random):
        refused = self._ledger.moves_refused
        await asyncio.to_thread(self._fill_for_postgres if self._postgres else self._fill_for_sqlite, lasts_s, random)
        self._ledger.moves_refused_for_room += self._ledger.moves_refused - refused

    def _fill_for_sqlite(self, lasts_s, random):
        [server] = self._site.servers
        limit_files(server.process.pid, len(server.log.encode()) + _ROOM_FOR_THE_LOG)
        if self._wait_for_a_refusal():
            down_at = time.time()
            time.sleep(lasts_s)
            self._ledger.outages.append(Outage(down_at, time.time()))
        limit_files(server.process.pid, None)

    def _fill_for_postgres(self, lasts_s, random):
        """It refuses whatever would make a table grow. If its log needs a new file too, it stops."""
        postgres = self._postgres
        postgres.disk.fill()
        self._wait_for_a_refusal()
        time.sleep(lasts_s / 2)
        if random.random() < 0.5:
            postgres.use_up_log()
        time.sleep(lasts_s / 2)
        down_at = None if postgres.is_running else time.time()
        postgres.disk.free()
        postgres.start_if_stopped()
        if down_at:
            self._ledger.outages.append(Outage(down_at, postgres.last_down_at))

    def _wait_for_a_refusal(self):
        refused, give_up_at = self._ledger.moves_refused, time.monotonic() + _LONGEST_FILLING_S
        until(lambda: self._ledger.moves_refused > refused or time.monotonic() > give_up_at)
        return self._ledger.moves_refused > refused

    async def cut_clients(self, parts, lasts_s, random):
        for client in await self._victims(random):
            client.cut()

    async def stall_clients(self, parts, lasts_s, random):
        for client in await self._victims(random):
            client.stall(lasts_s)
        await asyncio.sleep(lasts_s)

    async def _victims(self, random):
        await asyncio.to_thread(until, lambda: any(client.is_connected for client in self._club.clients), 120)
        connected = [client for client in self._club.clients if client.is_connected]
        return random.sample(connected, round(len(connected) * _CLIENTS_HIT + 0.5))

    def times_with_no_server(self):
        shared, *others = self._server_outages.values()
        for outages in others:
            pairs = ((max(a.start, b.start), min(a.end, b.end)) for a in shared for b in outages)
            shared = [Outage(start, end) for start, end in pairs if start < end]
        return shared


def _has_started(server):
    try:
        server.start()
    except AssertionError:
        # A server that finds no database says so and exits, and is started again.
        if "Cannot use the database" not in server.log:
            raise
        return False
    return True
