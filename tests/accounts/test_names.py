"""Which names may be taken."""

from importlib import import_module

import pytest
from django.apps import apps
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command
from django.utils import translation
from hypothesis import given
from hypothesis import strategies as st

from accounts import names
from accounts.models import User
from accounts.names.characters import clashing_scripts
from tests.accounts.test_accounts import sign_up, signs_in
from tests.helpers import PASSWORD, make_member

ONE_WRITING_SYSTEM = """काव्य काव्य_९९ น้ำใจ7 山田たろうカード 佐々木 ジョン・スミス ゆうきchan
    김민수2 민수ㅋㅋ محمد123 123محمد
    محمد٣ علی\u200cرضا שָׁלוֹם ශ්\u200dරී தமிழ் Дана Σοφία Nguyễn Ünal 王小明 2048 a.b@c+d-e_f"""
INNOCENT = """Scunthorpe assassin badminton Badminton_Fan classic therapist Essex Yamashita Harshit shiitake Dickens
    Dick_Smith Hancock PeaCock cocktail analyst Ana_L raccoon grapes Titus cucumber Nigeria Pakistan Nazir Penistone
    Staffordshire Falstaff unofficial modern Rootbeer Music_Until pupil455 Galaxy_A55 Cassandra BassMaster computa
    Help_Me_Merge Arsenal Uranus Скипидар Спасибо サセックス ひつまぶし ガチンコ"""
RUDE = """fuck FuckYou xXfuckerXx f.u.c.k fu_ck fuuuuck fück sh1t ShitHead bullshit s_h_i_t b1tch99 BigAss dumbass
    a$$ Ass_Hat dick dick69 Big_Dick dickhead Scunthorpe_cunt N1GGER ｆｕｃｋ пиздец 死ね"""
RESERVED = "admin ADMIN Admin_Official adminofficial siteadmin admin7 adm1n adrnin a.d.m.i.n TwofoldTeam Guest12 運営"


def cause(check, name):
    try:
        check(name)
    except ValidationError as refusal:
        return refusal.code
    return None


@pytest.mark.django_db
@pytest.mark.parametrize("name", ONE_WRITING_SYSTEM.split())
def test_a_name_in_one_writing_system_signs_up_and_in(client, name):
    assert sign_up(client, name).status_code == 302
    assert signs_in(client, name, PASSWORD)


@pytest.mark.parametrize("name", INNOCENT.split())
def test_a_name_that_merely_holds_a_rude_or_reserved_string_passes(name):
    assert (cause(names.check_username, name), cause(names.check_not_reserved, name)) == (None, None)


@pytest.mark.parametrize("name", RUDE.split())
def test_a_rude_name_is_refused_however_it_is_disguised(name):
    assert cause(names.clean_title, name) == "rude"


@pytest.mark.parametrize("name", RESERVED.split())
def test_a_name_that_looks_official_is_reserved(name):
    assert cause(names.check_not_reserved, name) == "reserved"


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("lim\u0435s11", "mixes writing systems (Cyrillic, Latin)"),
        ("\u3164", "invisible"),
        ("limes11\u3164", "invisible"),
        ("lim\u200des11", "invisible"),
        ("limes\ufe0f", "invisible"),
        ("\u202esemil", "invisible"),
        ("limesll", "looks too much like"),
        ("Iimes11", "looks too much like"),
        ("lirnes11", "looks too much like"),
        ("li\u0307mes11", "looks too much like"),
        ("LIMES11", "already exists"),
        (".", "at least one letter or digit"),
        ("..", "at least one letter or digit"),
        ("a/b", "cannot have “/”"),
        ("a%2f", "cannot have “%”"),
        ("ada🙂", "cannot have “🙂”"),
        ("two words", "cannot have spaces"),
        ("\u0301ada", "accent with no letter"),
        ("x" + "\u0316" * 9, "too many on one letter"),
        ("Admin_Official", "reserved"),
        ("fuck_you", "could offend"),
    ],
)
def test_a_refusal_names_its_cause(client, name, words):
    make_member("limes11")
    assert words in sign_up(client, name, password1="another password").text
    assert User.objects.count() == 1


@pytest.mark.parametrize(("one", "other"), [("coco", "Сосо"), ("bob", "B0B"), ("ロロ", "口口"), ("محمد12", "12محمد")])
def test_lookalikes_share_a_look(one, other):
    assert names.look(one) == names.look(other)


def test_names_that_a_reader_can_tell_apart_do_not():
    distinct = ["mail", "mall", "rene", "rené", "はな", "ばな", "काम", "कम", *(f"pupil{n}" for n in range(200))]
    assert len(set(map(names.look, distinct))) == len(distinct)


@given(st.text(max_size=40))
def test_any_text_is_either_refused_or_fit_for_an_address(text):
    name = names.normalize(text)
    assert cause(names.check_username, text) or (name.strip(".") and not set(name) & set("/\\?#% "))


@pytest.mark.parametrize(
    ("typed", "stored"),
    [("  Class 4b:\u3000the  best! ", "Class 4b: the best!"), ("Tokyo Клуб", "Tokyo Клуб"), ("I ❤\ufe0f 8", "I ❤ 8")],
)
def test_a_title_may_have_spaces_and_symbols(typed, stored):
    assert names.clean_title(typed) == stored


@pytest.mark.parametrize(("title", "code"), [("", "no_letters"), ("a\u2800b", "invisible"), ("The Shit Club", "rude")])
def test_a_title_follows_the_other_rules(title, code):
    assert cause(names.clean_title, title) == code


@pytest.mark.parametrize("name", ["lim\u0435s11", "limesll", "limes11\u1160", "..", "shit"])
def test_a_name_older_than_the_rules_signs_in_and_can_be_edited(client, admin_client, name):
    make_member("limes11")
    user = make_member(name).user
    User.objects.update(look="")
    import_module("accounts.migrations.0003_user_look").fill_looks(apps, None)

    assert signs_in(client, name, PASSWORD)
    assert admin_client.post(f"/admin/accounts/user/{user.pk}/change/", {"username": name}).status_code == 302
    assert cause(User.objects.clean_new_name, "1imes11") == "lookalike"


@pytest.mark.parametrize(
    ("name", "made"), [("Moderator", True), ("काव्य", True), ("shit", False), ("rivaI", False), ("a\u3164", False)]
)
def test_staff_follow_the_same_rules_but_may_use_reserved_names(admin_client, rival, name, made):
    admin_client.post("/admin/accounts/user/add/", {"username": name, "usable_password": "false"})
    assert User.objects.named(name).exists() == made


def test_createsuperuser_takes_admin_but_no_unfit_or_taken_name(member):
    def create(name):
        call_command("createsuperuser", username=name, email="", interactive=False, verbosity=0)

    create("admin")
    assert User.objects.get(username="admin").is_superuser
    for name, words in [("ADA", "already taken"), ("..", "letter or digit")]:
        with pytest.raises(CommandError, match=words):
            create(name)


def test_writing_systems_are_named_in_the_readers_language():
    with translation.override("ja"):
        assert clashing_scripts("lim\u0435s") == ["キリル文字", "ラテン文字"]
