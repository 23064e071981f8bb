"""Keys and tokens by their formats, password hashes, and credentials in URLs and assignments.

credsweeper.yaml is an unchanged copy of credsweeper/rules/config.yaml in CredSweeper 1.19.5: to
renew it, copy that of a later release. The package itself needs 30 others, pandas among them.
"""

import re
from collections.abc import Callable
from functools import cache, partial

import re2

from ...text import is_word
from .contacts import Matches
from .words import any_of, data_file, words

# These match harmless text too, unless CredSweeper's own code decodes what they match.
_LOOSE_RULES = (
    *("BASE64 Private Key", "Basic Authorization", "Bearer Authorization", "JSON Web Key"),
    *("Grafana Provisioned API Key", "Jira / Confluence PAT token", "Twilio Credentials"),
)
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
    ]
    return [
        *((trigger, partial(_formatted, *rest)) for trigger, *rest in formats),
        (r"(?i:bearer |authorization)", _bearers),
        (rf"(?i:{_keys('password')}|{_keys('token')})[\"' ]*(?:[:=>;]|is )", _assigned),
        ("|".join(trigger for *_, trigger in _rules()[1]), _tokens),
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
    triggers, rules = _rules()
    data, seen = _utf8(text), set()
    for name, pattern, _ in (rules[index] for index in sorted(triggers.Match(data) or ())):
        for match in _compiled(pattern).finditer(data):
            start, end = match.span(_compiled(pattern).groupindex[b"value"])
            token = data[start:end].decode()
            within = token[0] != "/" and re.fullmatch(rb"[A-Za-z\d+]", data[start - 1 : start])
            if start not in seen and not within and _is_random(token):
                seen.add(start)
                yield "private_key" if "Private Key" in name else "api_key", name, token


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
def _rules() -> tuple[re2.Set, list[tuple[str, str, str]]]:
    """The rules that need no model, by name, pattern and trigger, and a search for the triggers."""
    triggers, rules = re2.Set.SearchSet(), []
    for rule in data_file("credsweeper.yaml"):
        sure = rule["confidence"] != "weak" and rule["severity"] != "info"
        plain = rule["type"] == "pattern" and rule.get("use_ml") != "true"
        if sure and plain and rule["name"] not in _LOOSE_RULES:
            # RE2 looks neither ahead nor behind, and counts to 1,000.
            pattern = re.sub(r"\(\?!\[([^]]+)\]\)", r"(?:[^\1]|$)", rule["values"][0])
            pattern = re.sub(r"\(\?<?![^()]*\)", "", re.sub(r",\d{3,}\}", ",}", pattern))
            parts = rule["required_substrings"]
            trigger = "|".join(map(re.escape, parts))
            if min(map(len, parts)) < 4:  # too common alone
                trigger = re.sub(r"\?P<\w+>", "?:", pattern[pattern.index("(?P<value>") :])
                trigger = re.sub(r"\{(?!1[01])\d\d+,?\d*\}", "{12,}", trigger)
            triggers.Add(trigger)
            rules.append((rule["name"], pattern, trigger))
    triggers.Compile()
    return triggers, rules
