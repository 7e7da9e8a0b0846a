"""What `EMAIL_URL` means, and what happens without it. Each case starts a process, which reads it."""

import json
import subprocess
import sys

import pytest

TLS = """
import json
from django.conf import settings
print(json.dumps([settings.EMAIL_USE_SSL, settings.EMAIL_USE_TLS]))
"""
RESET = """
import django
django.setup()
from django.core.management import call_command
from accounts import tasks
from accounts.models import Notice, User
from accounts.notices import emails, outbox
call_command("migrate", verbosity=0)
outbox.queue_email(User.objects.create_user("Ana", email="ana@example.org"), emails.RESET)
tasks.deliver()
print(*Notice.objects.values_list("status", "error").get())
call_command("check", deploy=True)
"""


@pytest.fixture
def run(tmp_path):
    def output(script, **settings):
        settings |= {
            "DJANGO_SETTINGS_MODULE": "president.server.settings",
            "PRESIDENT_DATA_DIR": str(tmp_path),
        }
        command = [sys.executable, "-c", script]
        return subprocess.check_output(command, env=settings, stderr=subprocess.STDOUT, text=True)

    return output


@pytest.mark.parametrize(
    ("url", "from_the_start", "starttls"),
    [
        ("smtps://a:b@mail.test:465", True, False),
        ("SMTPS://mail.test", True, False),
        ("smtp+tls://mail.test:465", True, False),
        ("smtps://mail.test:587", False, True),
        ("smtp://mail.test:25", False, False),
    ],
)
def test_the_port_for_tls_gets_no_starttls(run, url, from_the_start, starttls):
    assert json.loads(run(TLS, EMAIL_URL=url)) == [from_the_start, starttls]


def test_a_public_site_without_mail_logs_no_link_and_says_what_it_lacks(run):
    printed = run(RESET, PRESIDENT_PUBLIC_URL="https://cards.example.org")

    assert "token=" not in printed
    assert "failed Undeliverable: This server has no EMAIL_URL." in printed
    assert "(accounts.W001) EMAIL_URL" in printed


def test_a_site_on_this_machine_prints_its_mail(run):
    assert "/reset-password?token=" in run(RESET)
