"""Reads what other processes use, and keeps the targets that were missed."""

import asyncio
from dataclasses import dataclass, field
from statistics import quantiles

import psutil

from tests.benchmarks.load.players import play_at

missed = []


def check(name, figure, most):
    print(f"  {name}: {figure:.2f} (at most {most})", flush=True)
    if figure > most:
        missed.append(name)


def cpu_s(parts, *, children=False):
    processes = [psutil.Process(part.process.pid) for part in parts]
    if children:
        processes += [child for process in processes for child in process.children()]
    try:
        return sum(sum(process.cpu_times()[: 4 if children else 2]) for process in processes)
    except psutil.NoSuchProcess as gone:
        if any(gone.pid == part.process.pid for part in parts):
            raise
        return cpu_s(parts, children=children)  # Its parent now has its time.


def memory_kb(server):
    return psutil.Process(server.process.pid).memory_info().rss / 1000


@dataclass
class Sample:
    """Moves played in several spells. Spells of rival samples alternate, so that a busy machine slows both alike."""

    servers: list
    services: list = field(default_factory=list)
    delays_s: list = field(default_factory=list)
    server_s: float = 0
    services_s: float = 0

    async def play(self, pairs, moves_a_second, seconds):
        before = cpu_s(self.servers), cpu_s(self.services, children=True)
        self.delays_s += await play_at(pairs, moves_a_second, seconds)
        self.server_s += cpu_s(self.servers) - before[0]
        self.services_s += cpu_s(self.services, children=True) - before[1]

    @property
    def cpu_ms(self):
        return 1000 * self.server_s / len(self.delays_s)

    def delay_ms(self, percentile):
        return 1000 * quantiles(self.delays_s, n=100)[percentile - 1]

    def __str__(self):
        services_ms = 1000 * self.services_s / len(self.delays_s)
        cpu = f"{self.cpu_ms:.2f} ms a move" + (f" (Postgres and Redis {services_ms:.2f})" if self.services else "")
        return f"{cpu}, p50 {self.delay_ms(50):.1f} ms, p99 {self.delay_ms(99):.1f} ms"


async def cores_used(servers, services, seconds=8):
    before = cpu_s(servers), cpu_s(services, children=True)
    await asyncio.sleep(seconds)
    return (cpu_s(servers) - before[0]) / seconds, (cpu_s(services, children=True) - before[1]) / seconds
