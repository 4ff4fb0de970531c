"""Three tabs on two devices sleep, crash, reload and lose requests or answers, in a seeded random order."""

import random
from contextlib import suppress

import pytest
from playwright.sync_api import Error

from games import log
from games.engine import UNDO, move, opening
from tests.browser.network import MOVES, announce_online, long_run, unsaved_entries
from tests.browser.playing import KEYS, stocked, wait_for_journal, wait_until_written
from tests.browser.tabs import crash, sleep
from tests.services import wait_until

STEPS = 90
# Each key is pressed and its board read in one go, so that nothing can come between them.
PLAY = """(keys) => keys.flatMap((key) => {
  let played = false;
  const note = () => { played = true; };
  document.addEventListener("played", note);
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  document.removeEventListener("played", note);
  return played ? [[board.dataset.cells, Number(board.dataset.moveCount)]] : [];
})"""
NEW_GAME = """() => {
  const again = document.querySelector("#result [data-start]") ?? document.getElementById("new-game");
  again.requestSubmit();
}"""


def boards_of(run):
    """The board after each of a run's own actions, with all the actions that led to it."""
    actions, states = log.actions_of(run), [opening(run.seed, 4)]
    for index, action in enumerate(actions):
        states = states[:-1] if action == UNDO else [*states, move(states[-1], run.seed, action)]
        if index >= (run.origin_revision or 0):
            yield (run.seed, actions[: index + 1]), (",".join(map(str, states[-1].cells)), states[-1].move_count)


class Device:
    def __init__(self, page, chance, tabs):
        self.context, self.chance, self.loss = page.context, chance, 0
        stocked(page)
        self.context.route(MOVES, self.carry)
        self.tabs = [page, *(self.open() for _ in range(tabs - 1))]
        self.sleepers = {}

    def open(self):
        tab = self.context.new_page()
        tab.goto("/play/classic/")
        return tab

    def carry(self, route):
        with suppress(Error):  # Its tab may be gone.
            if self.chance.random() >= self.loss:
                route.continue_()
                return
            if self.loss < 1:
                route.fetch()
            route.abort()

    def sleep(self, tab):
        self.sleepers[tab] = sleep(tab)

    def wake(self, tab):
        if wake := self.sleepers.pop(tab, None):
            wake()
        wait_for_journal(tab)  # Until then a key is only queued, and the board that it leads to would not be noted.

    def crash(self, tab):
        crash(tab)
        self.tabs[self.tabs.index(tab)] = self.open()


def answer_questions(tab, chance):
    script = "(yes) => document.querySelector(`:modal button[value='${yes ? 'yes' : ''}']`)?.click()"
    tab.evaluate(script, chance.random() < 0.7)


@pytest.mark.parametrize("seed", [1, 2])
def test_every_move_shown_on_any_screen_ends_in_a_stored_run_once(visit, member, seed):
    member.ask_before_undo = False
    member.save()
    long_run(member, 0)
    chance, shown = random.Random(seed), set()
    pages = [visit("/play/classic/", member, reduced_motion="reduce") for _ in range(2)]
    devices = [Device(page, random.Random(seed + tabs), tabs) for page, tabs in zip(pages, (2, 1), strict=True)]
    events = {"play": 58, "network": 16, "sleep": 8, "new game": 8, "reload": 7, "crash": 3}
    for event in chance.choices(list(events), list(events.values()), k=STEPS):
        tab = chance.choice((device := chance.choice([devices[0], *devices])).tabs)
        device.wake(tab)
        answer_questions(tab, chance)
        match event:
            case "play":
                shown.update(map(tuple, tab.evaluate(PLAY, [KEYS[key] for key in chance.choices("UDLRDLZ", k=5)])))
            case "network":
                device.loss = chance.choice([0, 0, 0.5, 1])
                announce_online(tab)
            case "new game":
                tab.evaluate(NEW_GAME)
            case "reload":
                tab.reload()
            case _:
                getattr(device, event)(tab)

    for device in devices:
        device.loss = 0
        for tab in device.tabs:
            device.wake(tab)
            wait_until_written(tab)

    def is_all_saved():
        for tab in (tab for device in devices for tab in device.tabs):
            answer_questions(tab, chance)
            announce_online(tab)
        return not any(unsaved_entries(tab) for device in devices for tab in device.tabs)

    wait_until(is_all_saved, 90, "every journal to be saved")
    stored = [step for run in member.runs.all() for step in boards_of(run)]
    assert {board for _, board in stored} == shown
    assert len({line for line, _ in stored}) == len(stored) > 100
    assert member.runs.practice().exists(), "The devices must have come into conflict."
