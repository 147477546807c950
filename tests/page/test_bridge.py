import json

import numpy as np
import pytest

from meshlife.base.errors import MeshlifeError
from meshlife.page.bridge import SLICE_SECONDS, Bridge, encode


class Target:
    """Its clock moves by a quarter of a slice with each step of work."""

    def __init__(self):
        self.log = []

    def clock(self):
        return len(self.log) * SLICE_SECONDS * 0.2501

    def add(self, a, b):
        return a + b

    def work(self, name, steps, update=None):
        try:
            for _ in range(steps):
                self.log.append(name)
                yield update
            return name
        finally:
            self.log.append("-")

    def fail(self, kind):
        yield None
        raise {"input": MeshlifeError, "bug": KeyError, "memory": MemoryError}[kind]("Too big.")

    def unsendable(self):
        try:
            yield {1}
        finally:
            self.log.append("closed")

    def fail_to_close(self):
        try:
            yield None
        finally:
            raise KeyError("cleanup")

    def _secret(self):
        self.log.append("secret")


@pytest.fixture
def target():
    return Target()


@pytest.fixture
def bridge(target):
    return Bridge(target, target.clock)


def read(message):
    return message and json.loads(message[0])


def start(bridge, number, method, **arguments):
    return read(bridge.start(number, method, json.dumps(arguments)))


def finish(bridge):
    messages = []
    while bridge.busy:
        messages.append(read(bridge.advance()))
    return list(filter(None, messages))


def test_a_plain_method_answers_at_once(bridge):
    assert start(bridge, 1, "add", a=2, b=3) == {"number": 1, "result": 5}
    assert not bridge.busy
    assert bridge.advance() is None


def test_a_generator_runs_to_its_first_yield_at_once(bridge, target):
    assert start(bridge, 1, "work", name="a", steps=9) is None
    assert target.log == ["a"]
    assert bridge.busy


@pytest.mark.parametrize("update", [0, False, "", {"done": 1}])
def test_every_yielded_value_but_none_is_an_update(bridge, update):
    first = start(bridge, 1, "work", name="a", steps=2, update=update)
    assert [first, *finish(bridge)] == [{"number": 1, "update": update}] * 2 + [{"number": 1, "result": "a"}]


@pytest.mark.parametrize("update", [None, "talkative"])
def test_generators_get_equal_slices_however_much_they_say(bridge, target, update):
    start(bridge, 1, "work", name="a", steps=9, update=update)
    start(bridge, 2, "work", name="b", steps=9)
    finish(bridge)
    assert "".join(target.log) == "ab" + "aaaabbbb" * 2 + "--"


def test_advancing_returns_after_one_slice(bridge, target):
    start(bridge, 1, "work", name="a", steps=1000)
    bridge.advance()
    assert len(target.log) == 5


def test_cancelling_closes_that_generator_only(bridge, target):
    start(bridge, 1, "work", name="a", steps=9)
    start(bridge, 2, "work", name="b", steps=2)
    assert bridge.cancel(1) is None
    assert target.log == ["a", "b", "-"]
    assert finish(bridge) == [{"number": 2, "result": "b"}]


def test_cancelling_a_finished_call_does_nothing(bridge):
    start(bridge, 1, "add", a=1, b=1)
    assert bridge.cancel(1) is None


def test_a_fault_while_cancelling_is_reported(bridge):
    start(bridge, 1, "fail_to_close")
    assert "cleanup" in read(bridge.cancel(1))["traceback"]
    assert not bridge.busy


def test_bad_input_keeps_its_message_and_has_no_traceback(bridge):
    start(bridge, 1, "fail", kind="input")
    assert finish(bridge) == [{"number": 1, "error": "Too big."}]


@pytest.mark.parametrize(("kind", "words"), [("bug", "fault of meshlife"), ("memory", "too little memory")])
def test_other_exceptions_are_explained_and_traced(bridge, kind, words):
    start(bridge, 1, "fail", kind=kind)
    [message] = finish(bridge)
    assert words in message["error"]
    assert "in fail" in message["traceback"]


@pytest.mark.parametrize("method", ["_secret", "absent", "add"])
def test_a_private_unknown_or_miscalled_method_is_a_fault(bridge, target, method):
    assert "fault of meshlife" in start(bridge, 1, method)["error"]
    assert target.log == []
    assert not bridge.busy


def test_a_result_that_cannot_be_sent_ends_its_call(bridge):
    assert "fault of meshlife" in start(bridge, 1, "add", a=1e308, b=1e308)["error"]
    assert not bridge.busy


def test_an_update_that_cannot_be_sent_closes_its_generator(bridge, target):
    assert "A set cannot be sent" in start(bridge, 1, "unsendable")["error"]
    assert target.log == ["closed"]


def test_arrays_at_any_depth_become_little_endian_buffers():
    text, buffers = encode(
        {"a": [(np.array([1, 9, -2], ">i4")[::2],)], "b": np.array([True]), "c": np.int64(3)}
    )
    assert json.loads(text) == {
        "a": [[{"$buffer": 0, "type": "int32"}]],
        "b": {"$buffer": 1, "type": "uint8"},
        "c": 3,
    }
    assert [bytes(buffer) for buffer in buffers] == [b"\1\0\0\0\xfe\xff\xff\xff", b"\1"]


def test_a_contiguous_array_is_not_copied():
    frame = np.zeros(4, np.float32)
    assert np.shares_memory(np.asarray(encode(frame)[1][0]), frame)


@pytest.mark.parametrize("array", [np.zeros((2, 2), np.uint8), np.zeros(2, np.int64)])
def test_an_array_without_a_typed_counterpart_is_refused(array):
    with pytest.raises(TypeError, match="cannot be sent"):
        encode(array)
