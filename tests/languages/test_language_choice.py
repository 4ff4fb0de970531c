"""Which language a request gets, and what follows it."""

from dataclasses import replace
from datetime import date

import pytest
from django.conf import settings
from django.contrib.humanize.templatetags.humanize import ordinal
from django.test import Client
from django.utils import translation

from accounts import formatting, limits
from accounts.models import Player
from clubs.models import Challenge
from dailies import fonts
from dailies.models import ShareLink
from dailies.picture import draw, draw_legibly
from dailies.sharing import summarise
from tests.accounts.helpers import delivered, turn_on_mail
from tests.clubs.helpers import challenge_of, scored
from tests.helpers import PASSWORD, make_member, start
from tests.languages import pseudo
from trophies.models import Trophy

pytestmark = pytest.mark.django_db


@pytest.fixture
def japanese():
    return Client(headers={"Accept-Language": "ja-JP,ja;q=0.9,en;q=0.8"})


def language_of(client):
    return client.get("/help/").context["LANGUAGE_CODE"]


@pytest.mark.parametrize(
    ("asked", "got"), [("ja-JP", "ja"), ("fr,ja;q=0.5", "ja"), ("en-GB,ja;q=0.5", "en"), ("?", "en")]
)
def test_the_language_follows_the_browser(asked, got):
    page = Client(headers={"Accept-Language": asked}).get("/").text
    assert f'<html lang="{got}"' in page
    assert ('id="words"' in page, "languages.css" in page) == (got == "ja", got == "ja")
    assert translation.get_language() == "en"


def test_settings_name_each_language_in_that_language(japanese):
    assert all(name in japanese.get("/settings/").text for name in ("English", "日本語"))


def test_a_visitor_chooses_a_language_without_being_stored(japanese):
    assert japanese.post("/settings/language/", {"language": "en"}).url == "/settings/#language"
    assert language_of(japanese) == "en"
    assert not Player.objects.exists()


def test_an_unknown_language_leaves_the_choice_as_it_was(japanese):
    japanese.post("/settings/language/", {"language": "en"})
    assert japanese.post("/settings/language/", {"language": "xx"}).status_code == 400
    assert language_of(japanese) == "en"


def test_a_visitor_goes_back_to_the_browsers_language(japanese):
    japanese.post("/settings/language/", {"language": "en"})
    japanese.post("/settings/language/", {"language": ""})
    assert (language_of(japanese), Player.objects.count()) == ("ja", 0)


def test_the_api_stays_english(japanese, member):
    japanese.force_login(member.user)
    run = scored(member, "classic", 900)
    english = Client()
    english.force_login(member.user)
    for path in ("/api/v1/trophies/", "/api/v1/me/", f"/api/v1/games/{run.pk}/", "/api/v1/nothing/"):
        assert japanese.get(path).json() == english.get(path).json()


def test_the_download_stays_english(japanese, member):
    japanese.force_login(member.user)
    scored(member, "classic", 900)
    assert japanese.get("/settings/data.json").getvalue().decode("unicode_escape").isascii()


def test_the_admin_stays_english(japanese, admin_user):
    japanese.force_login(admin_user)
    assert "Log out" in japanese.get("/admin/").text


def test_the_manifest_has_the_language_of_its_address(japanese, client):
    assert 'href="/manifest.webmanifest?lang=ja"' in japanese.get("/").text
    assert "パズル" in client.get("/manifest.webmanifest?lang=ja").json()["description"]
    assert japanese.get("/manifest.webmanifest?lang=en").json()["lang"] == "en"


def test_the_offline_pages_have_the_language_of_their_address(japanese, client):
    assert "オフラインでプレイ中" in client.get("/sw.js?lang=ja").text
    assert "Playing from this device" in japanese.get("/sw.js?lang=xx").text


def test_mail_is_in_the_language_of_the_page_that_asked_for_it(japanese, settings):
    turn_on_mail(settings)
    japanese.post("/accounts/signup/", {"username": "さくら", "email": "sakura@example.com", "password1": PASSWORD})
    assert "メールアドレスの確認" in delivered()[0].subject
    assert "次のリンクを開いてください" in delivered()[0].body


def test_english_places_are_ordinals():
    ranks = [1, 2, 3, 4, 11, 12, 13, 21, 22, 101, 111, 113]
    assert list(map(formatting.place, ranks)) == list(map(ordinal, ranks))


def test_english_dates_put_the_day_first():
    assert formatting.written(date(2026, 11, 5)) == "5 Nov 2026"


def test_digits_are_grouped_as_the_language_groups_them(pseudo_language):
    assert formatting.grouped(12345) == "12,345"
    with translation.override(pseudo.CODE):
        assert formatting.grouped(12345) == "12\N{NO-BREAK SPACE}345"


