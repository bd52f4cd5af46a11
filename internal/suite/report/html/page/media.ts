// A test's pictures, videos and attachments, beside those of the reference build.

import type { Details, MediaFile } from "./data";
import { type Child, choice, fill, make, panel, placeholder, styled } from "./dom";
import { baseName, size } from "./format";

/** The pictures that a shot leaves when it does not match. There is no diff if their sizes differ. */
interface Comparison {
  name: string;
  expected: MediaFile;
  actual: MediaFile;
  diff?: MediaFile;
}

function comparisonsIn(files: MediaFile[]): Comparison[] {
  const pictures = new Map(files.filter((file) => file.kind === "picture").map((file) => [file.name, file]));
  return [...pictures.values()].flatMap((expected) => {
    const [, name, number = ""] = /^(.*)-expected(-\d+)?\.png$/s.exec(expected.name) ?? [];
    const [actual, diff] = ["actual", "diff"].map((part) => pictures.get(`${name}-${part}${number}.png`));
    return name !== undefined && actual ? [{ name: name + number, expected, actual, diff }] : [];
  });
}

export const hasComparison = (test: Details): boolean => comparisonsIn(test.files).length > 0;

export function mediaView(test: Details, counterpart?: Details): HTMLElement {
  const comparisons = comparisonsIn(test.files);
  const compared = new Set(comparisons.flatMap(({ expected, actual, diff }) => [expected, actual, diff]));
  const own = new Map(test.files.filter((file) => !compared.has(file)).map((file) => [file.name, file]));
  const theirs = new Map(counterpart?.files.map((file) => [file.name, file]));
  const cards = [...new Set([...own.keys(), ...theirs.keys()])].map((name) =>
    theirs.has(name) ? pairCard(name, own.get(name), theirs.get(name)) : card(own.get(name) as MediaFile),
  );
  if (comparisons.length + cards.length === 0) return placeholder("This test has left no media.");
  return make("div.media", {}, comparisons.map(comparisonCard), cards);
}

function picture(file: MediaFile): HTMLElement {
  return make("img", { src: file.url, alt: file.name, loading: "lazy", draggable: "false" });
}

function content(file?: MediaFile): Child {
  switch (file?.kind) {
    case "picture":
      return make("a", { href: file.url, target: "_blank" }, picture(file));
    case "video":
      return make("video", { src: file.url, controls: true, loop: true, "aria-label": file.name });
    case "text":
      return make("pre", { tabindex: 0 }, file.text, file.isCut && "…");
    case "other":
      return placeholder("This file is not text, a picture or a video.");
    case "missing":
      return placeholder("This file was gone when the report was written.");
    default:
      return placeholder("This build has left no such file.");
  }
}

function download(file?: MediaFile): Child {
  const attributes = { href: file?.url, download: baseName(file?.name ?? "") };
  return file?.url && make("a", attributes, `Download, ${size(file.bytes)}`);
}

const figure = (caption: Child, ...shown: Child[]) =>
  make("figure", {}, make("figcaption", {}, caption), shown);

function card(file: MediaFile): HTMLElement {
  return panel("card", file.name, download(file), make("div.shown", {}, content(file)));
}

function pairCard(name: string, own?: MediaFile, theirs?: MediaFile): HTMLElement {
  const beside = () =>
    make("div.beside", {}, figure("This build", content(own)), figure("Reference", content(theirs)));
  if (own?.kind === "picture" && theirs?.kind === "picture") {
    return switchingCard(name, {
      "Side by side": beside,
      Slider: () => slider(theirs, own, "Reference", "This build"),
    });
  }
  const shown = make("div.shown", {}, beside());
  const playBoth = () => {
    for (const video of shown.querySelectorAll("video")) {
      video.currentTime = 0;
      video.play();
    }
  };
  const areVideos = own?.kind === "video" && theirs?.kind === "video";
  const controls = [areVideos && make("button.outlined", { onclick: playBoth }, "Play both"), download(own)];
  return panel("card.wide", name, controls, shown);
}

function comparisonCard({ name, expected, actual, diff }: Comparison): HTMLElement {
  const figures = () => [
    figure("Expected", content(expected)),
    figure("Actual", content(actual)),
    diff && figure("Diff", content(diff)),
  ];
  return switchingCard(name, {
    Slider: () => [slider(expected, actual, "Expected", "Actual"), make("div.beside.small", {}, figures())],
    "Side by side": () => make("div.beside", {}, figures()),
    Expected: () => content(expected),
    Actual: () => content(actual),
    ...(diff && { Diff: () => content(diff) }),
  });
}

function switchingCard(name: string, views: Record<string, () => Child>): HTMLElement {
  const shown = make("div.shown");
  const show = (view: number) => fill(shown, Object.values(views)[view]());
  show(0);
  return panel("card.wide", name, choice("View", Object.keys(views), 0, show), shown);
}

/** Two pictures, one over the other, with the left one showing up to a line that can be moved. */
function slider(left: MediaFile, right: MediaFile, leftName: string, rightName: string): HTMLElement {
  const oninput = () => styled(frame, { "--split": `${handle.value}%` });
  const label = `${leftName} at the left, ${rightName} at the right`;
  const handle = make("input", { type: "range", min: 0, max: 100, value: 50, "aria-label": label, oninput });
  const frame = make(
    "div.slider",
    {},
    make("div.under", {}, picture(right)),
    make("div.over", {}, picture(left)),
    make("span.label.left", {}, leftName),
    make("span.label.right", {}, rightName),
    handle,
    make("span.line"),
  );
  return frame;
}
