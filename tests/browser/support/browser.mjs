// Opens documents in the Chromium that is on PATH, or the one that CHROMIUM names.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

// It only ends a test that hangs.
const timeout = 900_000;

const executablePath =
    process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath, timeout, args: ["--disable-gpu"] });
const folder = mkdtempSync(join(tmpdir(), "decision_tree_browser."));
let documents = 0;

after(async () => {
    await browser.close();
    rmSync(folder, { recursive: true });
});

/**
 * Opens `content` from a file, as a user would, until the test `t` ends. `extension` is the
 * file's, and the other options are those of Playwright's newContext.
 *
 * Returns the Playwright page and two lists that keep growing: `errors`, of console errors and
 * warnings, uncaught exceptions and dialogs; and `requests`, of all else that the page asked for.
 */
export async function open(t, content, { extension = "html", ...options } = {}) {
    const file = join(folder, `${documents++}.${extension}`);
    const url = pathToFileURL(file).href;
    writeFileSync(file, content);

    const viewport = { width: 1400, height: 900 };
    const context = await browser.newContext({ viewport, offline: true, ...options });
    t.after(() => context.close());
    context.setDefaultTimeout(timeout);
    const page = await context.newPage();

    const errors = [];
    const requests = [];
    page.on("console", (message) => {
        if (["error", "warning"].includes(message.type())) {
            errors.push(message.text());
        }
    });
    page.on("pageerror", (error) => errors.push(String(error)));
    page.on("dialog", (dialog) => {
        errors.push(`dialog: ${dialog.message()}`);
        return dialog.dismiss();
    });
    page.on("request", (request) => request.url() === url || requests.push(request.url()));
    await page.goto(url);
    return { page, errors, requests };
}
