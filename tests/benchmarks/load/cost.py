"""What a move costs, beside the relay, and as games pile up."""

from contextlib import AsyncExitStack
from statistics import mean

from tests.benchmarks.load.gauges import Sample, check
from tests.benchmarks.load.players import SCRIPTS, live_games, play_flat_out, seated
from tests.benchmarks.load.relay import relay_server
from tests.rig.release import released_source
from tests.rig.site import Site

GAMES, SPELLS, SPELL_S = 100, 4, 3
UNHURRIED, BUSY = 100, 200  # Moves a second.
FLAT = 1.3


def unlimited_site(postgres, **variables):
    return Site(postgres, HNEFATAFL_RATE_LIMITS="off", **variables)


async def _alternate(rivals, moves_a_second):
    for pairs, _ in rivals.values():
        await play_flat_out(pairs, 2)  # Clocks run from the third move.
    for _ in range(SPELLS):
        for pairs, sample in rivals.values():
            await sample.play(pairs, moves_a_second, SPELL_S)


def _set_up(site, servers, services, games=GAMES):
    return live_games(site, games), Sample(servers, services)


async def _seat(stack, set_ups):
    """Only once all are set up: a socket whose process is busy with that would be taken for dead."""
    return {
        name: (await stack.enter_async_context(seated(sample.servers, games)), sample)
        for name, (games, sample) in set_ups.items()
    }


async def cost(postgres):
    async with AsyncExitStack() as stack:
        one, two, embedded = (stack.enter_context(unlimited_site(parts)) for parts in (postgres, postgres, None))
        old = stack.enter_context(unlimited_site(postgres, PYTHONPATH=str(stack.enter_context(released_source()))))
        set_ups = {
            "The release, on two servers": _set_up(old, [old.serve(), old.serve()], [postgres, old.redis]),
            "One server": _set_up(one, [one.serve()], [postgres, one.redis]),
            "Players on two servers": _set_up(two, [two.serve(), two.serve()], [postgres, two.redis]),
            "Embedded": _set_up(embedded, [embedded.serve()], []),
        }
        rivals = await _seat(stack, set_ups)
        pairs = rivals["One server"][0]
        await play_flat_out(pairs[:SCRIPTS], 60)
        message_bytes = round(mean(size for pair in pairs for size in pair.state_bytes))
        relay = stack.enter_context(relay_server(one.redis.url, message_bytes))
        games = [(f"relayed{number}", ["", ""]) for number in range(GAMES)]
        rivals["Relay"] = await stack.enter_async_context(seated([relay], games)), Sample([relay])
        await _alternate(rivals, UNHURRIED)
        print(f"{GAMES} games, {UNHURRIED} moves a second, states of {message_bytes} bytes")
        for name, (pairs, sample) in rivals.items():
            print(f"  {name}: {sample}; flat out {await play_flat_out(pairs, 30):.0f} moves a second")
        for name, most in (("One server", 2), ("Players on two servers", 2.5)):
            check(f"{name}: CPU a move, to the relay's", rivals[name][1].cpu_ms / rivals["Relay"][1].cpu_ms, most)


async def growth(postgres):
    async with AsyncExitStack() as stack:
        set_ups = {}
        for live, stored in ((100, 10_000), (1_000, 10_000), (100, 100_000)):
            site = stack.enter_context(unlimited_site(postgres))
            server = site.serve()
            site.shell(f"from {__package__} import seeding; seeding.store_games({stored})")
            set_ups[live, stored] = _set_up(site, [server], [postgres, site.redis], live)
        rivals = await _seat(stack, set_ups)
        await _alternate(rivals, BUSY)
        print(f"More games, at {BUSY} moves a second")
        for (live, stored), (_, sample) in rivals.items():
            print(f"  {live:,} live and {stored:,} stored: {sample}")
        few, more_live, more_stored = (sample for _, sample in rivals.values())
        check("CPU a move, 1,000 live games to 100", more_live.cpu_ms / few.cpu_ms, FLAT)
        check("CPU a move, 100,000 stored games to 10,000", more_stored.cpu_ms / few.cpu_ms, FLAT)
        check("Postgres and Redis, 100,000 stored to 10,000", more_stored.services_s / few.services_s, FLAT)


async def lobby(postgres):
    with unlimited_site(postgres) as site:
        site.serve().kill()
        for more, total in ((200, 200), (1_800, 2_000)):
            live_games(site, more)
            read_ms = float(site.shell(f"from {__package__} import seeding; seeding.print_lobby_ms()"))
            print(f"Reading the lobby with {2 * total:,} players at boards: {read_ms:.1f} ms")
