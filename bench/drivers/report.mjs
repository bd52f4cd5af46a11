// report.mjs BROWSER PAGE prints a report's tests, the ms in which it opens, and those in which it filters.

import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const [executablePath, path] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath });
const page = await browser.newPage();
await page.goto(pathToFileURL(path).href, { waitUntil: "commit" });
await page.waitForFunction(
  () => document.querySelector(".sidebar .row") && document.querySelector(".outcome"),
);
const figures = await page.evaluate(async () => {
  const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  await painted();
  const opened = performance.now();
  const tests = document.querySelector(".sidebar footer").textContent.replace(/\D/g, "");
  const search = document.querySelector(".search input");
  search.value = "bounce 7";
  search.dispatchEvent(new Event("input"));
  await painted();
  return [tests, Math.round(opened), Math.round(performance.now() - opened)];
});
console.log(figures.join(" "));
await browser.close();
