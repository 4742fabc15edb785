from django.conf import settings


def mail_link(path: str) -> str:
    """Never from a request's Host header, which is whatever its sender likes."""
    return str(settings.SITE_URL or settings.NETWORK_URL or settings.LOCAL_URL) + path
