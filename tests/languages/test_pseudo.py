"""No notice and no mail has text that is not marked for translation. tests/browser/test_every_page.py has the pages."""

import re
from html import unescape

import pytest
from allauth.account.models import EmailAddress
from django.test import Client
from django.utils import timezone, translation
from django.utils.html import strip_tags

from games.engine.levels import LEVELS, name_of
from games.events import log
from games.events.models import Event
from games.notices import mail
from games.notices.models import Notice
from games.notices.outbox import KINDS
from tests.games.events.meeting import Meeting
from tests.games.play.match import Match, member
from tests.languages import pseudo
from tests.languages.pseudo import CARRIER, unmarked_words

pytestmark = pytest.mark.django_db

NAMES = {"Astrid", "Bjorn", "Olga", "Hnefatafl", *(word for key in LEVELS for word in name_of(key).split())}


@pytest.fixture(scope="module")
def pseudo_folder(tmp_path_factory):
    pseudo.write(folder := tmp_path_factory.mktemp("pseudo"))
    return folder


@pytest.fixture(autouse=True)
def _pseudo_language(settings, pseudo_folder):
    settings.LOCALE_PATHS, settings.MAIL, settings.SITE_URL = [pseudo_folder], True, "http://testserver"


@pytest.fixture
def astrid():
    player = member("Astrid", "a long saga")
    EmailAddress.objects.create(user=player, email="astrid@example.org", verified=True, primary=True)
    return player


def visible(page):
    return unescape(strip_tags(re.sub(r"(?s)<script.*?</script>", "", page).replace("<", " <")))


def test_unmarked_text_is_found():
    with translation.override(CARRIER):
        assert unmarked_words(translation.gettext("Against %(name)s") % {"name": "some body"}) == {"some", "body"}


@pytest.mark.parametrize("name", KINDS)
def test_every_kind_of_notice_and_its_mail(name, astrid, monkeypatch):
    astrid.language = CARRIER
    astrid.save()
    seat, event = (
        Match(astrid, member("Bjorn"), clock={"days": 3}).table.seats["attackers"],
        Event.objects.get(pk=Meeting(2).id),
    )
    params = {"name": "Olga", "event": event.pk, "study": "a", "school_class": "a", "at": timezone.now().isoformat()}
    params |= {"round": 1, "place": 1, "entrants": 2, "line": log.write(event, "start", by=astrid).pk}
    notice, kind = Notice.objects.create(player=astrid, kind=name, seat=seat, params=params), KINDS[name]
    with translation.override(CARRIER):
        texts = [kind.text(notice)]
    if kind.mail_body:
        monkeypatch.setattr(mail, "still_true", lambda kinds: Notice.objects.all())
        _player, letter = mail._write(notice.pk)
        texts += [letter.subject, letter.body]
    assert all(pseudo.MARK in text for text in texts)
    assert unmarked_words(" ".join(texts)) - NAMES == set()


def test_the_mails_and_pages_of_an_account(astrid, mailoutbox):
    browser, shown = Client(headers={"Accept-Language": CARRIER}), []

    def send(path, **fields):
        shown.append(browser.post(path, fields, follow=True) if fields else browser.get(path, follow=True))
        return shown[-1]

    def mailed_link():
        return next(word for word in mailoutbox[-1].body.split() if "/account/" in word)

    send("/account/login/", login="Astrid", password="wrong")
    send("/account/password/reset/", email="astrid@example.org")
    reset = send(mailed_link()).request["PATH_INFO"]
    for second in ("another saga", "short", "a new long saga"):
        send(reset, password1="short" if second == "short" else "a new long saga", password2=second)
    send(mailed_link())
    send("/account/login/", login="Astrid", password="a new long saga", next="/account")
    for address in ("astrid@example.org", "nonsense@", "other@example.org"):
        send("/account/email/", email=address, action_add="")
    send(mailed_link()), send(mailed_link(), confirm="")
    send("/account/password/change/", oldpassword="wrong", password1="password", password2="other")
    send(f"/reminders/stop/{mail.stop_key(astrid)}")
    send("/account/logout/", next="/privacy")
    send("/account/signup/", username="ASTRID", password1="password")
    assert len(mailoutbox) == 2
    texts = [*(f"{letter.subject} {letter.body}" for letter in mailoutbox), *(visible(each.text) for each in shown)]
    assert unmarked_words(" ".join(texts)) - NAMES == set()
