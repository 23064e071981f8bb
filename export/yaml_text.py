"""YAML as people write it: short lists on one line, and edits that leave all other text alone.

PyYAML parses, and writes only the scalars: given whole tables, even its C dumper takes nine times
as long. ruamel.yaml 0.19 keeps comments but not layout: to add one key to the tests' 32 lines, it
rewrote 16 of them, and put the key under the next entry's comment.
"""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import yaml

_DUMPER = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_NUMBER = re.compile(r"[-+.]*\d[-+.\deEo]*")  # to YAML 1.2, which takes more than PyYAML does
_NESTED = (dict, list)

GONE = object()
"""Holds the place of an item that `rewrite` is to take out of a list."""


class Inline(dict[str, Any]):
    """A mapping that is written on one line."""


def load(text: str) -> Any:
    return yaml.load(text, _LOADER)


def pruned(value: Any) -> Any:
    """Without the entries that are None or empty."""
    if isinstance(value, dict):
        kept = type(value)()
        for key, own in value.items():
            if (own := pruned(own)) if isinstance(own, _NESTED) else own is not None:
                kept[key] = own
        return kept
    return [*map(pruned, value)] if isinstance(value, list) else value


def dump(value: dict[str, Any]) -> str:
    return _block(value, 0) + "\n"


def _block(value: Any, column: int) -> str:
    """A mapping or a list, whose first line is already indented to `column`."""
    if _is_short(value):
        return _flow(value) if isinstance(value, _NESTED) else _scalar(value, False)
    items = _items(value).items()
    return f"\n{' ' * column}".join(_item(key, own, column) for key, own in items)


def _item(key: str | int, value: Any, column: int) -> str:
    text = _block(value, column + 2)
    if isinstance(key, int):
        return f"- {text}"
    return f"{key}: {text}" if _is_short(value) else f"{key}:\n{' ' * column}  {text}"


def _is_short(value: Any) -> bool:
    if isinstance(value, list):
        return not any(isinstance(item, dict) for item in value)
    return type(value) is not dict or not value


def _flow(value: Any, key: str | int = 0) -> str:
    if isinstance(key, str):
        return f"{key}: {_flow(value)}"
    if isinstance(value, _NESTED):
        items = ", ".join(_flow(own, key) for key, own in _items(value).items())
        return f"{{{items}}}" if isinstance(value, dict) else f"[{items}]"
    return _scalar(value, True)


@lru_cache(maxsize=100_000, typed=True)
def _scalar(value: object, is_flow: bool) -> str:
    """On one line."""
    if type(value) is int:
        return str(value)
    is_odd = isinstance(value, str) and (not value.isprintable() or _NUMBER.fullmatch(value))
    line = yaml.dump(
        [value],
        Dumper=_DUMPER,
        default_style='"' if is_odd else None,
        default_flow_style=is_flow,
        width=2**30,
        allow_unicode=True,
    )
    return line[1:-2] if is_flow else line[2:-1]


def _items(value: Any) -> dict[Any, Any]:
    """Of a mapping, or of a list by position."""
    if isinstance(value, dict):
        return value
    return {number: item for number, item in enumerate(value) if item is not GONE}


def rewrite(text: str, old: Any, new: Any) -> tuple[str, list[int]]:
    """Edits the text of `old` until it says `new`, whose lists keep the old items' positions.

    What has an anchor or is an alias stands for several places, and stays as it is. The numbers of
    such lines are returned too. The result is read again, so a YAMLError is all that can go wrong.
    """
    mark = "\ufeff" * text.startswith("\ufeff")
    newline = "\r\n" if "\r\n" in text else "\n"
    if not old:
        gap = "\n" * bool(text.removeprefix(mark).rpartition("\n")[2])
        edited, reached, spared = text + (gap + dump(new)).replace("\n", newline), new, []
    else:
        editor = _Editor(text.removeprefix(mark))
        reached = editor.change(editor.root, old, new)
        edited, spared = mark + editor.result(newline), sorted(editor.spared)
    if text and edited != text and load(edited) != reached:
        raise yaml.YAMLError("its layout cannot be edited safely")
    return edited, spared


@dataclass
class _Node:
    event: Any
    start: int
    end: int
    children: list["_Node"] = field(default_factory=list)


