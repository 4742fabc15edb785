"""What a browser does, without the browser."""

import re

PASSWORD = "nine-ravens-fly"


def submit(browser, path, page="/account/login/", **fields):
    browser.get(page)
    form = {"csrfmiddlewaretoken": browser.cookies["csrftoken"], **fields}
    return browser.post(path, data=form, headers={"Origin": str(browser.base_url).rstrip("/")})


def sign_up(browser, name):
    response = submit(browser, "/account/signup/", username=name, password1=PASSWORD)
    assert response.status_code == 302, response.text
    return response


def sign_in(browser, name):
    response = submit(browser, "/account/login/", login=name, password=PASSWORD)
    assert response.status_code == 302, response.text
    return response


def become_guest(browser):
    """Gives the path of the guest's private link."""
    submit(browser, "/games", variant="brandubh", opponent="local")
    return re.search(r"/guest/link/[\w.-]+", browser.get("/guest").text)[0]


def only_line(result):
    assert result.returncode == 1
    [line] = (result.stdout + result.stderr).splitlines()
    return line
