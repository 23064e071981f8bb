import random
import string

import pytest


def token(length, characters=string.ascii_letters + string.digits):
    return "".join(random.Random(length).choices(characters, k=length))


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("gh" + "p_" + token(36), "api_key"),
        ("used AK" + "IA" + token(16).upper() + " today", "api_key"),
        ("AI" + "za" + token(35), "api_key"),
        ("gl" + "pat-" + token(20), "api_key"),
        ("sk" + "_live_" + token(24), "api_key"),
        ("h" + "f_" + token(34), "api_key"),
        ("key" + "-" + token(32, "0123456789abcdef"), "api_key"),
        (
            "https://hooks.slack.com/services/" + f"T{'01234567'}/B{'76543210'}/{token(24)}",
            "api_key",
        ),
        (".".join(["ey" + "J" + token(20), "ey" + "J" + token(30), token(43)]), "api_key"),
        (f"Authorization: Bearer {token(24)}", "api_key"),
        (f'{{"apiKey": "{token(24)}"}}', "api_key"),
        ("-----BEGIN RSA PRIVATE" + f" KEY-----\\n{token(64)}", "private_key"),
        (f"$2b$12${token(53)}", "password_hash"),
        (f"$P${token(31)}", "password_hash"),
        (f"pbkdf2_sha256$600000${token(22)}${token(43)}=", "password_hash"),
        (f"postgres://app:{token(9)}@db.example.org/app", "connection_string"),
        (f"Server=db;User Id=app;Password={token(9)};", "connection_string"),
        ("ALTER ROLE app WITH PASSWORD 'Kite77x'", "password"),
        ("user: bo\npassword: maplekite", "password"),
        ("the password is Kite77x, she said", "password"),
        ("<smtpPassword>Kite77x</smtpPassword>", "password"),
    ],
)
def test_secrets_are_found(kinds, text, kind):
    assert kinds(text) == {kind}


@pytest.mark.parametrize(
    "text",
    [
        *(
            "password: {$PASSWORD}",
            "password=********",
            "password: ${DB_PASS1}",
            "password: required",
        ),
        *(
            "Authorization: Bearer <token>",
            "api_key=YOUR_API_KEY_GOES_HERE",
            "the password is expired",
        ),
        *("postgres://user:password@localhost/app", "postgres://app:{{ pass }}@db/app"),
        *(
            "sk" + "_live_" + "x" * 24,
            "AK" + "IA" + "IOSFODNN7EXAMPLE",
            f"next_page_token={token(30)}",
        ),
        *(
            f"img_{token(32, '0123456789abcdef')}",
            f"pi_{token(24)}",
            "key-notes-of-the-2019-annual-meeting",
        ),
        *(token(40, "0123456789abcdef"), token(9000), "the bearer instrument-of-payment"),
    ],
)
def test_placeholders_and_digests_are_not(kinds, text):
    assert not kinds(text)
