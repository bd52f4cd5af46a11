// The calls that create and delete objects.

import { setNote } from "../notes";
import type { Answers } from "./answers";
import { changed } from "./framebuffers";
import {
  Buffer,
  Framebuffer,
  Program,
  Renderbuffer,
  type Resource,
  SamplerObject,
  Texture,
  VertexArray,
} from "./resources";
import type { Handlers, Shadow } from "./shadow";

const KINDS: Record<string, typeof Resource> = {
  Buffer,
  Framebuffer,
  Program,
  Renderbuffer,
  Sampler: SamplerObject,
  Texture,
  VertexArray,
};

/** Undoes the bindings that deleting an object does. A program stays in use. */
function unbind(shadow: Shadow, resource: Resource): void {
  for (const [target, buffer] of shadow.buffers) {
    if (buffer === resource) shadow.buffers.delete(target);
  }
  for (const [slot, texture] of shadow.textures.entries()) {
    if (texture === resource) shadow.textures[slot] = null;
  }
  for (const framebuffer of [shadow.drawFramebuffer, shadow.readFramebuffer]) {
    for (const [point, { store }] of framebuffer.attachments) {
      if (store === resource && framebuffer.attachments.delete(point)) changed(framebuffer);
    }
  }
  if (shadow.vertexArray.elements === resource) shadow.vertexArray.elements = null;
  if (shadow.vertexArray === resource) shadow.vertexArray = shadow.defaultVertexArray;
  if (shadow.renderbuffer === resource) shadow.renderbuffer = null;
  if (shadow.drawFramebuffer === resource) shadow.drawFramebuffer = shadow.screenFramebuffer;
  if (shadow.readFramebuffer === resource) shadow.readFramebuffer = shadow.screenFramebuffer;
  shadow.drawEffect = undefined;
}

export const CREATIONS: Answers = {};
export const DELETIONS: Handlers = {};

for (const [name, kind] of Object.entries(KINDS)) {
  CREATIONS[`create${name}`] = (shadow, _args, native) => {
    const object = native() as object | null;
    if (object) setNote(object, new kind(shadow, object));
    return object;
  };
  DELETIONS[`delete${name}`] = [
    "-",
    (shadow, [object]) => {
      const resource = shadow.find(object, kind);
      if (resource === null) return shadow.kept;
      if (!resource) return undefined;
      resource.deleted = true;
      unbind(shadow, resource);
      // Calls that do not wait, such as `getProgramParameter`, must see that a program is deleted.
      return resource instanceof Program ? undefined : shadow.kept;
    },
  ];
}
