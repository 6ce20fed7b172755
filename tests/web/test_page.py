"""The page in real Chromium, against the real server and drivers. Only the daemon's clock is fake."""

from contextlib import contextmanager
from random import Random

from playwright.sync_api import expect

from tests.support.positions import game_at
from tests.support.rig import Rig, seeded_dice
from tests.support.served import served
from ur_pi.game import Game
from ur_pi.web import serve

# The page waits out a double press on its own clock, which would make a whole game take minutes.
QUICK = "timing.double_press_ms = 0"


@contextmanager
def opened(browser, address, **options):
    page, errors = browser.new_page(**options), []
    page.on("console", lambda message: errors.append(message.text))
    page.on("pageerror", lambda error: errors.append(error))
    page.goto(address)
    expect(place(page, "B1")).to_be_visible()
    yield page
    page.close()
    assert errors == []


@contextmanager
def playing(browser, rig, **options):
    with served(rig, after_each_act=1100) as address, opened(browser, address, **options) as page:
        yield page


def place(page, name):
    return page.locator(f'[data-place="{name}"]')


def says(page, words):
    expect(page.locator("#sentence")).to_contain_text(words)


def throw(page, key=" "):
    with page.expect_response(lambda response: '"pressed":false' in (response.request.post_data or "")):
        page.keyboard.press(key)


def test_a_whole_game_with_space_and_clicks_and_then_a_rematch(browser):
    rig, meant, toss, random = Rig(QUICK, seed=4), Game(), seeded_dice(4), Random(4)
    with playing(browser, rig) as page:
        expect(page.locator("#hint")).to_contain_text("next throw seals the move")
        while not meant.winner:
            throw(page)
            if meant.throw(meant.dice.roll(toss())):
                move = meant.play(random.choice(meant.moves))
                with page.expect_response("**/api/sim/move"):
                    place(page, f"{move.side}-home" if move.goes_home else move.target).click()
        says(page, f"{meant.winner.label} wins!")
        assert rig.game.turns == meant.turns
        expect(place(page, f"{meant.winner}-home").locator(".piece")).to_have_count(7)
        page.get_by_text("Clear the board", exact=True).click()
        for _ in range(2):
            page.keyboard.press("m")
        throw(page)
        says(page, "Light throws first.")


def test_dragging_to_a_wrong_square_is_explained_and_mended(browser):
    rig = Rig(QUICK, game_at(light="B1", dark="B3"), dice="keys")
    with playing(browser, rig) as page:
        throw(page, "2")
        expect(place(page, "A3").locator(".led")).to_have_attribute("fill", "rgb(49 255 112)")
        place(page, "B1").drag_to(place(page, "B2"))
        says(page, "Take the piece off B2 and put a Light piece on B3.")
        place(page, "B2").drag_to(place(page, "B3"))
        says(page, "Light captures on B3")
        expect(place(page, "dark-start").locator(".piece")).to_have_count(7)
        page.get_by_role("button", name="Undo").click()
        page.get_by_role("button", name="Put pieces back").click()
        says(page, "Light threw 2 and can")
        expect(place(page, "B3")).to_have_accessible_name("B3: a Dark piece, a move ends here")


def test_the_keyboard_alone_moves_a_piece_and_corrects_a_key(browser):
    with playing(browser, Rig(QUICK, dice="keys")) as page:
        for key in ("1", "Shift+Digit2", "Tab", "Enter", "ArrowDown", "ArrowRight", "Enter"):
            page.keyboard.press(key)
        says(page, "Light enters on A3.")
        page.keyboard.press("Enter")
        expect(page.locator("#held .piece")).to_have_count(1)
        page.keyboard.press("Escape")
        expect(place(page, "A3").locator(".piece")).to_have_count(1)


def test_touch_turns_coins_and_carries_a_piece_on_a_phone(browser):
    with playing(browser, Rig(QUICK, dice="coins"), has_touch=True, viewport={"width": 360, "height": 740}) as page:
        for name in ("Coin 1 marked", "Coin 4 marked", "Roll"):
            page.get_by_role("button", name=name).tap()
        place(page, "light-start").tap()
        place(page, "B7").tap()
        says(page, "Light threw 2. Take the piece off B7.")
        assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_throw_straight_after_a_clicked_move_is_not_lost_as_a_double_press(browser):
    with playing(browser, Rig(dice="keys")) as page:
        page.clock.install(time=0)
        page.clock.pause_at(60)
        throw(page, "2")
        place(page, "A3").click()
        page.keyboard.press("1")
        says(page, "Light enters on A3.")
        with page.expect_response("**/api/sim/button") as pressed:
            while not pressed.is_done():
                page.clock.run_for(100)
        says(page, "Dark threw 1")
        assert page.evaluate("Date.now()") >= 60_900


def test_the_page_of_a_real_board_only_watches(browser):
    rig = Rig(game=game_at(light="B1 home", dark="B3"))
    with serve(rig.simulator.daemon, None, 0) as address, opened(browser, address) as page:
        expect(place(page, "B3")).to_have_accessible_name("B3: a Dark piece")
        expect(place(page, "light-home").locator(".piece")).to_have_count(1)
        expect(page.locator("#roll")).to_be_hidden()


def test_the_page_says_when_the_daemon_has_gone(browser):
    page = browser.new_page()
    with served(Rig()) as address:
        page.goto(address)
        says(page, "Light throws first.")
    says(page, "not answering")
    page.close()
