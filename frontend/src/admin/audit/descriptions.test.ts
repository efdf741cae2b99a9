import { expect, test } from "vitest";

import type { AuditEventOutput } from "@/core/api/schema";
import { partial } from "@/core/testing/data";

import { sentenceOf } from "./descriptions";

const [actor, target] = [{ name: "Ada" }, { name: "R-01" }];

test.each([
  [{ action: "account.signed_in", actor }, "Ada signed in."],
  [{ action: "session.deleted", actor, target }, "Ada put the session R-01 in the bin."],
  [{ action: "skill_model.activated", actor, target_id: "gone" }, "Ada activated a skill model."],
  [
    { action: "account.sign_in_failed" },
    "Someone failed to sign in to an address that has no account.",
  ],
])("%j reads as a sentence", (event, expected) => {
  const { before, target, after } = sentenceOf(partial<AuditEventOutput>(event));
  expect(before + (target?.name ?? "") + after).toBe(expected);
});