def test_japanese_has_its_own_dates_and_places():
    with translation.override("ja"):
        assert (formatting.written(date(2026, 11, 5), "weekday"), formatting.place(1022)) == (
            "11月5日（木）",
            "1,022位",
        )


@pytest.mark.parametrize("action", settings.RATE_LIMITS)
def test_every_limit_explains_itself_in_the_language(pseudo_language, settings, action):
    settings.RATE_LIMITS = {action: (0, 60)}
    with translation.override(pseudo.CODE), pytest.raises(limits.TooMany) as refusal:
        limits.count(action, 1)
    assert pseudo.unmarked(str(refusal.value)) == set()


def test_the_30_trophies_are_translated(db):
    with translation.override("ja"):
        assert not any(each.local_name.isascii() or each.local_description.isascii() for each in Trophy.objects.all())


def test_the_admin_shows_a_trophys_translation_as_a_placeholder(admin_client):
    trophy = Trophy.objects.get(name="Octet")
    address = f"/admin/trophies/trophy/{trophy.pk}/change/"
    assert 'placeholder="八重奏"' in admin_client.get(address).text


def test_an_edited_trophy_takes_staffs_texts(admin_client, japanese):
    trophy = Trophy.objects.get(name="Octet")
    address = f"/admin/trophies/trophy/{trophy.pk}/change/"
    fields = Trophy.objects.values().get(pk=trophy.pk) | {"name": "Settings"}
    fields = {name: value for name, value in fields.items() if value}

    admin_client.post(address, fields)
    page = japanese.get("/trophies/").text
    assert ">Settings<" in page
    assert "八重奏" not in page
    assert "1手で8組を合体させる。" in page

    admin_client.post(address, fields | {"name_ja": "<八>"})
    admin_client.post(address, fields | {"name_ja": "<八>", "description_ja": "八組"})
    assert all(text in japanese.get("/trophies/").text for text in ("&lt;八&gt;", "八組<"))
    assert "八" not in Client().get("/trophies/").text


def test_a_japanese_picture_has_every_letter_and_is_not_the_english_one(japanese, member):
    japanese.force_login(member.user)
    run = scored(member, "daily", 4560)
    assert japanese.get(f"/games/{run.pk}/picture.png").content != draw(summarise(run, "http://testserver/"))
    assert "twofold-daily-" in japanese.get(f"/games/{run.pk}/picture.png")["Content-Disposition"]
    texts = ["Assisted", "Practice", "Relaxed", "%(mode)s · Can you beat this?"]
    with translation.override("ja"):
        assert fonts.can_write("".join(map(translation.gettext, texts)))


def test_a_picture_whose_letters_no_font_has_is_drawn_in_english(member):
    run = scored(member, "classic", 900)

    def summary():
        return replace(summarise(run), title="클래식" if translation.get_language() == "ja" else "Classic")

    english = draw(summary())
    with translation.override("ja"):
        assert draw_legibly(summary) == english


@pytest.mark.parametrize(("name", "is_drawn"), [("ada", True), ("さくら澤", True), ("काव्य", False), ("adaБ", False)])
def test_a_challenges_picture_has_its_makers_whole_name_or_none_of_it(client, name, is_drawn):
    challenge = challenge_of(scored(maker := make_member(name), "classic", 900))
    named = client.get(f"/challenges/{challenge.key}/picture.png").content
    Player.objects.filter(pk=maker.pk).update(user=None)
    assert (named != client.get(f"/challenges/{challenge.key}/picture.png").content) == is_drawn


def test_a_moves_answer_is_in_the_language(japanese, member):
    japanese.force_login(member.user)
    run = start(member, cells="16 16 . .")
    answer = japanese.post(f"/games/{run.pk}/moves/", {"revision": 0, "moves": "L"}, headers={"HX-Request": "true"})
    assert "小さな種" in answer.text


@pytest.mark.parametrize(("kind", "model"), [("link", ShareLink), ("challenge", Challenge)])
def test_a_links_preview_is_in_its_makers_language_and_its_page_in_the_readers(japanese, client, member, kind, model):
    japanese.force_login(member.user)
    japanese.post(f"/games/{scored(member, 'classic', 900).pk}/{kind}/")
    address = model.objects.get().get_absolute_url()
    head, body = client.get(address).text.split("</head>")
    assert "900点" in head
    assert "点" not in body
    assert "One attempt" not in head
    picture = client.get(f"{address}picture.png").content
    model.objects.update(language="en")
    assert picture != client.get(f"{address}picture.png").content
