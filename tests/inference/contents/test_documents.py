import json
import random
from urllib.parse import urlencode
from xml.sax.saxutils import escape

import pytest
import yaml

from semcat.inference.contents.documents import leaves


def php(node):
    if isinstance(node, str):
        return f's:{len(node.encode())}:"{node}";'
    return f"a:{len(node)}:{{{''.join(php(k) + php(v) for k, v in node.items())}}}"


def xml(node):
    if isinstance(node, str):
        return escape(node)
    return "".join(f"<{key}>{xml(child)}</{key}>" for key, child in node.items())


def tree(rng, depth=3):
    if not depth or (depth < 3 and rng.random() < 0.5):
        return "w" + "".join(rng.choices("ab é\"';{}&<:,\\", k=rng.randrange(9))) + "w"
    return {key: tree(rng, depth - 1) for key in rng.sample(["ka", "kb", "kc", "kd"], 2)}


def flat(node, path=()):
    if isinstance(node, str):
        return [(path, node)]
    return [leaf for key, child in node.items() for leaf in flat(child, (*path, key))]


def fields(contents):
    return {field.name: field.values for field in contents.fields}


@pytest.mark.parametrize(
    "write", [json.dumps, lambda t: json.dumps(json.dumps(t)), yaml.dump, php, xml]
)
def test_every_leaf_is_read_back_and_a_cut_document_raises_nothing(write):
    rng = random.Random(0)
    for _ in range(60):
        text = write(document := tree(rng))
        read = [(tuple(filter(None, path)), value) for path, value in leaves(text)]
        assert sorted(read) == sorted(flat(document))
        list(leaves(text[: rng.randrange(len(text))]))


@pytest.mark.parametrize(
    "cell",
    [
        '{"patient": {"dob": "1980"}}',
        '{"patient": [{"name": "dob", "value": 1980}]}',
        json.dumps({"patient": json.dumps({"dob": "1980"})}),
        '<?xml version="1.0"?><x:patient xmlns:x="u" dob="1980"/>',
        '<patient><field name="dob">1980</field></patient>',
        "<patient>\n <item>\n  <key>dob</key>\n  <value>1980</value>\n </item>\n</patient>",
        "--- !ruby/hash:ActiveSupport::HashWithIndifferentAccess\n:patient:\n  :dob: 1980\n",
        'O:4:"User":1:{s:6:"\0*\0dob";i:1980;}',
        'a:2:{s:4:"site";s:99:"moved";s:3:"dob";s:4:"1980";}',
        "https://example.org/form?" + urlencode({"step": 2, "patient[dob]": 1980}),
        "step=2&dob=1980",
        "Step: 2; Patient dob: 1980",
        "10:00:01 INFO saved step=2 dob=1980 ok=1",
        '"step"=>NULL, "dob"=>"1980"',
        "{'step': 2, 'dob': '1980'}",
        '{"dob": "1980", "notes": "cut sho',
        "Sent from the form.\nYour step: 2\nPatient dob: 1980",
    ],
)
def test_a_leaf_is_a_field_under_its_key(column, cell):
    assert [v for name, v in fields(column([cell])).items() if name.endswith("dob")] == [("1980",)]


def test_the_elements_of_an_array_go_by_the_columns_name(column):
    assert fields(column(['{x,"y, \\"z\\"",NULL}'], "text[]")) == {"a": ("x", 'y, "z"')}


def test_entities_and_aliases_are_not_expanded(column):
    entities = '<!DOCTYPE r [<!ENTITY e "expanded">]><r><note>&e;</note></r>'
    assert fields(column([entities])) == {"r note": ("&e;",)}
    aliases = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))
    assert len(column([aliases]).fields) == 1


def test_a_key_that_is_filled_once_is_not_passed_over(column):
    cells = [
        json.dumps({"step": n, "dob": None, "tags": [{"name": "x", "value": n}]})
        for n in range(900)
    ]
    cells += ['{"step": 1, "dob": "1980"}', '{"step": 1, "tags": [{"name": "sex", "value": "f"}]}']
    assert {"dob", "tags sex"} <= set(fields(column(cells)))


def test_a_path_shows_no_key_that_could_be_data(column):
    keys = ["Greta Orvane", "greta", "bo@example.org", "1041", "dragonfly", "asthma"]
    found = column(json.dumps({"customer": {key: {"email": "x"}}}) for key in keys)
    assert {field.path for field in found.fields} == {"customer.*.email"}
    assert "greta" not in repr(found)


def test_a_map_does_not_crowd_out_a_real_key(column):
    rng = random.Random(0)
    logins = ["".join(rng.choices("qxzjk", k=9)) for _ in range(2000)]
    cells = [json.dumps({login: 1, "by": {login: {"n": 1}}}) for login in logins]
    found = column([*cells, '{"password": "x"}'])
    assert "password" in fields(found)
    assert len(found.fields) <= 300
    assert not found.unread


def test_dropping_real_keys_is_reported(column):
    keys = [f"{a}{b}_colour" for a in "abcdefghijklmnopqrst" for b in "abcdefghijklmnopqrst"]
    assert column([json.dumps(dict.fromkeys(keys, 1))]).unread == "it has more than 300 keys"
