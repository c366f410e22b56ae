// `cargo xtask crosscheck browser`: drives both forms of the page in Chromium. Nothing here is timed.

import { CLOCK_CHECKS } from "./frame-clock.js";
import { SERVED_CHECKS } from "./served-form.js";
import { filter, inputs, launchChromium } from "./setup.js";
import { STATIC_CHECKS } from "./static-form.js";
import { Visit } from "./visit.js";

const groups = { clock: CLOCK_CHECKS, web: STATIC_CHECKS, play: SERVED_CHECKS };
const browser = await launchChromium();
let [passed, failed] = [0, 0];
for (const [group, checks] of Object.entries(groups)) {
  for (const [name, check] of Object.entries(checks)) {
    const title = `${group}: ${name}`;
    if (!title.includes(filter)) continue;
    const visit = new Visit(browser);
    try {
      await check(visit);
      visit.expectNoFaults();
      passed++;
      console.log(`ok      ${title}`);
    } catch (error) {
      failed++;
      console.log(`FAILED  ${title}\n`, error);
      await visit.photograph(`failure-${failed}`);
    } finally {
      await visit.end();
    }
  }
}
await browser.close();
console.log(`${passed} passed and ${failed} failed. The screenshots are in ${inputs}`);
process.exitCode = failed === 0 && passed > 0 ? 0 : 1;
