"""The API against its own schema and its documented bot, over real HTTP."""

import os
import re
import subprocess
import sys

import pytest
import schemathesis
from django.conf import settings as site
from django.core.management import call_command
from hypothesis import given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from accounts.models import Token
from tests.helpers import play_out, start, work

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]


def test_the_schema_is_valid_and_made_without_warnings(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yaml")
    assert "/api/v1/games/{run_id}/moves/" in (tmp_path / "schema.yaml").read_text()


@pytest.mark.both_databases
@pytest.mark.slow
@pytest.mark.parametrize("mode", list(schemathesis.GenerationMode))
def test_schemathesis_finds_no_500_and_no_answer_that_differs_from_the_schema(live_server, rival, mode):
    runs = [play_out(start(rival)), play_out(start(rival, "daily")), start(rival), start(rival, "relaxed")]
    work()
    headers = {"Authorization": f"Bearer {Token.issue(rival, 'fuzz')}"}
    operations = [
        found.ok() for found in schemathesis.openapi.from_url(f"{live_server}/api/v1/schema/").get_all_operations()
    ]
    assert len(operations) == 27
    for operation in operations:

        @settings(max_examples=20)
        @given(operation.as_strategy(generation_mode=mode), st.sampled_from([*runs, None]))
        def check(case, run):
            if run and "run_id" in (case.path_parameters or {}):
                case.path_parameters["run_id"] = str(run.pk)
            case.call_and_validate(headers=headers, checks=CHECKS)

        if mode.is_positive or operation.body or operation.path_parameters or operation.query:
            check()


def test_the_bot_in_the_docs_plays_a_whole_game(live_server, member):
    source = re.search(r"```python\n(.*?)```", (site.ASSETS_DIR / "docs/api.md").read_text(), re.DOTALL)[1]
    assert len(source.splitlines()) <= 20
    environment = {**os.environ, "TWOFOLD_URL": live_server.url, "TWOFOLD_TOKEN": Token.issue(member, "bot")}
    printed = subprocess.run(
        [sys.executable, "-c", source], env=environment, capture_output=True, text=True, check=True
    )
    run = member.runs.get()
    assert (run.status, printed.stdout.split()[0]) == ("finished", str(run.score))
