"""/healthz for load balancers, and /metrics for whoever holds its token."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta

import redis
from django.conf import settings
from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse, HttpResponseNotFound, JsonResponse
from django.utils.crypto import constant_time_compare
from django.utils.deprecation import MiddlewareMixin
from django.views.decorators.cache import never_cache
from prometheus_client import REGISTRY, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from accounts.authentication import bearer_token
from games.jobs.periodic import SITE_GAUGES
from games.jobs.queue import QueueDown, task_queue
from games.play import downtime

_LONGEST_SILENCE = timedelta(seconds=10)


def is_database_up() -> bool:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except DatabaseError:
        return False
    # It may answer, and yet take no writes.
    return downtime.monitor.silence_while_awake < _LONGEST_SILENCE


def is_redis_up() -> bool:
    try:
        with redis.Redis.from_url(settings.REDIS_URL, socket_timeout=2, socket_connect_timeout=2) as client:
            return bool(client.ping())
    except redis.RedisError:
        return False


def is_queue_file_up() -> bool:
    try:
        task_queue().waiting(most=1)
    except QueueDown:
        return False
    return True


def parts_up() -> dict[str, bool]:
    return {"database": is_database_up()} | (
        {"redis": is_redis_up()} if settings.REDIS_URL else {"queue": is_queue_file_up()}
    )


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    down = [part for part, is_up in parts_up().items() if not is_up]
    return JsonResponse({"status": "down" if down else "ok", "down": down}, status=503 if down else 200)


class _WholeSite(Collector):
    """The gauges that features declare, read afresh at each scrape."""

    def collect(self) -> Iterator[GaugeMetricFamily]:
        parts = parts_up()
        up = GaugeMetricFamily("hnefatafl_part_up", "Whether this server can use a part.", labels=["part"])
        for part, is_up in parts.items():
            up.add_metric([part], is_up)
        yield up
        for gauge, read in SITE_GAUGES.items():
            value = gauge.when_down
            if parts["database"] if gauge.part == "database" else parts.get("redis", True):
                with suppress(DatabaseError, QueueDown):
                    value = read()
            if value is not None:
                yield GaugeMetricFamily(gauge.name, gauge.description, value)


class MetricsMiddleware(MiddlewareMixin):
    """Not a view: a scraper names each server by an internal address, over plain HTTP, and has no access code."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if request.path != "/metrics":
            return None
        token = bearer_token(request.headers)
        if not (token and constant_time_compare(token, settings.METRICS_TOKEN)):
            return HttpResponseNotFound(content_type="text/plain")
        return HttpResponse(
            generate_latest(REGISTRY) + generate_latest(_WholeSite()),
            content_type="text/plain; version=0.0.4; charset=utf-8",
            headers={"Cache-Control": "no-store"},
        )
