"""Email addresses anywhere, and public IP addresses in documents and logs."""

import ipaddress
import re
from collections.abc import Callable, Iterator
from functools import cache

from .words import any_of, words

Matches = Iterator[tuple[str, str, str]]

_DOMAIN = re.compile(
    r"@(?<=[\w+-]@)(?:[\w-]{1,63}+\.){1,8}([^\W\d_]{2,24})(?![\w@-]|:[\w~-]{1,40}/)"
)
_MAILBOX_REVERSED = re.compile(r"([\w.+'-]++)([^\s/]*:[^\s/:]*//:|//:)?")  # and a URL's start
_IP = re.compile(
    r"(?<![\w./-])(?:\d{1,3}\.){3}\d{1,3}(?![\w-]|\.\d|/\d)"
    r"|(?<![\w:])[23][\da-fA-F]{3}(?::[\da-fA-F]{0,4}){2,7}(?![\w:/])"
)
_LOG_OR_DOCUMENT = re.compile(r"\d:\d\d:\d\d|\w=|\":|</|HTTP/|\A---|\Aa:\d")


def detectors() -> list[tuple[str, Callable[[str], Matches]]]:
    ip = r"\d\.\d{1,3}\.\d{1,3}\.\d|[23][[:xdigit:]]{3}:[[:xdigit:]]*:"
    return [(r"[^\s\0]@[^\s\0@]+\.", _emails), (ip, _ip_addresses)]


def _emails(text: str) -> Matches:
    for domain in _DOMAIN.finditer(text):
        before = _MAILBOX_REVERSED.match(text[max(domain.start() - 100, 0) : domain.start()][::-1])
        if before and not before[2] and domain[1].lower() not in words("file_endings"):
            yield "email", "", before[1][::-1] + domain[0]


def _ip_addresses(text: str) -> Matches:
    cue, version = _ip_cues()
    logged = _LOG_OR_DOCUMENT.search(text)
    for match in _IP.finditer(text):
        before = text[max(match.start() - 24, 0) : match.start()]
        # Small parts are a version's or a section's, unless the text says otherwise.
        small = "." in match[0] and max(map(int, match[0].split("."))) < 32
        if cue.search(before) or (logged and not small and not version.search(before)):
            try:
                address = ipaddress.ip_address(match[0])
            except ValueError:
                continue
            if address.is_global and not address.is_multicast:
                yield "ip_address", "", match[0]
                return


@cache
def _ip_cues() -> list[re.Pattern[str]]:
    cues = rf"(?<![a-z]){any_of('ip_cues')}\W*$", rf"{any_of('version_cues')}[\Ws\d]*$"
    return [re.compile(cue, re.IGNORECASE) for cue in cues]
