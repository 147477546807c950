"""The engine that the site ships, under Pyodide, against the same calls in CPython."""

import base64
import json
import random

from meshlife import AperiodicTiling, Grid, Law, PeriodicTiling, Plane, Start, Universe, Voronoi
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


def random_space(rng, number):
    hexagonal, edges_only = rng.random() < 0.3, rng.random() < 0.2
    if number % 5 < 2:
        return Voronoi(f"雪{number}", rng.choice([64, 100, 333, 700]), rng.choice([0, 1, 4, 12] * 5 + [200]))
    if number % 5 == 2:
        return Grid(rng.randint(11, 90), rng.randint(11, 140), hexagonal, edges_only)
    if number % 5 == 3:
        return Plane(hexagonal, edges_only)
    if number % 2:
        return AperiodicTiling(
            rng.choice(["rhombs", "kites", "ammann", "hat", "spectre"]), rng.randint(64, 900), edges_only
        )
    return PeriodicTiling(rng.choice(["triangles", "cairo", "3.6.3.6", "dual-4.6.12"]), 9, 8, edges_only)


def random_universe(rng, space, number):
    radii = rng.choice([(), (), (), (1, 2), (2, 5)])
    like = "B/S,B/S,B/S" if radii else rng.choice(["B/S", "B/S", "B/S/C5", "B/S/R2", "B/S/C3/R3/exact"])
    law = Law.parse(like, space.sides, radii, [0] * len(radii)).rolled("everywhere", number, space.sides)
    kind = rng.choice(["patch:6", *["soup", "three"] * (not space.unbounded)])
    return Universe(space, law, Start(str(number), rng.randint(100, 700), kind))


def test_three_hundred_random_universes_have_the_same_cells_states_measures_and_objects(visitor):
    rng, calls = random.Random(7), []
    for number in range(300):
        link = random_universe(rng, random_space(rng, number), number).link
        calls.append(["open", json.dumps({"link": link})])
        calls.append(["frame", json.dumps({"link": link, "generation": 40})])
        entry = {"name": "any", "link": link, "gens": 40, "ash": None, "score": 0, "objects": {}}
        calls.append(["verify", json.dumps({"entry": entry})])
    for link in ("g=plane&start=r-pentomino", "g=plane&d=500&i=far"):
        calls.append(["verify", json.dumps({"entry": entry | {"link": link, "gens": 3000, "transient": 0}})])
    # Past 65,536 tiles, a pair of their numbers no longer fits the browser's index arrays.
    for g in ("kites:70000", "spectre:70000:edges"):
        calls.append(["frame", json.dumps({"link": f"g={g}&rule=B23/S123&start=three", "generation": 5})])

    bridge, expected = Bridge(Session()), []
    for method, arguments in calls:
        message = bridge.start(1, method, arguments)
        while bridge.busy:
            message = bridge.advance()
        assert '"result":' in message[0]
        expected.append([message[0], [base64.b64encode(buffer).decode() for buffer in message[1]]])

    replies = visitor.visit().page.evaluate(REPLIES, calls)
    assert [call for call, ours, theirs in zip(calls, expected, replies, strict=True) if ours != theirs] == []
