import json

import pytest

from meshlife import MeshlifeError
from meshlife.page.bridge import Bridge
from meshlife.page.first_calls import FirstCalls


@pytest.fixture
def new_call():
    """`new_call()` starts a session, and gives a function that calls it as the page does."""

    def new_call():
        bridge = Bridge(FirstCalls())

        def call(method, /, **arguments):
            message = bridge.start(1, method, json.dumps(arguments))
            while bridge.busy:
                message = bridge.advance()
            reply = json.loads(message[0])
            assert "traceback" not in reply, reply["traceback"]
            if "error" in reply:
                raise MeshlifeError(reply["error"])
            return reply["result"]

        return call

    return new_call


@pytest.fixture
def call(new_call):
    return new_call()
