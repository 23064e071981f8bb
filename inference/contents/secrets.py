"""Keys and tokens by their formats, password hashes, and credentials in URLs and assignments.

The formats of services' tokens are those of detect-secrets, whose network checks never run.
"""

import re
from collections.abc import Callable
from functools import cache, partial

import re2

from ..text import is_word
from .contacts import Matches
from .words import any_of, words

# These also match ids and digests, or are read more closely below.
_LOOSE_FORMATS = ("Artifactory", "Azure", "Basic Auth", "Private Key", "Twilio")
# The habits of the services that it lacks: a prefix that says what it is, or any before a long run.
_NAMED = r"\b(?:[a-z]*pat|sk|key|token|secret)[_-][\w-]{20,}|\bAIza[\w-]{35}"
_PREFIXED = r"(?:^|[\s\"'=:\0])[a-z]{2,8}_(?:[a-z]{1,8}_)?[A-Za-z\d]{32,}\b"
_HASH = (
    r"\$(?:2[abxy]?|argon2(?:id|i|d)|scrypt|pbkdf2[\w-]*|[1567yPHS]|apr1|gy|sha1)\$[\w$./+=,-]{20,}"
    r"|\b(?:pbkdf2|scrypt|argon2|bcrypt|sha1|SCRAM-SHA-256)[\w:]*\$[\w$./+=,:-]{30,}"
    r"|\bmd5[\da-f]{32}\b|\{S?(?:SHA\d*|MD5)\}[\w+/=]{20,}"
)
_PRIVATE_KEY = (
    r"-*BEGIN [A-Z\d ]*PRIVATE KEY[A-Z ]*-+\s*(?:[\w-]+: .*\s+)*[\w+/]{16}[\w+/=\s]*"
    r"(?:-+END[^-]*-+)?"
    r"|PuTTY-User-Key-File-\d: "
)
_URL = r"(?:[\w+.:-]*://[^\s:/@\"]*:|jdbc:oracle:\w+:\w+/)([^\s/@\"]+)@[^\s\"']+"
_IN_SQL = r"(?i:\b(?:user|role|login)\b[^;\0]{1,99}(?:password|identified by)) +'([^'\s]{4,})'"
_BEARER = r"(?i:bearer|authorization\W{1,5}(?:basic|token)) +([\w.~+/=-]{12,})"
_DSN = re.compile(r"\b(?:host|server|data source|dbname|database|dsn)=|jdbc:", re.IGNORECASE)
_PLACEHOLDER = re.compile(
    r"^(?:[<\[{(%*/]|[$#@][{(]|[$:@][A-Za-z_]+$)|\{\{|\$\{|\.\.\.|…|(?i:[x*•#]{4})"
)
_CONSTANT = re.compile(r"[A-Z]+(?:_[A-Z]+)+|[A-Za-z]+(?:[._][A-Za-z]+)+|.*(?:\(|://).*")
_UNLIKE_WORDS = re.compile(r"[^\W\d].*\d|\d.*[^\W\d]|[!#$%*+@^~?].*\w")


def detectors() -> list[tuple[str, Callable[[str], Matches]]]:
    formats = [
        (r"\$[\w-]+\$|\w\$[\w$]|md5[\da-f]{8}|\{S?(?:SHA|MD5)", _HASH, "password_hash"),
        ("PRIVATE KEY|PuTTY-User", _PRIVATE_KEY, "private_key"),
        (r"://[^\s/@\0]*:[^\s/@\0]+@|jdbc:oracle", _URL, "connection_string"),
        ("(?i:password|identified by) +'", _IN_SQL, "password"),
    ]
    return [
        *((trigger, partial(_formatted, *rest)) for trigger, *rest in formats),
        (r"(?i:bearer |authorization)", _bearers),
        (rf"(?i:{_keys('password')}|{_keys('token')})[\"' ]*(?:[:=>;]|is )", _assigned),
        ("|".join(pattern for _, pattern in _formats()), _tokens),
    ]


def is_secret_key(key: str) -> bool:
    return _assignment().search(f"{key}=value") is not None


