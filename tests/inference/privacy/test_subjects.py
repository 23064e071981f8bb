from hypothesis import given, settings
from hypothesis import strategies as st

from semcat.inference.privacy.subjects import Key, Subject, owners

PEOPLE, ABOUT, UNSURE, THINGS = Subject(0.99, 1), Subject(0, 0.9), Subject(0, 0.3), Subject(0, 0.02)


def key(table, target, leads=0.95):
    return Key(table, target, (10 * table + target,), (0,), 1, leads)


def test_keys_lead_to_people_through_other_tables_but_not_by_who_made_a_row():
    keys = [key(1, 0), key(2, 1), key(3, 0, leads=0.1)]
    found = owners(dict(enumerate([PEOPLE, UNSURE, THINGS, THINGS])), keys)
    assert (found[2].person, found[2].path) == (0, (keys[1], keys[0]))
    assert found[2].linked > 0.85
    assert (found[3].person, found[3].about) == (None, 0.099)


def test_addresses_are_reached_against_a_key_and_a_look_up_list_is_not():
    found = owners(dict(enumerate([PEOPLE, ABOUT, THINGS])), [key(0, 1), key(0, 2)])
    assert [found[table].person for table in range(3)] == [0, 0, None]
    assert found[2].linked == 0


def test_a_shop_is_no_ones_because_it_shares_a_table_of_addresses_with_people():
    found = owners(dict(enumerate([PEOPLE, ABOUT, THINGS])), [key(0, 1), key(2, 1)])
    assert (found[2].person, found[2].linked) == (None, 0)


def test_of_two_kinds_of_people_the_stronger_key_says_whose_rows_they_are():
    found = owners(dict(enumerate([PEOPLE, PEOPLE, ABOUT])), [key(2, 0, leads=0.6), key(2, 1)])
    assert found[2].person == 1


@settings(derandomize=True, max_examples=200)
@given(
    st.lists(st.sampled_from([PEOPLE, ABOUT, UNSURE, THINGS]), min_size=6, max_size=6),
    st.lists(st.builds(key, st.integers(0, 6), st.integers(0, 6), st.floats(0, 1)), max_size=14),
)
def test_a_path_is_joined_up_has_no_circle_and_more_keys_never_lower_a_chance(subjects, keys):
    own = dict(enumerate(subjects))
    found, fewer = owners(own, keys), owners(own, keys[1:])
    for table, owner in found.items():
        assert own[table].about <= fewer[table].about <= owner.about <= 1
        assert 0 <= owner.linked <= 1
        visited = [table]
        for step in owner.path:
            (onward,) = {step.table, step.target} - {visited[-1]}
            visited.append(onward)
        assert len(set(visited)) == len(visited)
        assert owner.person is None or (visited[-1], own[owner.person]) == (owner.person, PEOPLE)
