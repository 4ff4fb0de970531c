"""The settings, loaded in a new process as an operator's start loads them."""

import json
import re
import subprocess
import sys
from importlib.resources import files

import pytest
import yaml
from django.conf import settings

from tests.processes.sites import ROOT, plain_environment

pytestmark = pytest.mark.processes
KEY = "0123456789abcdef" * 4
HTTPS = {"SITE_URL": "https://twofold.example"}


@pytest.fixture
def run(tmp_path):
    def run(*arguments, **variables):
        environment = {**plain_environment(), "TWOFOLD_DATA_DIR": str(tmp_path), **variables}
        return subprocess.run([sys.executable, *arguments], env=environment, cwd=ROOT, capture_output=True, text=True)

    return run


@pytest.fixture
def read(run):
    def read(*names, **variables):
        code = f"import json, config.settings as s; print(json.dumps([getattr(s, n) for n in {names}], default=str))"
        return json.loads(run("-c", code, **variables).stdout)

    return read


MALFORMED = {
    "ALLOWED_HOSTS": "https://twofold.example",
    "CLIENT_TIMEOUT": "30s",
    "DATABASE_URL": "postgres://ada:hunter2@host:port/twofold",
    "DEBUG": "maybe",
    "DEFAULT_FROM_EMAIL": "nobody",
    "EMAIL_URL": "mail://ada:hunter2@host",
    "LOG_LEVEL": "loud",
    "RANKED_MOVE_LIMIT": "200,000",
    "REDIS_URL": "redis://:hunter2@host/zero",
    "REVIEWS_PER_DAY": "-1",
    "REVIEW_MOVE_LIMIT": "1e4",
    "SITE_URL": "twofold.example",
    "TRUSTED_PROXIES": "10.0.0.1",
    "TWOFOLD_DATA_DIR": "/dev/null/twofold",
    "WEB_PROCESSES": "0",
    "WEB_THREADS": "many",
}
FAULTS = [
    *((name, {name: text}) for name, text in MALFORMED.items()),
    ("DATABASE_URL", {"DATABASE_URL": "sqlite:///relative.sqlite3"}),
    ("SITE_URL", {"SITE_URL": "https://twofold.example/play"}),
    ("SECRET_KEY", {**HTTPS, "SECRET_KEY": "hunter2"}),
    ("SECRET_KEY", {**HTTPS, "REDIS_URL": "unix:///nowhere"}),
    ("DEBUG", {**HTTPS, "DEBUG": "true"}),
]


@pytest.mark.parametrize(("name", "variables"), FAULTS)
def test_a_missing_or_malformed_setting_stops_the_start_with_its_name(run, name, variables):
    done = run("manage.py", "check", **variables)
    assert done.returncode == 1
    assert re.fullmatch(rf"Twofold cannot start\. {name} must be .*\n", done.stderr)
    assert "hunter2" not in done.stderr


def test_a_database_that_is_not_there_stops_the_start_without_its_password(run, tmp_path):
    done = run("manage.py", "serve", "--only", "beat", DATABASE_URL=f"postgres://ada:hunter2@/name?host={tmp_path}")
    assert done.returncode == 1
    assert "The database cannot be used; check DATABASE_URL." in done.stderr
    assert "hunter2" not in done.stderr
    assert "Traceback" not in done.stderr


def test_blank_values_are_unset_and_stray_spaces_and_capitals_do_no_harm(read):
    variables = {"DEBUG": "", "WEB_THREADS": " 3 ", "SITE_URL": "HTTPS://Twofold.Example/"}
    debug, *values = read(
        "DEBUG", "WEB_THREADS", "ALLOWED_HOSTS", "CSRF_TRUSTED_ORIGINS", "TRUSTED_PROXIES", **variables
    )
    assert debug is False
    assert values == [3, ["twofold.example"], ["https://twofold.example"], 1]


def test_no_proxy_is_trusted_unless_the_site_is_https_or_says_so(read):
    assert (read("TRUSTED_PROXIES"), read("TRUSTED_PROXIES", TRUSTED_PROXIES="2", **HTTPS)) == ([0], [2])


def test_an_email_url_sets_up_smtp(read):
    url = "smtp+tls://ada:p%40ss@mail.example:587"
    *values, uses_tls = read(
        "EMAIL_BACKEND", "EMAIL_HOST", "EMAIL_HOST_PASSWORD", "EMAIL_USE_TLS", EMAIL_URL=url, **HTTPS
    )
    assert values == ["django.core.mail.backends.smtp.EmailBackend", "mail.example", "p@ss"]
    assert uses_tls is True


