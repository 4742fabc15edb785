import "./page.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { Outbox } from "../../frontend/static/js/studies/outbox.js";

/** An outbox whose site answers with these statuses and codes in turn, and then takes everything. */
function outboxOf(t, answers) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const [sent, refused] = [[], []];
  globalThis.fetch = async (_url, { body }) => {
    sent.push(JSON.parse(body));
    const [status, code] = answers.shift() ?? [200];
    return Response.json({ code, message: "No." }, { status });
  };
  const listener = { changed() {}, done() {}, refused: (action) => refused.push(action.type) };
  const outbox = new Outbox(t.name, "Astrid", listener);
  async function drain() {
    for (let round = 0; round < 500 && !outbox.isEmpty; round++) {
      t.mock.timers.tick(2000);
      await new Promise(setImmediate);
    }
  }
  return { outbox, sent, refused, drain };
}

test("a change waits out a restart, a limit and another player's session, under one id", async (t) => {
  const answers = [[503], [429], [401], [403, "not_yours"], [404, "unknown_study"]];
  const { outbox, sent, refused, drain } = outboxOf(t, answers);
  outbox.add({ type: "mark" });
  outbox.add({ type: "shape" });
  await drain();
  assert.deepEqual(
    sent.map(({ type }) => type),
    [...Array(6).fill("mark"), "shape"],
  );
  assert.equal(new Set(sent.map(({ action_id }) => action_id)).size, 2);
  assert.deepEqual(refused, []);
});

test("a change that can never be taken does not hold up the next", async (t) => {
  const { outbox, sent, refused, drain } = outboxOf(t, [[400, "too_long"]]);
  outbox.add({ type: "mark" });
  outbox.add({ type: "shape" });
  await drain();
  assert.deepEqual([refused, sent.length], [["mark"], 2]);
});

test("keys that are typed together go as one change, from the text before the first", async (t) => {
  const { outbox, sent, drain } = outboxOf(t, []);
  outbox.add({ type: "comment", path: [], was: "", text: "G" });
  outbox.add({ type: "comment", path: [], was: "G", text: "Go" });
  await drain();
  assert.deepEqual(
    sent.map(({ was, text }) => [was, text]),
    [["", "Go"]],
  );
});
