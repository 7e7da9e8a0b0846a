import logging
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.management import call_command

from president.server import data, logs
from president.server.celery import make_app


def test_the_schema_is_valid_and_has_no_warnings(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", file=tmp_path / "openapi.yaml")

    assert "/api/v1/auth/guest" in (tmp_path / "openapi.yaml").read_text()


def test_the_schema_is_public(client):
    assert client.get("/api/v1/openapi.json").json()["openapi"] == "3.0.3"


@pytest.mark.parametrize("path", ["/docs", "/api/v1/docs"])
def test_the_docs_load_nothing_from_elsewhere(client, path):
    sources = re.findall(r'(?:src|href)="([^"]+)"', client.get(path).text)

    assert sources
    assert all(re.match(r"/\w", source) for source in sources)


def test_pages_have_the_middleware_that_the_api_is_spared(client, api):
    page, call = client.get("/admin/login/"), api.post("/auth/guest")

    assert (page["X-Frame-Options"], list(page.cookies)) == ("DENY", ["csrftoken"])
    assert not hasattr(call.wsgi_request, "session")


def test_slow_work_has_queues_of_its_own(settings):
    app = make_app()
    app.loader.import_default_modules()
    ours = [name for name in app.tasks if not name.startswith("celery.")]
    sweeps = {name: queue for queue, names in settings.QUEUES.items() for name in names}
    queues = {name: app.amqp.router.route({}, name)["queue"].name for name in ours} | sweeps

    assert set(sweeps) == {name for name in ours if "sweep" in name}
    assert queues == {
        "matches.tasks.sweep": "default",
        "matches.tasks.sweep_old": "default",
        "matches.tasks.sweep_postdated": "default",
        "matches.tasks.play_bots": "bots",
        "matches.tasks.sweep_bots": "bots",
        "matches.tasks.sweep_reviews": "reviews",
        "accounts.tasks.deliver": "notices",
        "accounts.tasks.sweep": "notices",
        "accounts.tasks.sweep_old": "default",
    }


def test_racing_starts_agree_on_one_private_secret_key(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        keys = set(pool.map(lambda _: data.key(tmp_path / "data", "secret_key", 50), range(8)))

    [file] = (tmp_path / "data").iterdir()
    assert keys == {file.read_text()}
    assert len(file.read_text()) >= 50
    assert file.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("json", [True, False])
def test_a_log_shows_no_query_no_database_row_and_no_variable(json):
    def store(hand):
        raise ValueError(f"violates a constraint\nDETAIL:  Failing row contains ({hand}).")

    hand = "KD KS"
    with pytest.raises(ValueError, match="constraint") as caught:
        store(hand)
    failure = (caught.type, caught.value, caught.tb)
    record = logging.LogRecord("any", logging.ERROR, "", 0, "GET %s", ("/verify-email?token=abc",), failure)

    line = logs.formatter(json=json).format(record)

    assert "/verify-email" in line
    assert "violates a constraint" in line
    assert "abc" not in line
    assert hand not in line