def test_mail_is_printed_only_when_asked_for(read):
    sends_mail, backend = read("SENDS_MAIL", "EMAIL_BACKEND")
    assert sends_mail is False
    assert backend == "django.core.mail.backends.dummy.EmailBackend"
    asked = {"EMAIL_URL": "consolemail://", "SITE_URL": "http://localhost:8000"}
    sends_mail, backend = read("SENDS_MAIL", "EMAIL_BACKEND", **asked)
    assert sends_mail is True
    assert backend == "django.core.mail.backends.console.EmailBackend"


def test_mail_needs_a_site_url(run):
    assert "SITE_URL must be set as well as EMAIL_URL" in run("manage.py", "check", EMAIL_URL="smtp://host").stderr


def test_who_gets_in_is_left_to_staff_unless_a_variable_is_set(read):
    assert read("SIGNUP", "MEMBERS_ONLY") == [None, None]
    signup, members_only = read("SIGNUP", "MEMBERS_ONLY", SIGNUP="Open", MEMBERS_ONLY="false")
    assert signup == "open"
    assert members_only is False


def compose_environment():
    given = {"DOMAIN": "twofold.example", "SECRET_KEY": KEY, "POSTGRES_PASSWORD": "hunter2", "WEB_PROCESSES": "2"}
    variables = yaml.safe_load((ROOT / "deploy/compose.yaml").read_text())["services"]["web"]["environment"]
    del variables["TWOFOLD_DATA_DIR"]  # It is a folder in the container.
    return {name: re.sub(r"\$\{(\w+).*?\}", lambda found: given[found[1]], text) for name, text in variables.items()}


@pytest.mark.parametrize("variables", [HTTPS, compose_environment()], ids=["embedded", "compose"])
def test_an_https_site_passes_the_deployment_checks(run, variables):
    done = run("manage.py", "check", "--deploy", "--fail-level", "WARNING", **variables)
    assert (done.stdout, done.stderr) == ("System check identified no issues (2 silenced).\n", "")


@pytest.mark.parametrize(
    ("variables", "header"),
    [
        ({}, "max-age=31536000"),
        ({"HSTS_SUBDOMAINS": "true"}, "max-age=31536000; includeSubDomains"),
        ({"HSTS_PRELOAD": "true"}, "max-age=31536000; includeSubDomains; preload"),
    ],
)
def test_hsts_reaches_beyond_the_sites_own_name_only_on_request(run, variables, header):
    code = (
        "from django.http import HttpResponse; from django.test import RequestFactory;"
        "from django.middleware.security import SecurityMiddleware as Security;"
        "print(Security(lambda _: HttpResponse())(RequestFactory().get('/', secure=True))['Strict-Transport-Security'])"
    )
    assert run("-c", code, DJANGO_SETTINGS_MODULE="config.settings", **HTTPS, **variables).stdout == f"{header}\n"


def test_the_web_application_never_imports_the_bots(run):
    code = "import sys, config.wsgi, config.urls; print({'games.bots', 'numba', 'numpy'} & set(sys.modules))"
    assert run("-c", code).stdout == "set()\n"


def test_zones_follow_the_pinned_rules_whatever_the_system_has(run, tmp_path):
    (tmp_path / "zones/Asia").mkdir(parents=True)
    (tmp_path / "zones/Asia/Tokyo").write_bytes(files("tzdata").joinpath("zoneinfo/Etc/UTC").read_bytes())
    code = "import config.settings, datetime as d, zoneinfo as z; print(d.datetime.now(z.ZoneInfo('Asia/Tokyo')))"
    assert run("-c", code, PYTHONTZPATH=str(tmp_path / "zones")).stdout.endswith("+09:00\n")


def test_the_manual_lists_every_variable_and_rate_limit():
    manual = (ROOT / "docs/settings.md").read_text()
    source = "".join(path.read_text() for path in (ROOT / "config").glob("*.py"))
    assert set(re.findall(r"^\| `(\w+)` \|", manual, re.M)) == set(re.findall(r'\bread\("(\w+)"', source))
    for action, (allowed, seconds) in settings.RATE_LIMITS.items():
        assert f"| {action.lower()} | {allowed:,} in {seconds // 60} minute" in manual.lower()
