import pytest
from allauth.account.models import EmailAddress
from django.test import Client
from limits import parse

from accounts import rates
from accounts.members import close_account
from accounts.models import Player
from accounts.tokens import issue_token, token_owner
from tests.accounts.test_members import PASSWORD, sign_in, signed_in, who
from tests.accounts.test_passwords import NEW_PASSWORD
from tests.frontend.test_pages import start
from tests.rig.mailbox import in_process_mailbox

pytestmark = pytest.mark.django_db

ADDRESS = "family@example.org"
SEND_AGAIN = {"email": ADDRESS, "action_send": ""}


@pytest.fixture(autouse=True)
def mailbox(settings):
    settings.MAIL, settings.ACCOUNT_EMAIL_VERIFICATION = True, "optional"
    settings.ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*"]
    with in_process_mailbox(settings) as mailbox:
        yield mailbox


def sign_up(client, name):
    return client.post("/account/signup/", {"username": name, "email": ADDRESS, "password1": PASSWORD}, follow=True)


def confirmed(mailbox, name="Astrid"):
    sign_up(client := Client(), name)
    client.post(mailbox.links("Confirm")[0])
    return Player.objects.get(name=name)


def ask_for_reset():
    return Client().post("/account/password/reset/", {"email": ADDRESS.upper()}, follow=True)


def resets(mailbox):
    return [letter.get_content() for letter in mailbox.letters if "new password" in letter["Subject"]]


def test_only_a_confirmed_address_gets_a_reset_link(mailbox, client):
    sign_up(client, "Bjorn")
    assert "cannot reset your password" in client.get("/account").text
    assert "If a member has confirmed" in ask_for_reset().text
    assert resets(mailbox) == []
    confirmed(mailbox)
    ask_for_reset()
    assert ["Astrid" in letter for letter in resets(mailbox)] == [True]


def test_a_stranger_who_gets_the_confirmation_cannot_use_it(mailbox):
    sign_up(Client(), "Astrid")
    link = mailbox.links("Confirm")[0]
    for stranger in (Client(), signed_in("Bjorn")[1]):
        assert "Sign in as Astrid" in stranger.post(link).text
    assert not EmailAddress.objects.get().verified
    sign_in(phone := Client(), "Astrid")
    phone.post(link)
    assert EmailAddress.objects.get().verified


def test_a_reset_revokes_tokens_and_its_link_works_once(mailbox, client):
    token = issue_token(confirmed(mailbox))
    ask_for_reset()
    link = mailbox.links("new password")[0]
    form = client.get(link).url
    assert client.get(form).text.count('class="primary"') == 1
    assert "Sign in with your new password" in client.post(form, NEW_PASSWORD, follow=True).text
    assert token_owner(token) is None
    assert "Ask for a new link" in client.get(link).text


def test_a_link_in_a_mail_does_not_sign_a_guest_out(mailbox, client):
    guest = start(client, "local").player("attackers")
    confirmed(mailbox)
    ask_for_reset()
    sign_up(Client(), "Bjorn")
    for subject in ("Confirm", "new password"):
        client.get(mailbox.links(subject)[0], follow=True)
    client.post("/account/logout/")
    assert who(client) == guest.name


def test_a_refused_mail_is_not_called_sent(mailbox, client, caplog):
    confirmed(mailbox)
    mailbox.refusal = "554 No thanks"
    for page in (sign_up(client, "Bjorn"), client.post("/account/email/", SEND_AGAIN, follow=True), ask_for_reset()):
        assert "could not be sent" in page.text
        assert not any(claim in page.text for claim in ("on its way", "email sent", "was sent"))
    assert "554 b'No thanks'" in caplog.text
    mailbox.refusal = None
    assert "on its way" in client.post("/account/email/", SEND_AGAIN, follow=True).text


def test_each_confirmation_is_sent_or_the_page_says_when_it_can_be(mailbox, client, monkeypatch):
    monkeypatch.setattr(rates.RATES["confirmation_mail"], "limit", parse("3/hour"))
    sign_up(Client(), "Astrid")
    sign_up(client, "Bjorn")
    client.post("/account/email/", SEND_AGAIN, follow=True)
    assert len(mailbox.letters) == 3
    page = client.post("/account/email/", SEND_AGAIN, follow=True).text
    assert ("No mail was sent" in page, "Wait 60 minutes" in page, len(mailbox.letters)) == (True, True, 3)


def test_a_browser_left_signed_in_cannot_change_the_address(time):
    _, client = signed_in("Astrid")
    time.passes(minutes=6)
    for password, addresses in (("", 0), ("guess", 0), (PASSWORD, 1)):
        client.post("/account/email/", {"email": ADDRESS, "password": password, "action_add": ""})
        assert EmailAddress.objects.count() == addresses


def test_dead_ends_are_in_the_sites_own_words(mailbox, client):
    close_account(confirmed(mailbox))
    assert "This account is closed" in client.get(sign_in(client, "Astrid").url).text
    for path in ("confirm-email/x/", "password/reset/key/1-x/"):
        assert "This link does not work" in client.get(f"/account/{path}").text
    assert "contact us" not in ask_for_reset().text
    assert client.get("/account/confirm-email/").status_code == 404
