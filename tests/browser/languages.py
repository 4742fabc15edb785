"""What the tour checks of each page in other languages."""

import re

from games.engine.levels import LEVELS, name_of
from tests.languages.pseudo import unmarked_words

MAIN_PAGES = {
    *("home", "menu", "lobby", "game-7", "game-over", "rules-copenhagen", "profile", "account"),
    *("class", "join", "own-class", "lesson", "puzzle", "review", "event-groups"),
}
_TYPED = (
    *("Winter championship", "Thursday Swiss", "For the club's drinking horn", "Bring your own mead", "Small hall"),
    *("The first stage has begun", "Good luck", "I have not played brandubh before", "My program", "Club night"),
    *("Making room for the king", "Brandubh for beginners", "The short road", "This leaves the left side open"),
    *("Slower", "nobody", "flying", "Torvald_the_Red"),
)
_PEOPLE = """Anna Anne Astrid Bo Eir Ek Guest Hak Lind Marie Ola Rag Ragnhild Sig Sigrun Ska Skadi Tho Thorstein Uxafot
    Åshild Þorvaldur"""
_NAMES = {"Hnefatafl", *_PEOPLE.split(), *(word for key in LEVELS for word in name_of(key).split())}
# An address, a position, a capture, and the lists of the API's keys that some refusals give.
_KEYS = r"\S+/\S+|\bx[a-s]\d+|\b[a-z_]+(, [a-z_]+){2,}\b"
# Also what is hidden for now, and what only a screen reader or a browser shows.
_ALL_TEXT = """() => {
    const texts = [document.title], walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    for (let node; (node = walker.nextNode()); )
        if (!node.parentElement.closest("script, noscript, textarea, code, pre, time, [translate=no]"))
            texts.push(node.data);
    for (const name of ["aria-label", "title", "alt", "placeholder", "label", "data-confirm", "data-empty", "data-on"])
        for (const each of document.querySelectorAll(`[${name}]`)) texts.push(each.getAttribute(name));
    return [...texts, document.querySelector("meta[name=description]").content].join(" ");
}"""
# A number that was formatted for people, where a browser or a script reads it.
DECIMAL_COMMAS = r"""[...document.querySelectorAll("*")].flatMap((each) => [...each.attributes]
    .filter(({name, value}) => /^(d|c?[xy][12]?|r|points|transform|viewBox|width|height|style|value)$/.test(name)
        && /(^|[^\d.,])\d+,\d+($|[^\d.,])/.test(value) && !each.matches("input, option"))
    .map(({name, value}) => `${each.tagName} ${name}=${value.slice(0, 40)}`))"""
OVERFLOWING = """[...document.querySelectorAll("html, a, button, label, h1, h2, th, td, dt, legend, nav, summary")]
    .filter((each) => each.checkVisibility() && !each.closest(".unseen, .skip, .scrolls, .one-line, .chips"))
    .filter((each) => each.clientWidth > 1 && each.scrollWidth > each.clientWidth + 1)
    .map((each) => `${each.tagName} ${each.innerText.slice(0, 40)}`)"""


def in_long_languages(visitor):
    """Opens the page on show in German and in Icelandic. Yields each language, with what is too wide for its place."""
    page = visitor.context.new_page()
    page.route("**/grain.svg", lambda route: route.abort())
    for language in ("de", "is"):
        page.set_extra_http_headers({"Accept-Language": language})
        page.goto("about:blank")
        page.goto(visitor.page.url)
        assert page.get_attribute("html", "lang") == language
        if visitor.page.is_visible(".menu"):
            page.click("#menu summary")
        yield language, page.evaluate(OVERFLOWING)
    page.close()


def untranslated(page):
    """The words that came through no catalogue, and are neither names, keys, nor what the tour itself typed."""
    text = re.sub(_KEYS, " ", page.evaluate(_ALL_TEXT))
    for typed in _TYPED:
        text = text.replace(typed, " ")
    return unmarked_words(text) - _NAMES
