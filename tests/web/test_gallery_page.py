"""The guided game, the voice, an exhibit's keeper and the wall view, in real Chromium."""

import subprocess

from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE_SCREEN, barriers, button, go_to, place, playing, released, says
from tests.support.rig import Rig
from tests.support.served import PHONE, request, served
from tests.support.tools import need

EXHIBIT = "exhibit.enabled = true\nexhibit.secret = '2131'\n"
TELEVISION = {"viewport": {"width": 1920, "height": 1080}}
# Headless Chromium has no voices, so this keeps what they would be given. A line lasts until the test ends it.
LISTEN = """() => {
    window.said = [];
    speechSynthesis.speak = (line) => said.push(window.line = line);
    speechSynthesis.cancel = () => said.push({ text: "(cut off)" });
}"""


def roll(page):
    with released(page):
        button(page, "Roll").click()


def test_a_newcomer_is_taught_with_one_tap_and_the_browser_speaks_only_what_is_still_true(browser, make_rig):
    rig = make_rig("play.voice = 'brief'")
    with playing(browser, rig, **PHONE_SCREEN) as page:
        page.evaluate(LISTEN)
        button(page, "Teach me").click()
        says(page, "Its throws are set")
        page.wait_for_function("() => said.length")
        roll(page)
        page.wait_for_function("() => said.length === 3")
        page.evaluate("line.onend()")
        said = page.evaluate("said.map((each) => each.text.slice(0, 21))")
        assert said == ["This is a guided game", "(cut off)", "Light threw 2.", "The dice count their "]
        button(page, "Sound").click()
        place(page, "A3").click()
        says(page, "Press Roll to throw for Dark")
        assert page.evaluate("said.slice(4).map((each) => each.text)") == ["(cut off)"]
    assert rig.view.practice == "guided"


def test_a_visitor_is_shown_only_what_works_and_the_keeper_unlocks_the_rest(browser, make_rig):
    rig = make_rig(EXHIBIT)
    with playing(browser, rig, expected=["403"], **PHONE_SCREEN) as page:
        says(page, "Press Roll to play")
        expect(button(page, "Play the computer")).to_be_hidden()
        roll(page)
        go_to(page, "Controls")
        expect(page.locator("#view-controls button:visible")).to_have_text(["Unlock"])
        for secret in ("1111", "2131"):
            page.get_by_label("The keeper's secret").fill(secret)
            button(page, "Unlock").click()
            expect(page.locator("#problem")).to_have_text("That is not the keeper's secret." * (secret == "1111"))
        expect(page.locator("#keeper td")).to_have_text(["1", "0", "0"])
        expect(button(page, "Shut down")).to_be_visible()
        assert barriers(page) == []
        button(page, "Lock").click()
        expect(button(page, "Shut down")).to_be_hidden()
        assert page.request.get(page.url.partition("#")[0] + "api/keeper").status == 403


def test_the_wall_has_no_controls_and_its_code_is_read_as_the_boards_address(browser, make_rig, tmp_path):
    with playing(browser, make_rig("web.network = true"), **TELEVISION) as page:
        go_to(page, "Controls")
        go_to(page, "Wall view, for a television")
        code = page.locator("#watch svg")
        expect(code).to_have_css("background-color", "rgb(255, 255, 255)")
        expect(page.locator(":is(button, a, input, [role=button]):visible")).to_have_count(0)
        assert page.locator("#board").bounding_box()["height"] > 650
        assert page.evaluate("document.documentElement.scrollHeight") <= 1080
        page.screenshot(path=tmp_path / "wall.png")
        read = subprocess.check_output(
            [need("zbarimg"), "--quiet", "--raw", "--nodbus", tmp_path / "wall.png"], text=True
        )
        assert (read.strip(), "127.0.0.1" in read) == (code.get_attribute("aria-label"), False)
        page.go_back()
        expect(button(page, "Shut down")).to_be_visible()


def test_a_plain_page_loads_none_of_this(browser, make_rig):
    with playing(browser, make_rig(), **DESKTOP) as page:
        loaded = page.evaluate("performance.getEntriesByType('resource').map((each) => each.name.split('/').pop())")
    assert {"play.js", "wall.js", "wall.css", "keeper.js", "voice.js"}.intersection(loaded) == {"play.js"}


def test_there_is_a_code_only_if_phones_are_let_in_and_then_any_watcher_gets_it(make_rig):
    with served(Rig()) as address:
        assert request(address, "api/watch") == (200, {"address": None, "code": []})
    with served(make_rig(EXHIBIT + "web.network = true"), real=True) as address:
        assert request(address, "api/watch", **PHONE)[1]["code"]
