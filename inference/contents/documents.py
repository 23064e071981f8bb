"""Reads the documents in cells, as leaves with the keys that lead to them."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl
from xml.parsers import expat

import yaml

from ..text import TEXT_LOADER
from .words import words

Leaf = tuple[tuple[str, ...], str]
Tree = list[Any]  # of (key, child) pairs, or of children. A child is a tree or a scalar.

ANY = "*"  # the key of a list's item
TRIGGER = (
    r"(?:^|\0)[\s\x{feff}]*(?:\"?[{\[]|<[\w?!]|---|[aO]:\d+:|:?[a-z_]+: )"
    r"|[\w\]\"]=[^\s\0=]|\w = |\n[ \t-]*[^\s:\0][^\n:\0]*:\s|[;|][\w ]+: |\": ?\""
)

_QUOTED = r"\"((?:[^\"\\]|\\.){0,1000}+)\"|'([^'\n]{0,1000}+)'"
_PAIR = re.compile(
    r"(?:(?<![\w.-])([^\W\d][\w.-]{0,63}+)(?: = |=>?)|[\"']([^\"'\n]{1,64}+)[\"'] ?(?::|=>) ?)"
    rf"(?:{_QUOTED}|([^\s,;&|{{}}\[\]\"=]++(?: [^\W\d]++(?![\w.-]{{0,64}}+ ?=)){{0,4}}))"
)
_LINE = re.compile(
    r"(?:^|[;|])[ \t-]{0,40}+:?([^\W\d][\w .'/-]{0,39}+):[ \t]++([^;|\n]+)", re.MULTILINE
)
_YAML = re.compile(r"---|(?:- )?:?[\w.-]{1,64}+:(?:\s|$)")
_QUERY = re.compile(r"(?:[^\s?#]*+[?#]|(?=[\w.%\[\]-]++=[^\s&;]*+&))(\S+)")
_PHP = re.compile(
    rb's:(\d{1,9}):"|[id]:([^;]{1,40});|(a|O:\d+:"[^"]{0,200}"):\d+:\{|\}|N;|[brR]:\d+;'
)
_ELEMENT = re.compile(r"\"((?:[^\"\\]|\\.)*+)\"?|([^{},\"]+)")
# Read backwards, since a search is several times faster when it starts at the sign.
_FILLED_KEY = re.compile(
    rb"[:=>](?<!llun[ >].)(?<!llun.)(?<!\"\"[ >].)(?<!\"\".)(?<!&.)[ \"'\]]{0,2}([\w.@-]+)"
)
_NAMED = re.compile(rb"(?:ame|ey|ield|abel|ype|id)\"?[:=>] ?\"?([A-Za-z_ .-]+)[\"<]")
_PHP_KEY = re.compile(rb's:0{1,3}:"([^";]*)";(?:s:0{1,9}:"[^";]|[aOid])')
_AS_ZEROS = bytes.maketrans(b"123456789", b"0" * 9)
_ENOUGH = 40  # documents that are parsed for each key
_MOST_KEYS = 20_000
_DEEPEST = 100
_OPEN_MAP, _OPEN_LIST, _CLOSE = range(3)


class Documents:
    """Spares parsing those of a column's documents whose keys have all been seen often."""

    def __init__(self) -> None:
        self._seen: dict[bytes, set[int]] = {}
        self._known: set[bytes] = set()

    def new_keys(self, unescaped: bytes) -> set[bytes]:
        """Roughly, and without parsing. A key counts only where it has a value."""
        text = unescaped.translate(_AS_ZEROS)
        keys = {b"", *_FILLED_KEY.findall(text[::-1])}
        if b";s:0" in text or b"{s:0" in text:
            keys.update(_PHP_KEY.findall(text))
        if b"val" in text or b"Val" in text or b" name=" in text:
            keys.update(_NAMED.findall(text))
        return keys - self._known

    def new_leaves(self, cell: str, unescaped: bytes) -> Iterable[Leaf]:
        if not (new := self.new_keys(unescaped)):
            return ()
        for key in sorted(new):
            if key in self._seen or len(self._seen) < _MOST_KEYS:
                self._seen.setdefault(key, set()).add(hash(cell))
                if len(self._seen[key]) == _ENOUGH:
                    self._known.add(key)
                    self._seen[key].clear()
        return leaves(cell)


def leaves(cell: str) -> Iterator[Leaf]:
    cell = cell.encode(errors="replace").decode()
    stack: list[tuple[tuple[str, ...], Any, int]] = [((), _parse(cell), 0)]
    while stack:
        path, node, nesting = stack.pop()
        if isinstance(node, list):
            pairs = [item if isinstance(item, tuple) else (ANY, item) for item in node]
            stack += [((*path[-7:], k), child, nesting) for k, child in reversed(_renamed(pairs))]
        elif node is not None and (text := str(node).strip()):
            if nesting < 3 and _may_be_document(text) and (tree := _parse(text)):
                stack.append((path, tree, nesting + 1))
                if text[0] in "{[<":
                    continue
            yield path, text.lower() if isinstance(node, bool) else text


def _may_be_document(text: str) -> bool:
    return text.startswith(("{", "[", "<", "---", "a:", "O:")) or "=" in text.rstrip("=")


