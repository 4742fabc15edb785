"""Which faults come, in which order. A seed always gives the same ones."""

from dataclasses import dataclass
from random import Random

from tests.rig.disks import can_limit_files, can_mount


@dataclass(frozen=True)
class Kind:
    name: str  # Also that of the method of `Saboteur` that does it.
    share: int
    lasts_s: tuple[float, float] = (0, 0)  # Before the part is started again, which takes its own time.
    is_embedded_too: bool = True


KINDS = (
    Kind("kill_server", 5, (0, 1)),
    Kind("restart_server", 4),
    Kind("kill_all_servers", 1, (0, 2), is_embedded_too=False),
    Kind("restart_all_servers", 1, is_embedded_too=False),
    Kind("kill_worker", 3),
    Kind("kill_redis", 5, (0, 3), is_embedded_too=False),
    Kind("stop_postgres", 1, (0, 3), is_embedded_too=False),
    Kind("crash_postgres", 2, (0, 3), is_embedded_too=False),
    Kind("freeze_postgres", 1, (3, 7), is_embedded_too=False),
    Kind("fill_disk", 1, (2, 4)),
    Kind("cut_clients", 7),
    Kind("stall_clients", 7, (1, 12)),
)
_OVERLAPPING_SHARE = 0.3


@dataclass(frozen=True)
class Fault:
    kind: str
    after_s: float
    lasts_s: float
    overlaps: bool  # It comes even if nobody has been able to move since the one before.
    seed: int  # For choosing its victims.


def kinds_for(*, embedded):
    kinds = [kind for kind in KINDS if kind.is_embedded_too or not embedded]
    return [kind for kind in kinds if kind.name != "fill_disk" or can_fill_disk(embedded=embedded)]


def can_fill_disk(*, embedded):
    return can_limit_files() if embedded else can_mount()


def schedule(count, seed, *, embedded=False):
    """Every kind comes once before any comes again."""
    random = Random(seed)
    kinds = kinds_for(embedded=embedded)
    drawn = random.sample(kinds, len(kinds)) + random.choices(kinds, [kind.share for kind in kinds], k=count)
    return [
        Fault(
            kind.name,
            after_s=random.uniform(0.1, 0.8),
            lasts_s=random.uniform(*kind.lasts_s),
            overlaps=random.random() < _OVERLAPPING_SHARE,
            seed=random.getrandbits(32),
        )
        for kind in drawn[:count]
    ]
