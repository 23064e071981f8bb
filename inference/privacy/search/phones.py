"""Whether numbers of one shape are phone numbers."""

import re

from .tallies import Count, Tally
from .words import words

_SHAPE = re.compile(r"(?:\(?\+?0{1,4}\)?[ .-]?)?(?:\(0{1,5}\)[ -]?)?0+(?:(?:[ ./-]| [/-] )0+){0,5}")
_OTHER_THINGS = re.compile(
    r"(?<!0)(?:0000([./-])00?\1 ?00?|00?([./-])00?\2(?:0000|00(?![./-])))(?!0)"  # dates
    r"|^0+\.0+$|\.0+ |^0{5}-0{4}$|^0{1,3}(?:\.000)+$| .*\."  # decimals, ZIP+4, thousands
)
_NORTH_AMERICAN = re.compile(r"(?:1[ -]?)?\([2-9]\d\d\) ?\d{3}[ -]\d{4}")
_GROUP = re.compile(r"\d+")
_TRIED = 12


def is_shape(shape: str) -> bool:
    if not 8 <= shape.count("0") <= 15 or not _SHAPE.fullmatch(shape):
        return False
    return "+" in shape or not _OTHER_THINGS.search(shape)


def judge(tally: Tally, shape: str, cued: bool) -> Count | None:
    if not is_shape(shape) or (shape.isdigit() and not cued):
        return None
    sample, groups = tally.sample()[:_TRIED], _GROUP.findall(shape)
    for region in ("", *sorted(words("phone_regions"))):
        passed: list[str] = []
        for tried, number in enumerate(sample):
            if tried - len(passed) > 0.4 * len(sample) or (tried == 3 and not passed):
                break
            passed += [number] if _is_phone(region.upper(), cued, number) else []
        # Without a plus, brackets, a trunk prefix or America's groups, it may well be an amount.
        marked = all(number[0] in "0(" for number in passed) or region == "us"
        usual = shape.count("0") >= 10 and (len(groups) > 2 or "-" not in shape)
        if cued or not region or (marked and usual):
            enough = len(passed) > 0.6 * len(sample)
        else:
            enough = len(passed) == _TRIED and len({number[:3] for number in passed}) > 2
        if enough:
            failed = set(sample).difference(passed)
            return tally.count(
                "phone_number", "", set(tally.sample()).difference(failed).__contains__
            )
        if "+" in shape:
            break
    return None


def _is_phone(region: str, cued: bool, text: str) -> bool:
    """Without a region, whether it is written as phone numbers are everywhere."""
    import phonenumbers  # 25 ms

    groups = _GROUP.findall(text)
    if not region:
        if "+" not in text and not (text.startswith("00") and " " in text):
            return _NORTH_AMERICAN.fullmatch(text) is not None
        text = "+" + text.lstrip("(+0")
    try:
        number = phonenumbers.parse(text, region or None)
    except phonenumbers.NumberParseException:
        return False
    if not region and "." in text and len(groups) == 2 and len(groups[1]) < 9:
        return False  # a coordinate
    if cued or (not region and len(groups) > 2):
        reason = phonenumbers.is_possible_number_with_reason(number)
        return reason == phonenumbers.ValidationResult.IS_POSSIBLE
    if not phonenumbers.is_valid_number(number):
        return False
    usual = _GROUP.findall(
        phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.NATIONAL)
    )
    if region == "US":
        return groups in (usual, ["1", *usual])
    # Germans group what follows the area code as they please.
    free = region == "DE" and groups[0] == usual[0] and not {"-", "."} & set(text)
    return not region or free or groups == usual
