import assert from "node:assert/strict";
import { test } from "node:test";
import { settle, setUp } from "./fixtures.js";

test("steps that wait go as one call", async () => {
  const { engine, navigation, stepping, shown } = setUp();
  engine.hold("open");
  navigation.open("b@10");
  for (const by of [1, 1, 1, -1]) stepping.step(by);
  await engine.release();
  assert.equal(shown(), "b@12");
  assert.equal(engine.argumentsOf("frame").length, 2);
});

test("a Reset that later steps join still clears the timeline", async () => {
  const { engine, navigation, stepping } = setUp();
  navigation.open("b@10");
  stepping.reset();
  stepping.step(1);
  await settle();
  const { generation, reset } = engine.argumentsOf("frame").at(-1);
  assert.deepEqual([generation, reset], [1, true]);
});

test("baked frames are shown without the engine, as far as they go", () => {
  const { engine, stepping, shown } = setUp();
  engine.ready = false;
  stepping.step(2);
  assert.equal(shown(), "a@2");
  assert.deepEqual([stepping.canShow(3), engine.calls], [false, []]);
});

test("a pause drops the frame that playback was waiting for", async () => {
  const { engine, stepping, shown } = setUp();
  engine.hold("frame");
  stepping.step(50, true);
  stepping.halt();
  await engine.release();
  assert.equal(shown(), "a@0");
});

test("the colouring chosen last counts at once, and one that is cancelled is not kept", async () => {
  const { engine, navigation, stepping, state } = setUp();
  engine.hold("frame");
  stepping.colourBy("age");
  stepping.colourBy("period");
  assert.equal(stepping.colouring, "period");
  await navigation.cancel();
  await engine.release();
  stepping.step(1);
  await settle();
  assert.deepEqual([state.view.name, stepping.colouring], ["usual", "usual"]);
});

test("calls send a link's key, and the link only when the engine asks for it", async () => {
  const { engine, stepping } = setUp();
  for (const crashed of [false, false, true]) {
    if (crashed) await engine.crash();
    stepping.step(1);
    await settle();
  }
  const links = engine.argumentsOf("frame").map(({ link }) => link);
  assert.deepEqual(links, ["key of a", "a", "key of a", "key of a", "a"]);
});
