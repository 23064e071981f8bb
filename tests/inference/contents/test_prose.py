import pytest

NOTES = [f"Box {n} was packed and sent by Royal Mail" for n in range(50)]


@pytest.mark.parametrize(
    "cells",
    [
        ["I spoke to Greta Orvane about it"],
        ["Dear Felix Quillby,"],
        ["Edith van Tessland called again"],
        ["Dr Okafor prescribed rest"],
        ["waiting for Dr. Orvane", "left for Mrs Quillby", "Herr Tessland kommt morgen"],
        [f"Refund for {name} Marrowe is late" for name in ("Alma", "Dario", "Hugo")],
    ],
)
def test_names_in_sentences_are_found(kinds, cells):
    assert kinds(*NOTES, *cells) == {"person_name"}


@pytest.mark.parametrize(
    "text",
    [
        "She lives at 12 Larkfen Road",
        "Left outside 450 W 33rd St, Orvane, NY 10001",
        "Please deliver to 7 Quillby Close",
        "Er wohnt in der Lerchenstraße 4",
        "Elle habite 12 rue de la Paix",
        "Ahora vive en Calle Mayor, 5",
        "Pakket naar Lindelaan 12, 1234 AB Orvane",
    ],
)
def test_addresses_in_sentences_are_found(kinds, text):
    assert kinds(*NOTES, text) == {"street_address"}


@pytest.mark.parametrize(
    "cells",
    [
        ["Greta Orvane", "Felix van der Quillby", "Alma Marrowe and Hugo Tessland"],
        ["12 Larkfen Road, Orvane, NY 10001", "12 rue de la Paix, 75002 Paris"],
        [f"Soft {name} cotton shirt" for name in ("Ralph Lauren", "Calvin Klein", "Hugo Boss")],
        [f"Flights to {name} are late" for name in ("San Diego", "Santa Monica", "Victoria Falls")],
        [
            f"Shares of {name} fell"
            for name in ("Morgan Stanley Bank", "Walt Disney Company", "Ann Taylor Inc")
        ],
        ["Dr. Strangelove", "Mr. Robot", "Mrs. Doubtfire", "The Cabinet of Dr. Caligari"],
        ["A can of Dr Pepper", "Comes with 500 GB Hard Drive", "We watched 21 Jump Street"],
    ],
)
def test_other_names_and_plain_columns_are_not(kinds, cells):
    assert not kinds(*cells)
