"""Sounds and the mute button."""

from playwright.sync_api import expect

from tests.browser.playing import click, press
from tests.helpers import LAST_MOVE, start

# Tones still reach the real audio graph; an analyser beside the speakers hears how loud they get.
LISTEN = """() => {
  Object.assign(window, { tones: [], loudest: 0 });
  const { start } = OscillatorNode.prototype;
  OscillatorNode.prototype.start = function (at) {
    tones.push(Math.round(this.frequency.value));
    start.call(this, at);
  };
  const { connect } = AudioNode.prototype;
  AudioNode.prototype.connect = function (to) {
    if (to instanceof AudioDestinationNode) {
      const ear = connect.call(this, new AnalyserNode(this.context, { fftSize: 32768 }));
      const samples = new Float32Array(ear.fftSize);
      setInterval(() => {
        ear.getFloatTimeDomainData(samples);
        loudest = Math.max(loudest, ...samples);
      }, 100);
    }
    return connect.call(this, to);
  };
}"""

# Sounds start just after the next frame.
HEARD = "new Promise((go) => requestAnimationFrame(() => setTimeout(go))).then(() => tones.splice(0))"
AUDIBLE = "new Promise((go) => { setInterval(() => loudest > 0.01 && go(true), 50); setTimeout(go, 20000, false); })"


def listening(visit, member):
    page = visit("/play/classic/", member)
    page.evaluate(LISTEN)
    return page


def test_a_slide_a_merge_2048_and_a_trophy_each_have_a_sound_of_their_own(visit, member):
    start(member, cells="512 . . . / . 512 . . / 1024 . . .", seed=1)
    page = listening(visit, member)
    page.context.set_offline(True)
    tunes = []
    for direction in "LUU":
        press(page, direction)
        tunes.append(page.evaluate(HEARD))
    page.context.set_offline(False)
    page.wait_for_selector("#board[data-pending='0']")
    tunes.append(page.evaluate(HEARD))
    assert all(tunes)
    assert len({tuple(tune) for tune in tunes}) == 4
    assert page.evaluate(AUDIBLE)


def test_the_end_is_a_falling_tune(visit, member):
    member.celebration = False
    member.save()
    start(member, cells=LAST_MOVE)
    page = listening(visit, member)
    page.context.set_offline(True)
    press(page, "L")
    assert page.evaluate(HEARD) == [392, 330, 262, 196]


def test_mute_silences_the_game_and_is_kept_with_the_player(visit, member):
    start(member, cells=". 2 4 .", seed=1)
    page = listening(visit, member)
    with page.expect_response("**/switch/"):
        click(page, "Mute")
    press(page, "L")
    assert page.evaluate(HEARD) == []

    page.wait_for_selector("#board[data-pending='0']")
    elsewhere = listening(visit, member)
    expect(elsewhere.get_by_role("button", name="Mute")).to_have_attribute("aria-pressed", "true")
    press(elsewhere, "R")
    assert elsewhere.evaluate(HEARD) == []
    click(elsewhere, "Mute")
    press(elsewhere, "D")
    assert elsewhere.evaluate(HEARD) != []


# As on iOS: the device stays closed unless it is asked for inside a tap's own handler.
ONLY_FOR_A_TAP = """async () => {
  const { resume } = AudioContext.prototype;
  window.AudioContext = class extends AudioContext {
    constructor() {
      super();
      window.device = this;
      this.opened = false;
      this.suspend();
    }
    get state() {
      return this.opened ? "running" : "suspended";
    }
    resume() {
      this.opened ||= window.event?.type === "click";
      if (this.opened) resume.call(this);
    }
  };
  window.sound = await import("/static/js/board/sound.js");
}"""


def test_the_first_tap_opens_a_device_that_a_swipe_could_not(visit):
    page = visit("/help/", has_touch=True)
    page.evaluate(LISTEN)
    page.evaluate(ONLY_FOR_A_TAP)
    page.evaluate("sound.play('merge')")
    page.evaluate(HEARD)
    assert page.evaluate("device.state") == "suspended"
    page.locator("h1").tap()
    assert page.evaluate(AUDIBLE)


def test_a_muted_page_plays_nothing_and_leaves_the_device_closed(visit, member):
    member.sound = False
    member.save()
    page = visit("/help/", member)
    page.evaluate(LISTEN)
    page.evaluate(ONLY_FOR_A_TAP)
    page.locator("h1").click()
    page.evaluate("sound.play('merge')")
    assert page.evaluate(HEARD) == []
    assert page.evaluate("'device' in window") is False
