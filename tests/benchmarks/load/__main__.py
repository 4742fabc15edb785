import argparse
import asyncio
import gc
import resource
import sys
from contextlib import closing

from tests.benchmarks.load import gauges
from tests.benchmarks.load.arena import arena, swiss
from tests.benchmarks.load.cost import cost, growth, lobby
from tests.benchmarks.load.idle import empty, idle_crowd
from tests.benchmarks.load.sockets import churn, crowd
from tests.benchmarks.load.watchers import watchers
from tests.rig.services import Postgres

PARTS = {part.__name__: part for part in (cost, growth, watchers, idle_crowd, empty, crowd, churn, lobby, swiss, arena)}


def main():
    parser = argparse.ArgumentParser(description="Measures the site under load, on servers of its own.")
    parser.add_argument("--only", choices=PARTS, action="append")
    names = parser.parse_args().only or PARTS
    resource.setrlimit(resource.RLIMIT_NOFILE, (10_000, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    gc.disable()  # A pause here would be counted as the server's.
    with closing(Postgres(durable=True)) as postgres:
        for name in names:
            asyncio.run(PARTS[name](postgres))
    sys.exit(f"Missed: {'; '.join(gauges.missed)}" if gauges.missed else 0)


main()
