import { expect, test } from "vitest";
import { locationOfZone } from "../../../src/interfaces/cli/cloudflare/location.ts";

test.for(
  Object.entries({
    wnam: ["America/Los_Angeles", "America/Denver", "Pacific/Honolulu"],
    enam: ["America/Chicago", "America/New_York", "America/Sao_Paulo"],
    weur: ["UTC", "Europe/London", "Europe/Paris", "Africa/Lagos"],
    eeur: ["Europe/Helsinki", "Europe/Istanbul", "Asia/Dubai"],
    apac: ["Asia/Kolkata", "Asia/Shanghai", "Asia/Tokyo"],
    oc: ["Australia/Perth", "Australia/Sydney", "Pacific/Auckland"],
  }),
)("%s is the location of its time zones", ([location, zones]) => {
  expect(zones.filter((zone) => locationOfZone(zone) !== location)).toEqual([]);
});
