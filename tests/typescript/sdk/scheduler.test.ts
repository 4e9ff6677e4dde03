import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { PassScheduler } from "../../../clients/sdk/tabletop/scheduler";

beforeEach(() => void vi.useFakeTimers({ now: 0 }));
afterEach(() => void vi.useRealTimers());

const runFor = (ms: number) => vi.advanceTimersByTimeAsync(ms);
const slowPass = () => new Promise((resolve) => setTimeout(resolve, 100));

/** `starts` gets the time of each pass. `work` is given the number of the pass, from 1. */
function schedule(work: (pass: number) => unknown = () => {}) {
  const starts: number[] = [];
  const [failed, succeeded] = [vi.fn(), vi.fn()];
  const pass = async () => void (await work(starts.push(Date.now())));
  return { scheduler: new PassScheduler({ pass, failed, succeeded }), starts, failed, succeeded };
}

test("a burst of requests makes one pass, without waiting for a timer", async () => {
  const { scheduler, starts } = schedule();
  for (let token = 0; token < 20; token++) scheduler.request();
  await Promise.resolve();
  expect(starts).toEqual([0]);
  await runFor(4_999);
  expect(starts).toEqual([0]);
});

test("requests during a pass make one more, after it", async () => {
  const { scheduler, starts, succeeded } = schedule(slowPass);
  scheduler.request();
  await runFor(50);
  scheduler.request();
  scheduler.request();
  await runFor(1_000);
  expect(starts).toEqual([0, 100]);
  expect(succeeded).toHaveBeenCalledOnce();
});

test("a pass runs every five seconds, and requests do not put it off", async () => {
  const { scheduler, starts } = schedule();
  scheduler.request();
  await runFor(3_000);
  scheduler.request();
  await runFor(8_000);
  expect(starts).toEqual([0, 3_000, 5_000, 10_000]);
});

test("failures are retried ever more slowly, up to five seconds apart", async () => {
  const error = new Error("No");
  const { scheduler, starts, failed, succeeded } = schedule(() => Promise.reject(error));
  scheduler.request();
  await runFor(18_000);
  expect(starts).toEqual([0, 500, 1_500, 3_500, 7_500, 12_500, 17_500]);
  expect(failed.mock.calls).toEqual(starts.map(() => [error]));
  expect(succeeded).not.toHaveBeenCalled();
});

test("a request does not cut a back-off short", async () => {
  const { scheduler, starts } = schedule((pass) => pass === 1 && Promise.reject(new Error("No")));
  scheduler.request();
  await runFor(100);
  scheduler.request();
  await runFor(1_000);
  expect(starts).toEqual([0, 500]);
});

test("after a success, a new failure is retried quickly again", async () => {
  const { scheduler, starts } = schedule(
    (pass) => [1, 2, 4].includes(pass) && Promise.reject(new Error("No")),
  );
  scheduler.request();
  await runFor(2_000);
  scheduler.request();
  await runFor(6_000);
  expect(starts).toEqual([0, 500, 1_500, 2_000, 2_500, 7_500]);
});

test("a postponed item waits for the retry, while other passes go on", async () => {
  const postponedInPass: boolean[] = [];
  const { scheduler, starts, succeeded } = schedule((pass) => {
    postponedInPass.push(scheduler.isPostponed("ghoul"));
    if (pass === 1) scheduler.postpone("ghoul");
  });
  scheduler.request();
  await runFor(100);
  scheduler.request();
  await runFor(399);
  expect(scheduler.isPostponed("rat")).toBe(false);
  expect(succeeded).not.toHaveBeenCalled();
  await runFor(1);
  expect(starts).toEqual([0, 100, 500]);
  expect(postponedInPass).toEqual([false, true, false]);
  expect(succeeded).toHaveBeenCalledOnce();
});

test.each([
  { when: "a pass is due", stopAt: undefined, work: slowPass, passes: 0 },
  { when: "running", stopAt: 50, work: slowPass, passes: 1 },
  { when: "idle", stopAt: 200, work: slowPass, passes: 1 },
  {
    when: "running a pass that fails",
    stopAt: 50,
    work: () => slowPass().then(() => Promise.reject()),
    passes: 1,
  },
  { when: "backing off", stopAt: 50, work: () => Promise.reject(), passes: 1 },
])("stopped while $when, it starts no pass and leaves no timer", async ({ stopAt, work, passes }) => {
  const { scheduler, starts } = schedule(work);
  scheduler.request();
  if (stopAt) await runFor(stopAt);
  scheduler.stop();
  scheduler.request();
  await runFor(100);
  expect(starts).toHaveLength(passes);
  expect(vi.getTimerCount()).toBe(0);
});