def _renamed(pairs: list[tuple[str, Any]]) -> list[tuple[str, Any]]:
    """{"name": "email", "value": x} as {"email": x}."""
    values = [pair for pair in pairs if pair[0].lower() in words("value_keys")]
    values += [pair for pair in pairs if not pair[0] and str(pair[1])[:99].strip()]  # an element's
    for key, name in pairs if values else ():
        if isinstance(name, list) and len(name) == 1 and isinstance(name[0], tuple):
            name = name[0][1]  # an element's text
        if key.lower() in words("name_keys") and isinstance(name, str) and name:
            # A name with a capital and a space stays as a value too, since it may be a person's.
            used = (values[0][0], None if name[0].isupper() and " " in name else key)
            return [(name, values[0][1]), *(pair for pair in pairs if pair[0] not in used)]
    return pairs


def _parse(text: str) -> Tree:
    text = text.strip().lstrip("\ufeff")
    with suppress(ValueError, RecursionError, yaml.YAMLError):
        if text.startswith(("{", "[", '"')):
            with suppress(ValueError):
                tree = json.loads(text, object_pairs_hook=list, parse_int=str, strict=False)
                return tree if isinstance(tree, list) else [("", tree)] * _may_be_document(tree)
            if (
                text[0] == "{"
                and text[-1] == "}"
                and not re.match(r"\{\s*(\S+?|\"[^\"]*\") ?(:\s|=>)", text[:99])
            ):
                return [
                    re.sub(r"\\(.)", r"\1", a) or b
                    for a, b in _ELEMENT.findall(text)
                    if b != "NULL"
                ]
        elif text.startswith("<"):
            return _xml(text)
        elif re.match(r"[aO]:\d+:", text):
            return _tree(_php_tokens(text.encode(errors="replace")))
        elif _YAML.match(text) and ("\n" in text or text[0] == "-" or text[0].islower()):
            return _tree(_yaml_tokens(text))
        elif (query := _QUERY.fullmatch(text)) and "=" in query[1]:
            return [
                (k.replace("[", " ").replace("]", "").strip(), v) for k, v in parse_qsl(query[1])
            ]
    lines = _LINE.findall(text)
    pairs = [(a or b, c or d or e) for a, b, c, d, e in _PAIR.findall(text) if e.lower() != "null"]
    return pairs + (lines if len(lines) > 1 else [])


def _xml(text: str) -> Tree:
    """As much as is well formed. A document type is cut off, so no entity is ever declared."""
    stack: list[Tree] = [[]]

    def start(tag: str, attributes: dict[str, str]) -> None:
        children = [(k.rpartition(":")[2], v) for k, v in attributes.items() if "xmlns" not in k]
        stack[-1].append((tag.rpartition(":")[2], children))
        stack.append(children)

    first = re.search(r"<([^\W\d][\w.:-]*)", text)
    if not first or first[1].lower() in words("html_tags"):
        return []
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, lambda _: stack.pop()
    parser.CharacterDataHandler = lambda data: stack[-1].append(("", data))
    with suppress(expat.ExpatError):
        parser.Parse(
            f"<_>{re.sub(r'&(?!#|amp;|lt;|gt;|quot;|apos;)', '&amp;', text[first.start() :])}"
        )
    return list(stack[0][0][1])


def _yaml_tokens(text: str) -> Iterator[int | str]:
    """Events, and no objects: tags are never obeyed, and aliases never expanded."""
    for event in yaml.parse(text, TEXT_LOADER):
        if isinstance(event, yaml.ScalarEvent):
            yield "" if event.value in ("~", "null") else event.value.lstrip(":")
        elif isinstance(event, yaml.AliasEvent):
            yield ""
        elif isinstance(event, yaml.CollectionStartEvent):
            yield _OPEN_MAP if isinstance(event, yaml.MappingStartEvent) else _OPEN_LIST
        elif isinstance(event, yaml.CollectionEndEvent):
            yield _CLOSE


def _php_tokens(data: bytes) -> Iterator[int | str]:
    """By hand, as phpserialize was last released in 2012, and gives nothing of a cut document."""
    at = 0
    while token := _PHP.match(data, at):
        at = token.end()
        if token[1]:
            end = at + int(token[1])
            if data[end : end + 2] != b'";':  # A search and replace has left the length wrong.
                end = data.find(b'";', at) % (len(data) + 1)
            yield data[at:end].decode(errors="replace").rpartition("\0")[2]
            at = end + 2
        else:
            yield (
                _OPEN_MAP
                if token[3]
                else _CLOSE
                if token[0] == b"}"
                else (token[2] or b"").decode()
            )


def _tree(tokens: Iterable[int | str]) -> Tree:
    stack: list[tuple[bool, Tree]] = [(False, [])]

    def close() -> None:
        is_map, items = stack.pop()
        keys = (key if isinstance(key, str) else ANY for key in items[::2])
        stack[-1][1].append(list(zip(keys, items[1::2], strict=False)) if is_map else items)

    for token in tokens:
        if isinstance(token, str):
            stack[-1][1].append(token)
        elif token != _CLOSE:
            stack.append((token == _OPEN_MAP, []))
            if len(stack) > _DEEPEST:
                break
        elif len(stack) > 1:
            close()
    while len(stack) > 1:
        close()
    return [("", document) for document in stack[0][1] if isinstance(document, list)]
