"""The engine that the site ships, under Pyodide, against the same calls in CPython."""

import base64
import json
import random

from meshlife import Grid, Start, Universe, Voronoi
from meshlife.laws.dice import roll_law
from meshlife.page.bridge import Bridge
from meshlife.page.session import Session

# A worker of the test's own, spoken to as the page speaks to its one.
REPLIES = """async (calls) => {
  const { port } = meshlife.launch();
  const next = (kind) => new Promise((resolve) => {
    port.onmessage = ({ data }) => data.kind === kind && !data.text?.includes('"update":') && resolve(data);
  });
  const base64 = (buffer) => btoa(Array.from(new Uint8Array(buffer), (byte) => String.fromCharCode(byte)).join(""));
  await next("ready");
  const replies = [];
  for (const [method, args] of calls) {
    port.postMessage({ kind: "start", number: 1, method, args });
    const { text, buffers } = await next("reply");
    replies.push([text, buffers.map(base64)]);
  }
  return replies;
}"""


def random_universe(rng, number):
    if number % 3:
        space = Voronoi(f"雪{number}", rng.choice([64, 100, 333, 700]), rng.choice([0, 1, 4, 12] * 5 + [200]))
    else:
        space = Grid(rng.randint(11, 90), rng.randint(11, 140), hexagonal=rng.random() < 0.5)
    law = roll_law("everywhere", number, space.sides, rng.choice([(), (), (1, 2), (2, 5)]))
    return Universe(
        space, law, Start(str(number), rng.randint(100, 700), rng.choice(["soup", "soup", "three"]))
    )


def test_three_hundred_random_universes_have_the_same_meshes_states_and_measures(visitor):
    rng, calls = random.Random(7), []
    for link in (random_universe(rng, number).link for number in range(300)):
        calls.append(["open", json.dumps({"link": link})])
        calls.append(["frame", json.dumps({"link": link, "generation": 40})])
        calls.append(["measure_links", json.dumps({"links": [link], "gens": 30})])

    bridge, expected = Bridge(Session()), []
    for method, arguments in calls:
        message = bridge.start(1, method, arguments)
        while bridge.busy:
            message = bridge.advance()
        assert '"result":' in message[0]
        expected.append([message[0], [base64.b64encode(buffer).decode() for buffer in message[1]]])

    replies = visitor.visit().page.evaluate(REPLIES, calls)
    assert [call for call, ours, theirs in zip(calls, expected, replies, strict=True) if ours != theirs] == []