class _Editor:
    def __init__(self, text: str) -> None:
        self.text, self.spared = text, set[int]()
        self.edits: list[tuple[int, int, str]] = []
        stack, masked = [_Node(None, 0, 0)], list(text)
        event: Any
        for event in yaml.parse(text, _LOADER):
            node = _Node(event, event.start_mark.index, event.end_mark.index)
            if isinstance(event, yaml.CollectionEndEvent):
                own = stack.pop()
                own.end = node.end if own.event.flow_style else own.children[-1].end
            elif isinstance(event, yaml.NodeEvent):
                stack[-1].children.append(node)
                if isinstance(event, yaml.CollectionStartEvent):
                    stack.append(node)
                    continue
                body = text[node.start : node.end]
                if getattr(event, "style", "") in ("|", ">"):  # which end after their blank lines
                    node.end = node.start + len(body[:-1] if "+" in body[:3] else body.rstrip())
                masked[node.start : node.start + len(body)] = "x" * len(body)
        self.root = stack[0].children[0]
        self.masked = "".join(masked)  # in which only a comment holds a #
        self.bare = re.sub("#.*", lambda comment: " " * len(comment[0]), self.masked)

    def change(self, node: _Node, old: Any, new: Any) -> Any:
        """Of a mapping or a list that keeps some item. Returns what it will then say."""
        if node.event.anchor:
            self.spared.add(node.event.start_mark.line + 1)
            return old
        is_flow, column = node.event.flow_style, node.event.start_mark.column
        spans = self._spans(node)
        before, after = _items(old), dict(_items(new))
        for key in before.keys() - spans.keys():  # those from a << key
            if after.get(key) != before[key]:
                self.spared.add(node.event.start_mark.line + 1)
            after[key] = before[key]
        kept = [key for key in spans if key in after or key not in before]
        for key in kept:
            if key in before and before[key] != after[key]:
                after[key] = self._change_item(node, key, *spans[key], before[key], after[key])
        previous = kept[0]
        for key, value in after.items():
            if key in spans:
                previous = key
            elif key not in before and is_flow:
                self._insert(spans[previous][1].end, f", {_flow(value, key)}")
            elif key not in before:
                text = f"\n{' ' * column}{_item(key, value, column)}"
                self._insert(self._line_end(spans[previous][1], column), text)
        order = list(spans)
        for number, (key, (start, own)) in enumerate(spans.items()):
            if key in kept:
                continue
            lead = self.text.rfind("\n", 0, start)
            if not is_flow and self.text[lead:start].isspace():
                self._replace(lead - (self.text[lead - 1] == "\r"), self._line_end(own), column)
            elif number > order.index(kept[0]):
                self._replace(spans[order[number - 1]][1].end, own.end, column + 1, "")
            else:
                self._replace(start, spans[order[number + 1]][0], column, "")
        return after if isinstance(old, dict) else list(after.values())

    def _change_item(
        self, parent: _Node, key: Any, start: int, own: _Node, old: Any, new: Any
    ) -> Any:
        is_nested = isinstance(old, _NESTED) and isinstance(new, type(old))
        if own.event.anchor or (is_nested and _items(old).keys() & _items(new).keys()):
            return self.change(own, old, new)
        column = parent.event.start_mark.column
        text = _flow(new, key) if parent.event.flow_style else _item(key, new, column)
        self._replace(start, own.end, column, text)
        return list(_items(new).values()) if isinstance(new, list) else new

    def _spans(self, node: _Node) -> dict[Any, tuple[int, _Node]]:
        """By key or position: where an item begins, with any dash, and its value."""
        if isinstance(node.event, yaml.MappingStartEvent):
            pairs = zip(node.children[::2], node.children[1::2], strict=True)
            return {getattr(k.event, "value", k.start): (k.start, value) for k, value in pairs}
        return {
            number: (
                own.start if node.event.flow_style else self.bare.rfind("-", 0, own.start),
                own,
            )
            for number, own in enumerate(node.children)
        }

    def _line_end(self, node: _Node, column: int | None = None) -> int:
        """With `column`, past the comments below it that are indented further."""
        below = "" if column is None else rf"(\r?\n {{{column + 1},}}#[^\r\n]*)*"
        return next(re.compile(rf"[^\r\n]*{below}").finditer(self.text, node.end)).end()

    def _insert(self, place: int, text: str) -> None:
        self.edits.append((place, place, text))

    def _replace(self, start: int, end: int, column: int, text: str | None = None) -> None:
        """Its comments stay, on lines of their own. With no `text`, its line goes."""
        lines = re.findall(r"#[^\r\n]*", self.masked[start:end])
        if lines and text is not None:
            lines, text = [*lines, text], ""
        self.edits.append((start, end, text or "".join(f"\n{' ' * column}{n}" for n in lines)))

    def result(self, newline: str) -> str:
        parts, done = [], 0
        for start, end, text in sorted(self.edits, key=lambda edit: edit[:2]):
            parts += [self.text[done:start], text.replace("\n", newline)]
            done = end
        return "".join(parts) + self.text[done:]