def _formatted(pattern: str, kind: str, text: str) -> Matches:
    for match in _compiled(pattern).finditer(_utf8(text)):
        if not match.groups() or not _is_placeholder(match[1].decode()):
            yield kind, "", match[0].decode()


def _bearers(text: str) -> Matches:
    for match in _compiled(_BEARER).finditer(_utf8(text)):
        if _is_random(token := match[1].decode()):
            yield "api_key", "authorization header", token


def _assigned(text: str) -> Matches:
    for match in _assignment().finditer(text):
        value = match["value"].rstrip(".")
        if _is_placeholder(value) or value in words("password_keys") or _CONSTANT.fullmatch(value):
            continue
        last = text[match.end() : match.end() + 1] != " " or match["sign"] == "="
        if not match["password"]:
            before = text[max(match.start() - 14, 0) : match.start()].lower()
            paging = any(word in before for word in words("paging"))
            if len(value) >= 16 and _is_random(value) and not paging:
                yield "api_key", "", value
        elif match["sign"] == "=" and _DSN.search(text, max(match.start() - 200, 0), match.end()):
            yield "connection_string", "", text if len(text) < 300 else value
        elif len(value) >= 6 and (
            _UNLIKE_WORDS.search(value)
            or (value.isdigit() and match["sign"] != "is ")
            or (match["sign"] != "is " and value.islower() and last and not is_word(value))
        ):
            yield "password", "", value


def _tokens(text: str) -> Matches:
    data, seen = _utf8(text), False
    for name, pattern in _formats():
        for match in _compiled(pattern).finditer(data) if name or not seen else ():
            token = match[0].decode()
            is_digest = pattern == _PREFIXED and token.islower()
            if _is_random(token) and not is_digest:
                seen = True
                yield "api_key", name, token


def _is_placeholder(value: str) -> bool:
    parts = re.findall(r"[^\W\d_]+", value.lower())
    if value.isalpha() or "_" in value or "-" in value:
        return bool(_PLACEHOLDER.search(value)) or not words("placeholders").isdisjoint(parts)
    return bool(_PLACEHOLDER.search(value))


def _is_random(token: str) -> bool:
    """Whether it is neither words nor a sample such as sk_live_xxxxxxxx."""
    letters = sum(len(part) for part in re.split(r"[-_./]", token.lower()) if is_word(part))
    sample = "EXAMPLE" in token or len(set(token[-16:])) < 6
    return not sample and 2 * letters < len(token)


def _keys(kind: str) -> str:
    return any_of(f"{kind}_keys", space="[ _.-]?")


def _utf8(text: str) -> bytes:
    return text.encode(errors="replace")


@cache
def _compiled(pattern: str) -> re2._Regexp:
    return re2.compile(pattern.encode())


@cache
def _assignment() -> re.Pattern[str]:
    return re.compile(
        rf"(?:(?P<password>{_keys('password')})|{_keys('token')})[\"']? ?"
        r"(?P<sign>=>|[:=>]|;s:\d{1,4}:|(?<= )is ) ?[\"']?(?P<value>[^\s\"'&;,<]{3,200})",
        re.IGNORECASE,
    )


@cache
def _formats() -> list[tuple[str, str]]:
    """Names and patterns. RE2 cannot look behind, as those of assignments do: see `_assigned`."""
    # Only now: it brings in requests, which a scan with nothing to read should not wait for.
    from detect_secrets.core.plugins.util import get_mapping_from_secret_type_to_class

    plugins: dict[str, type] = get_mapping_from_secret_type_to_class()
    named = [
        (name, f"(?{'i' * bool(pattern.flags & re.IGNORECASE)}:{pattern.pattern})")
        for name, plugin in sorted(plugins.items())
        if not name.startswith(_LOOSE_FORMATS)
        for pattern in getattr(plugin, "denylist", ())
        if not re.search(r"\(\?<?[=!]", pattern.pattern)
    ]
    return [*named, ("", _NAMED), ("", _PREFIXED)]
