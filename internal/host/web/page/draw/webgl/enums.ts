// WebGL's constants, which are the same numbers in both versions.

export const NONE = 0;
export const BACK = 0x0405;
export const FRONT = 0x0404;
export const FRONT_AND_BACK = 0x0408;

export const DEPTH_BUFFER_BIT = 0x0100;
export const STENCIL_BUFFER_BIT = 0x0400;
export const COLOR_BUFFER_BIT = 0x4000;
export const ALL_BUFFER_BITS = COLOR_BUFFER_BIT | DEPTH_BUFFER_BIT | STENCIL_BUFFER_BIT;

export const DEPTH_TEST = 0x0b71;
export const STENCIL_TEST = 0x0b90;
export const SCISSOR_TEST = 0x0c11;
export const DITHER = 0x0bd0;
export const RASTERIZER_DISCARD = 0x8c89;

export const ARRAY_BUFFER = 0x8892;
export const ELEMENT_ARRAY_BUFFER = 0x8893;
export const PIXEL_PACK_BUFFER = 0x88eb;
export const PIXEL_UNPACK_BUFFER = 0x88ec;
export const UNIFORM_BUFFER = 0x8a11;
export const TRANSFORM_FEEDBACK_BUFFER = 0x8c8e;
export const COPY_READ_BUFFER = 0x8f36;
export const COPY_WRITE_BUFFER = 0x8f37;

export const TEXTURE0 = 0x84c0;
export const TEXTURE_2D = 0x0de1;
export const TEXTURE_3D = 0x806f;
export const TEXTURE_CUBE_MAP = 0x8513;
export const TEXTURE_CUBE_MAP_POSITIVE_X = 0x8515;
export const TEXTURE_2D_ARRAY = 0x8c1a;

export const FRAMEBUFFER = 0x8d40;
export const READ_FRAMEBUFFER = 0x8ca8;
export const DRAW_FRAMEBUFFER = 0x8ca9;
export const RENDERBUFFER = 0x8d41;
export const COLOR_ATTACHMENT0 = 0x8ce0;
export const DEPTH_ATTACHMENT = 0x8d00;
export const STENCIL_ATTACHMENT = 0x8d20;
export const DEPTH_STENCIL_ATTACHMENT = 0x821a;

export const MAX_VERTEX_ATTRIBS = 0x8869;
export const MAX_COMBINED_TEXTURE_IMAGE_UNITS = 0x8b4d;
export const MAX_DRAW_BUFFERS = 0x8824;
export const MAX_COLOR_ATTACHMENTS = 0x8cdf;
export const MAX_UNIFORM_BUFFER_BINDINGS = 0x8a2f;
export const UNIFORM_BUFFER_OFFSET_ALIGNMENT = 0x8a34;
export const MAX_TRANSFORM_FEEDBACK_SEPARATE_ATTRIBS = 0x8c8b;
