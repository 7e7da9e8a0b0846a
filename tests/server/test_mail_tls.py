"""Mail through a real SMTP server that insists on TLS and a password."""

import ssl
from urllib.parse import quote

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.support.certificates import self_signed
from tests.support.servers import Embedded, free_port

LOGIN = ("cards@example.org", "p@ss/w#rd+%")
SEND = """
from django.core.management import call_command
from accounts import tasks
from accounts.models import Notice, User
from accounts.notices import emails, outbox
call_command("migrate", verbosity=0)
outbox.queue_email(User.objects.create_user("Ana", email="ana@example.org"), emails.RESET)
tasks.deliver()
print(*Notice.objects.values_list("status", "error").get())
"""

# aiosmtpd does not count TLS from the first byte as TLS, and uses an attribute that it has deprecated.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:aiosmtpd", "ignore::DeprecationWarning:aiosmtpd")


class Relay:
    def __init__(self):
        self.logins, self.mails = [], []

    def authenticate(self, server, session, envelope, mechanism, given):
        self.logins.append((given.login.decode(), given.password.decode()))
        return AuthResult(success=self.logins[-1] == LOGIN)

    async def handle_DATA(self, server, session, envelope):  # noqa: N802 (aiosmtpd's name)
        self.mails.append((envelope.rcpt_tos, bool(server.transport.get_extra_info("ssl_object"))))
        return "250 OK"


@pytest.mark.parametrize("certified", ["localhost", "other.example"])
@pytest.mark.parametrize("scheme", ["smtp+tls", "smtp+ssl"])
def test_mail_and_its_password_go_only_to_the_server_that_was_named(tmp_path, scheme, certified):
    pem, relay, port = self_signed(tmp_path / "relay.pem", certified), Relay(), free_port()
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(pem)
    way = {
        "smtp+tls": {"tls_context": tls, "require_starttls": True},
        "smtp+ssl": {"ssl_context": tls, "auth_require_tls": False},
    }[scheme]
    options = {"server_hostname": "localhost", "auth_required": True, "authenticator": relay.authenticate}
    server = Controller(relay, hostname="127.0.0.1", port=port, **options, **way)
    login = ":".join(quote(part, safe="") for part in LOGIN)
    site = Embedded(tmp_path, EMAIL_URL=f"{scheme}://{login}@localhost:{port}", SSL_CERT_FILE=str(pem))

    server.start()
    try:
        printed = site.must("president", "shell", "--command", SEND)
    finally:
        server.stop()

    if certified == "localhost":
        assert (relay.logins, relay.mails) == ([LOGIN], [(["ana@example.org"], True)])
    else:
        assert (relay.logins, relay.mails) == ([], [])
        assert "CERTIFICATE_VERIFY_FAILED" in printed
