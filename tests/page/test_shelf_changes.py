import pytest

from meshlife import MeshlifeError
from meshlife.formats.collection import MAX_SPECIMENS, Specimen, write_collection
from meshlife.page.shelf import updated_shelf


def collection(*names):
    return write_collection(Specimen(name, "g=8x8") for name in names)


def names(shelf):
    return [entry["name"] for entry in shelf["entries"]]


def test_changes_apply_in_order_and_a_second_time_do_nothing_more():
    changes = [
        {"remove": collection("b")},
        {"add": collection("d")},
        {"add": collection("e", "a"), "position": 1},
    ]
    once = updated_shelf(collection("a", "b", "c"), changes)
    assert (names(once), once["added"], once["damage"]) == (["a", "e", "c", "d"], 1, None)
    assert updated_shelf(once["text"], changes)["text"] == once["text"]


def test_a_shelf_cut_short_anywhere_gives_back_its_whole_entries():
    text = collection("a", '{"name": "b"', "c")
    for length in range(1, len(text) - 1):
        shelf = updated_shelf(text[:length])
        assert shelf["damage"]
        assert names(shelf) == ["a", '{"name": "b"', "c"][: text[:length].count("\n    }")]


def test_one_spoilt_entry_costs_no_other():
    shelf = updated_shelf(collection("a", "b", "c").replace("g=8x8", "g=8", 1))
    assert names(shelf) == ["b", "c"]
    assert shelf["damage"].startswith("Specimen 1 (“a”)")


def test_a_full_shelf_takes_no_more():
    with pytest.raises(MeshlifeError, match="number of universes on the shelf"):
        updated_shelf(collection(*map(str, range(MAX_SPECIMENS))), [{"add": collection("one more")}])
