// Which cells a framebuffer's calls read and write.

import type { Cell } from "../liveness";
import { flush } from "../queue";
import * as GL from "./enums";
import type { Attachment, Framebuffer, Store } from "./resources";
import type { Shadow } from "./shadow";

export interface Target {
  /** The same for two targets only if calls treat them alike. */
  readonly key: string;
  readonly storageVersion: number;
  /** Whether the browser agrees on what is attached, and can draw to it. Else nothing below holds. */
  readonly trusted: boolean;
  /** Whether `clear` can clear its colours, which it cannot if they are integers. */
  readonly clearable: boolean;
  /** By draw buffer. */
  readonly colors: ReadonlyArray<Cell | undefined>;
  readonly depth: Cell | undefined;
  readonly stencil: Cell | undefined;
  readonly stores: readonly Store[];
  /** All that a call which reads from it can depend on. */
  readonly contents: ReadonlyArray<{ read(): void }>;
  /** It is no larger than this. */
  readonly mostWidth: number;
  readonly mostHeight: number;
}

type Verdict = Pick<Target, "trusted" | "clearable">;

const MOST_VERDICTS = 1024;
const verdicts = new Map<string, Verdict>();

/** Describes a framebuffer, which must be bound. */
export function targetOf(shadow: Shadow, framebuffer: Framebuffer): Target {
  if (framebuffer.described?.storageVersion === shadow.storageVersion) return framebuffer.described;
  const { attachments, drawBuffers, readBuffer } = framebuffer;
  const parts = Array.from(
    attachments,
    ([point, { store, key }]) => `${point}:${store.id}.${store.version}.${key}`,
  );
  const key = `${parts.sort()} ${drawBuffers} ${readBuffer}`;
  const stores = Array.from(attachments.values(), (attachment) => attachment.store);
  const imageAt = (point: number) => imageOf(attachments.get(point));
  const depth = (imageAt(GL.DEPTH_ATTACHMENT) ?? imageAt(GL.DEPTH_STENCIL_ATTACHMENT))?.depth;
  const stencil = (imageAt(GL.STENCIL_ATTACHMENT) ?? imageAt(GL.DEPTH_STENCIL_ATTACHMENT))?.stencil;
  const read = [imageAt(readBuffer)?.color, depth, stencil].filter((cell) => cell !== undefined);
  framebuffer.described = {
    ...verdictOn(shadow, framebuffer, key),
    key,
    storageVersion: shadow.storageVersion,
    colors: drawBuffers.map((point) => imageAt(point)?.color),
    depth,
    stencil,
    stores,
    contents: [...read, ...stores.map((store) => store.writes)],
    mostWidth: Math.max(...stores.map((store) => store.mostWidth)),
    mostHeight: Math.max(...stores.map((store) => store.mostHeight)),
  };
  return framebuffer.described;
}

/** Whether a read would be of a picture that a browser has cleared by now. */
export function readsExpired(shadow: Shadow): boolean {
  return shadow.readFramebuffer === shadow.screenFramebuffer && shadow.screen.expired;
}

function imageOf(attachment: Attachment | undefined) {
  return attachment?.store.image(attachment.key);
}

function verdictOn(shadow: Shadow, framebuffer: Framebuffer, key: string): Verdict {
  if (framebuffer === shadow.screenFramebuffer) return { trusted: true, clearable: true };
  let verdict = verdicts.get(key);
  if (!verdict) {
    if (verdicts.size >= MOST_VERDICTS) verdicts.clear();
    verdict = askBrowser(shadow, framebuffer);
    verdicts.set(key, verdict);
  }
  return verdict;
}

const FRAMEBUFFER_COMPLETE = 0x8cd5;
const ATTACHMENT_OBJECT_NAME = 0x8cd1;
const ATTACHMENT_COMPONENT_TYPE = 0x8211;
const INT = 0x1404;
const UNSIGNED_INT = 0x1405;

function askBrowser(shadow: Shadow, framebuffer: Framebuffer): Verdict {
  const { context } = shadow;
  flush(shadow.screen);
  const target = framebuffer === shadow.drawFramebuffer ? GL.FRAMEBUFFER : GL.READ_FRAMEBUFFER;
  const ask = (point: number, name: number) =>
    context.call("getFramebufferAttachmentParameter", target, point, name);
  const attachments = [...framebuffer.attachments];
  const trusted =
    context.call("checkFramebufferStatus", target) === FRAMEBUFFER_COMPLETE &&
    attachments.every(([point, { store }]) => ask(point, ATTACHMENT_OBJECT_NAME) === store.native);
  const hasIntegers = ([point]: [number, Attachment]) =>
    point < GL.DEPTH_ATTACHMENT && [INT, UNSIGNED_INT].includes(ask(point, ATTACHMENT_COMPONENT_TYPE));
  return { trusted, clearable: trusted && !(shadow.isWebGL2 && attachments.some(hasIntegers)) };
}
