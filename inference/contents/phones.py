"""Whether numbers of one shape are phone numbers."""

import re
from functools import cache, lru_cache

from .tallies import Count, Tally
from .words import words

_SHAPE = re.compile(r"(?:\(?\+?0{1,4}\)?[ .-]?)?(?:\(0{1,5}\)[ -]?)?0+(?:(?:[ ./-]| [/-] )0+){0,5}")
_OTHER_THINGS = re.compile(
    r"(?<!0)(?:0000([./-])00?\1 ?00?|00?([./-])00?\2(?:0000|00(?![./-])))(?!0)"  # dates
    r"|^0+\.0+$|\.0+ |^0{5}-0{4}$|^0{1,3}(?:\.000)+$| .*\."  # decimals, ZIP+4, thousands
    r"|-0000[ /]|^00+ 000-000-"  # a phone number beside another number
)
_NORTH_AMERICAN = re.compile(r"(?:1[ -]?)?\([2-9]\d\d\) ?\d{3}[ -]\d{4}")
_EXIT_CODE = re.compile(r"\(?00 ?[1-9]\d{0,2}\)? [\d(].*\d{3}|\(?00 ?[1-9]\d{0,2}\)? \d( \d\d){4}")
_GROUP = re.compile(r"\d+")
_TRIED = 12


def is_shape(shape: str) -> bool:
    if not 8 <= shape.count("0") <= 15 or not _SHAPE.fullmatch(shape):
        return False
    return "+" in shape or not _OTHER_THINGS.search(shape)


def judge(tally: Tally, shape: str, cued: bool) -> Count | None:
    if not is_shape(shape) or (shape.isdigit() and not cued):
        return None
    if cued and not shape.isdigit():
        return Count("phone_number", "", tally.cells, tally.whole)
    sample = tally.sample()
    many = len(sample) >= _TRIED and len({number[:3] for number in sample}) > 2
    usual = shape.count("0") >= 10 and (len(_GROUP.findall(shape)) > 2 or "-" not in shape)
    for region in ("", *_regions(shape)):
        # Without a plus, brackets, a trunk prefix or America's groups, it may well be an amount.
        marked = region == "US" or all(number[0] in "0(" for number in sample[:_TRIED])
        if cued or not region or (marked and usual):
            tried = sample[: _TRIED // 2]
            failed = {number for number in tried if not _is_phone(region, number)}
            if len(failed) < 0.4 * len(tried):
                return tally.count("phone_number", "", (set(sample) - failed).__contains__)
        elif many and all(_is_phone(region, number) for number in sample[:_TRIED]):
            return Count("phone_number", "", tally.cells, tally.whole)
    return None


@lru_cache(4096)
def _regions(shape: str) -> list[str]:
    """Those that group digits so, which spares parsing: that takes 50 µs a number."""
    groups = " ".join(_GROUP.findall(shape))
    if "+" in shape:
        return []
    return [
        region for region, form in _forms().items() if shape.isdigit() or form.fullmatch(groups)
    ]


@cache
def _forms() -> dict[str, re.Pattern[str]]:
    from phonenumbers import PhoneMetadata  # 25 ms

    forms = {}
    for region in sorted(map(str.upper, words("phone_regions"))):
        metadata = PhoneMetadata.metadata_for_region(region)
        patterns = [str(form.pattern) for form in metadata.number_format] if metadata else []
        patterns += [r"(\d{2,5})([\d ]+)"] * (region == "DE")
        forms[region] = re.compile(f"(?:0 ?)?(?:{'|'.join(patterns).replace(')(', ') (')})")
    return forms


def _is_phone(region: str, text: str) -> bool:
    """Without a region, whether it is written as phone numbers are everywhere."""
    import phonenumbers

    groups = _GROUP.findall(text)
    if not region:
        if "+" not in text and not _EXIT_CODE.match(text):
            return _NORTH_AMERICAN.fullmatch(text) is not None
        if "." in text and len(groups) == 2 and len(groups[1]) < 9:
            return False  # a coordinate
        text = "+" + text.lstrip("(+0")
    try:
        number = phonenumbers.parse(text, region or None)
    except phonenumbers.NumberParseException:
        return False
    if not region and len(groups) > 1:
        reason = phonenumbers.is_possible_number_with_reason(number)
        return reason == phonenumbers.ValidationResult.IS_POSSIBLE
    if not phonenumbers.is_valid_number(number):
        return False
    national = phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.NATIONAL)
    usual = _GROUP.findall(national)
    # Germans group what follows the area code as they please.
    free = region == "DE" and groups[0] == usual[0] and not {"-", "."} & set(text)
    return free or len(groups) == 1 or groups in (usual, ["1", *usual])
