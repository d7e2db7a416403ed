import { expect, test } from "vitest";
import { Credentials } from "./credentials.ts";

const MINUTE = 60_000;
const log = { debug() {}, info() {}, warn() {}, error() {} };

function setUp() {
  const world = { now: 0, admin: "the-admin-token" };
  return {
    world,
    credentials: new Credentials(
      () => ({ admin: world.admin, reader: undefined }),
      log,
      () => world.now,
    ),
  };
}

test("a code lasts 15 minutes, and its session 30 days or until the admin token changes", () => {
  const { world, credentials } = setUp();
  const [early, late] = [credentials.issueCode(), credentials.issueCode()];
  world.now = 15 * MINUTE - 1;
  const { token } = credentials.admit(early, "here");
  world.now = 15 * MINUTE;
  expect(() => credentials.admit(late, "here")).toThrow("expired");
  expect(credentials.identify(token)?.role).toBe("admin");

  world.admin = "another-token";
  expect(credentials.identify(token)).toBeUndefined();
  Object.assign(world, { admin: "the-admin-token", now: 30 * 24 * 60 * MINUTE });
  expect(credentials.identify(token)?.role).toBe("admin");
  world.now += 15 * MINUTE;
  expect(credentials.identify(token)).toBeUndefined();
});

test("a program that shows a stale token now and then shuts nobody out", () => {
  const { world, credentials } = setUp();
  for (; world.now < 10 * MINUTE; world.now += 15_000) {
    expect(() => credentials.admit({ token: "stale" }, "here")).toThrow("is wrong");
  }
  expect(credentials.admit({ token: world.admin }, "here").role).toBe("admin");
});

test("failures shut out one address's tokens for a minute, but not its browser", () => {
  const { world, credentials } = setUp();
  for (let count = 0; count < 10; count++)
    expect(() => credentials.admit({ token: "wrong" }, "here")).toThrow("is wrong");

  expect(() => credentials.admit({ token: world.admin }, "here")).toThrow("Too many");
  expect(credentials.admit({ token: world.admin }, "there").role).toBe("admin");
  expect(credentials.admit(credentials.issueCode(), "here").role).toBe("admin");
  world.now = MINUTE;
  expect(credentials.admit({ token: world.admin }, "here").role).toBe("admin");
});
